//! Some numbers for each pixel.

pub(in crate::read::picture) struct Tensor {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    /// By row, column and channel.
    pub values: Vec<f32>,
}

impl Tensor {
    pub fn zeros([width, height]: [usize; 2], channels: usize) -> Self {
        Self { width, height, channels, values: vec![0.0; width * height * channels] }
    }

    pub fn pixel(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.channels..][..self.channels]
    }

    /// Of all the pixels, as one.
    pub(super) fn mean(&self) -> Self {
        let (mut mean, count) = (Self::zeros([1, 1], self.channels), (self.width * self.height) as f32);
        for pixel in self.values.chunks(self.channels) {
            mean.values.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += value / count);
        }
        mean
    }

    /// The other is enlarged to this one's size.
    pub(super) fn plus(mut self, other: &Self) -> Self {
        for (index, pixel) in self.values.chunks_mut(self.channels).enumerate() {
            let (x, y) = (index % self.width, index / self.width);
            let added = other.pixel(x * other.width / self.width, y * other.height / self.height);
            pixel.iter_mut().zip(added).for_each(|(sum, value)| *sum += value);
        }
        self
    }

    /// The pixel shuffle: each four channels become a square of two by two pixels.
    pub(super) fn shuffled(&self) -> Self {
        let (width, height) = (2 * self.width, 2 * self.height);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let values =
            pixels.flat_map(|(x, y)| self.pixel(x / 2, y / 2)[y % 2 * 2 + x % 2..].iter().step_by(4));
        Self { width, height, channels: self.channels / 4, values: values.copied().collect() }
    }
}
