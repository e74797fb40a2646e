//! Colours, and blending them in integers.

use std::array;
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{ParseError, excerpt};

/// An opaque sRGB colour: red, green, blue. It parses from any CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

/// Red, green, blue and straight alpha.
pub(crate) type Rgba = [u8; 4];

impl Color {
    pub(super) const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub(super) fn with_alpha(self, alpha: u8) -> Rgba {
        let [red, green, blue] = self.0;
        [red, green, blue, alpha]
    }

    /// The colour `step` of `steps` along the way to `other`.
    pub(super) fn towards(self, other: Self, step: usize, steps: usize) -> Self {
        Self(array::from_fn(|channel| {
            let (from, to) = (usize::from(self.0[channel]), usize::from(other.0[channel]));
            ((from * (steps - step) + to * step + steps / 2) / steps) as u8
        }))
    }

    /// Rec. 601 luma, in thousandths.
    pub(crate) fn brightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        299 * red + 587 * green + 114 * blue
    }
}

impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let refuse = |fault| Err(ParseError::new(format!("{} {fault}", excerpt(text.trim()))));
        match csscolorparser::parse(text).map(|color| color.to_rgba8()) {
            Ok([red, green, blue, u8::MAX]) => Ok(Self([red, green, blue])),
            Ok(_) => refuse("is not opaque; for a see-through fire use --transparent"),
            Err(_) => refuse("is not a CSS colour"),
        }
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
