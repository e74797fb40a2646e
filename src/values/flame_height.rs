use std::fmt::{self, Display};
use std::num::NonZeroU16;
use std::str::FromStr;

use crate::error::ParseError;

/// How tall the flames are: the height at which about half the cells still burn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlameHeight {
    /// What the style's unaltered rule gives, whatever the size of the picture.
    Native,
    /// Output pixels.
    Pixels(NonZeroU16),
    /// Hundredths of a percent of the picture's height.
    Share(NonZeroU16),
}

impl FlameHeight {
    /// A share of the picture's height, if it is from 0.01 to 500 percent.
    pub fn percent(percent: f64) -> Option<Self> {
        let hundredths = (0.01..=500.0).contains(&percent).then(|| (percent * 100.0).round())?;
        NonZeroU16::new(hundredths as u16).map(Self::Share)
    }
}

impl FromStr for FlameHeight {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.to_ascii_lowercase();
        let height = match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().ok().and_then(Self::percent),
            None if text == "native" => Some(Self::Native),
            None => text.strip_suffix("px").unwrap_or(&text).parse().ok().map(Self::Pixels),
        };
        height.ok_or_else(|| {
            ParseError::new("expected 1 to 65535 pixels, a percentage up to 500%, or native")
        })
    }
}

impl Display for FlameHeight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Native => f.write_str("native"),
            Self::Pixels(pixels) => pixels.fmt(f),
            Self::Share(hundredths) => write!(f, "{}%", f64::from(hundredths.get()) / 100.0),
        }
    }
}
