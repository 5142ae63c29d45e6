//! The part of a picture to look at.

use std::str::FromStr;

use itertools::Itertools;

use super::geometry::Point;
use crate::error::{Error, Input};

/// A part of an upright picture, in pixels from its top left corner. It is written `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop([u32; 4]);

impl FromStr for Crop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.trim_matches(['[', ']']).split(',').map(|number| number.trim().parse().ok());
        match numbers.collect_array() {
            Some([Some(x), Some(y), Some(width @ 1..), Some(height @ 1..)]) => {
                Ok(Self([x, y, width, height]))
            }
            _ => Err(format!("{text:?} is not a crop: write X,Y,W,H in pixels, such as 0,400,1080,1080")),
        }
    }
}

impl Crop {
    /// The corners of what lies within a picture of this size.
    pub(super) fn within(self, [width, height]: Point) -> Result<[Point; 2], Error> {
        let [x, y, across, down] = self.0.map(f64::from);
        if x >= width || y >= height {
            let cause =
                format!("the crop lies outside the picture, which is {width} pixels wide and {height} high");
            return Err(Error::invalid(cause).about(Input::Picture));
        }
        Ok([[x, y], [width.min(x + across), height.min(y + down)]])
    }
}
