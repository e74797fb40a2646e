//! From heat to colour.

mod background;
mod color;
mod file;
mod merge;
mod presets;
mod table;
mod text_formats;

use std::array;
use std::fmt::{self, Display};
use std::str::FromStr;

pub use self::background::Background;
pub use self::color::Color;
pub(crate) use self::color::Rgba;
pub use self::file::PaletteOrder;
pub(crate) use self::table::ColorTable;
use crate::error::{ParseError, excerpt};

/// How many heats there are, and so how many colours a palette has.
pub(crate) const HEATS: usize = 36;

/// A colour for each of the 36 heats, cold to hot.
///
/// It parses from a preset's name or from a comma-separated list of CSS
/// colours, and displays as one or the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Color; HEATS]);

impl Palette {
    /// The named palettes, starting with the default.
    pub fn presets() -> impl Iterator<Item = (&'static str, Self)> {
        presets::PRESETS.into_iter().filter_map(|(name, stops)| {
            let stops: Vec<_> = stops.iter().copied().map(Color::from_hex).collect();
            Some((name, Self::blend(&stops)?))
        })
    }

    /// The preset of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase().replace("gray", "grey");
        Self::presets().find_map(|(preset, palette)| (preset == name).then_some(palette))
    }

    /// Blends evenly through two or more colours, cold to hot.
    pub fn blend(stops: &[Color]) -> Option<Self> {
        const STEPS: usize = HEATS - 1;
        let last = stops.len().checked_sub(1).filter(|&last| last > 0)?;
        Some(Self(array::from_fn(|heat| {
            let (stop, step) = (heat * last / STEPS, heat * last % STEPS);
            stops[stop].towards(stops[last.min(stop + 1)], step, STEPS)
        })))
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self(presets::DOOM.map(Color::from_hex))
    }
}

impl FromStr for Palette {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(preset) = Self::named(text) {
            return Ok(preset);
        }
        let items = split_outside_brackets(text);
        if items.len() < 2 {
            let names = presets::PRESETS.map(|(name, _)| name).join(", ");
            let text = excerpt(text);
            let reason =
                format!("{text} is not a palette name ({names}) or a list of two or more colours");
            return Err(ParseError::new(reason));
        }
        let stops = items.into_iter().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        Ok(Self::blend(&stops).expect("there are two or more stops"))
    }
}

impl Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::presets().find(|(_, preset)| preset == self) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&self.0.map(|color| color.to_string()).join(",")),
        }
    }
}

/// Splits a list at its commas, leaving those inside `rgb(…)` and the like.
fn split_outside_brackets(list: &str) -> Vec<&str> {
    let mut depth = 0_isize;
    let items = list.split(move |letter| {
        depth += isize::from(letter == '(') - isize::from(letter == ')');
        letter == ',' && depth == 0
    });
    items.filter(|item| !item.trim().is_empty()).collect()
}
