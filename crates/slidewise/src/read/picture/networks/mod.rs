//! Two small convolutional networks. `training/` makes their weights, and its `networks.py` has the same steps.

mod layer;
mod tensor;

use std::sync::LazyLock;

pub(super) use tensor::Tensor;

use self::layer::Layer;

/// The sides of a view of a board must be multiples of this.
pub(super) const BOARD_MULTIPLE: usize = 32;
/// The side of a view of a numbered tile.
pub(super) const TILE_PIXELS: usize = 48;

static BOARD: LazyLock<Vec<Layer>> = LazyLock::new(|| Layer::read_all(include_bytes!("board.bin")));
static NUMBERS: LazyLock<Vec<Layer>> = LazyLock::new(|| Layer::read_all(include_bytes!("numbers.bin")));

/// A network's layers, which are used up in order.
struct Pass<'a>(std::slice::Iter<'a, Layer>);

impl Pass<'_> {
    fn linear(&mut self, input: &Tensor) -> Tensor {
        self.0.next().expect("the weights have each layer").apply(input)
    }

    fn rectified(&mut self, input: &Tensor) -> Tensor {
        let mut output = self.linear(input);
        output.values.iter_mut().for_each(|value| *value = value.max(0.0));
        output
    }

    fn residuals(&mut self, count: usize, input: Tensor) -> Tensor {
        (0..count).fold(input, |input, _| self.rectified(&input).plus(&input))
    }

    /// Halves the width and the height.
    fn down(&mut self, residuals: usize, input: &Tensor) -> Tensor {
        let smaller = self.rectified(input);
        self.residuals(residuals, smaller)
    }

    /// Adds what a coarser level found to a finer one.
    fn up(&mut self, residuals: usize, coarse: &Tensor, fine: Tensor) -> Tensor {
        let joined = fine.plus(&self.linear(coarse));
        self.residuals(residuals, joined)
    }
}

/// A U-Net. For each square of four by four pixels, it gives what a `Prediction` names.
pub(super) fn board(view: &Tensor) -> Tensor {
    let mut pass = Pass(BOARD.iter());
    let stem = pass.rectified(view);
    let fine = pass.down(1, &stem);
    let middle = pass.down(2, &fine);
    let coarse = pass.down(1, &middle);
    let coarse = pass.up(1, &coarse.mean(), coarse);
    let middle = pass.up(2, &coarse, middle);
    let fine = pass.up(2, &middle, fine);
    pass.linear(&fine).shuffled()
}

/// Logits for the units (0 to 9, nothing, another sign), the tens and the hundreds.
pub(super) fn number(tile: &Tensor) -> Vec<f32> {
    let mean = tile.mean().values;
    let colours =
        tile.values.chunks(4).flat_map(|pixel| [0, 1, 2].map(|channel| pixel[channel] - mean[channel]));
    let mut tile = Tensor { values: colours.collect(), channels: 3, ..*tile };
    let contrast =
        (tile.values.iter().map(|value| value * value).sum::<f32>() / tile.values.len() as f32).sqrt();
    tile.values.iter_mut().for_each(|value| *value /= contrast + 0.05);

    let mut pass = Pass(NUMBERS.iter());
    let stem = pass.rectified(&tile);
    let fine = pass.down(1, &stem);
    let coarse = pass.down(2, &fine);
    let features = pass.rectified(&coarse).mean();
    pass.linear(&features).values
}

pub(super) fn softmax<const N: usize>(logits: &[f32]) -> [f32; N] {
    let most = logits[..N].iter().copied().fold(f32::MIN, f32::max);
    let odds: [f32; N] = std::array::from_fn(|index| (logits[index] - most).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
