//! A convolution.

use multiversion::multiversion;

use super::Tensor;

/// So many outputs of so many pixels are summed at once, in registers.
const LANES: usize = 8;
const PIXELS: usize = 6;

pub(super) struct Layer {
    kernel: usize,
    stride: usize,
    biases: Vec<f32>,
    /// By group of outputs, row, column and input.
    weights: Vec<[f32; LANES]>,
}

impl Layer {
    /// Each is stored as its inputs, outputs, kernel and stride in a byte each; a scale for each output; a bias for
    /// each; and a signed byte by row, column, input and output.
    pub fn read_all(mut bytes: &[u8]) -> Vec<Self> {
        let mut layers = Vec::new();
        while let Some((shape, rest)) = bytes.split_first_chunk() {
            let [inputs, outputs, kernel, stride] = shape.map(usize::from);
            let terms = kernel * kernel * inputs;
            let (numbers, rest) = rest.split_at(2 * outputs * size_of::<f32>());
            let mut scales: Vec<f32> =
                numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            let biases = scales.split_off(outputs);
            let weight =
                |term: usize, output: usize| f32::from(rest[term * outputs + output] as i8) * scales[output];
            let group =
                |first| (0..terms).map(move |term| std::array::from_fn(|lane| weight(term, first + lane)));
            layers.push(Self {
                kernel,
                stride,
                biases,
                weights: (0..outputs).step_by(LANES).flat_map(group).collect(),
            });
            bytes = &rest[terms * outputs..];
        }
        layers
    }

    /// All but a kernel of one pixel see a border of zeros, one pixel wide.
    pub fn apply(&self, input: &Tensor) -> Tensor {
        let (outputs, terms) = (self.biases.len(), self.kernel * self.kernel * input.channels);
        let mut output = Tensor::zeros([input.width, input.height].map(|side| side / self.stride), outputs);
        let (width, mut patches) = (output.width, vec![0.0; PIXELS * terms]);
        for (batch, pixels) in output.values.chunks_mut(PIXELS * outputs).enumerate() {
            for (index, patch) in (batch * PIXELS..).zip(patches.chunks_mut(terms)) {
                self.gather(input, index % width, index / width, patch);
            }
            multiply(&patches, self, pixels);
        }
        output
    }

    /// The inputs of one output pixel.
    fn gather(&self, input: &Tensor, x: usize, y: usize, patch: &mut [f32]) {
        let first = |at: usize| (at * self.stride).wrapping_sub(usize::from(self.kernel > 1));
        let mut parts = patch.chunks_mut(input.channels);
        for row in (0..self.kernel).map(|step| first(y).wrapping_add(step)) {
            for (column, part) in (0..self.kernel).map(|step| first(x).wrapping_add(step)).zip(&mut parts) {
                match column < input.width && row < input.height {
                    true => part.copy_from_slice(input.pixel(column, row)),
                    false => part.fill(0.0),
                }
            }
        }
    }
}

/// Without fused multiplication and addition, so that every processor gives the same sums. With indices, since
/// `zip` is not inlined in a build for tests, and is then a hundred times slower.
#[multiversion(targets("x86_64+avx2"))]
fn multiply(patches: &[f32], layer: &Layer, pixels: &mut [f32]) {
    let terms = patches.len() / PIXELS;
    let patches: [&[f32]; PIXELS] = std::array::from_fn(|pixel| &patches[pixel * terms..][..terms]);
    for (group, &biases) in layer.biases.as_chunks::<LANES>().0.iter().enumerate() {
        let mut sums = [biases; PIXELS];
        let weights = &layer.weights[group * terms..][..terms];
        for term in 0..terms {
            for pixel in 0..PIXELS {
                for lane in 0..LANES {
                    sums[pixel][lane] += patches[pixel][term] * weights[term][lane];
                }
            }
        }
        for (pixel, sums) in pixels.chunks_mut(layer.biases.len()).zip(sums) {
            pixel[group * LANES..][..LANES].copy_from_slice(&sums);
        }
    }
}
