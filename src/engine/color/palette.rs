//! A colour for each heat.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::array;
use core::fmt::{self, Display};

use super::{Color, HEATS, presets};

/// A colour for each of the 36 heats, cold to hot.
///
/// It displays as a preset's name or a comma-separated list of CSS colours
/// and, with the `read` feature, parses from either.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    pub(crate) colors: [Color; HEATS],
    /// Whether they are an artist's own, so that no other may be mixed from them.
    pub(crate) is_fixed: bool,
}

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
        Some(Self::from(array::from_fn(|heat| {
            let (stop, step) = (heat * last / STEPS, heat * last % STEPS);
            stops[stop].towards(stops[last.min(stop + 1)], step, STEPS)
        })))
    }

    /// Spreads two or more colours over the heats, cold to hot. No other is ever mixed from them.
    pub fn fixed(colors: &[Color]) -> Option<Self> {
        let last = colors.len().checked_sub(1).filter(|&last| last > 0)?;
        // Rounding up leaves the first colour to heat 0 alone, so no flame is lost in it.
        let colors = array::from_fn(|heat| colors[(heat * last).div_ceil(HEATS - 1)]);
        Some(Self { colors, is_fixed: true })
    }

    /// The colour of each heat.
    pub fn colors(&self) -> &[Color; HEATS] {
        &self.colors
    }

    /// Whether no other colour is ever mixed from these.
    pub fn is_fixed(&self) -> bool {
        self.is_fixed
    }
}

impl From<[Color; HEATS]> for Palette {
    fn from(colors: [Color; HEATS]) -> Self {
        Self { colors, is_fixed: false }
    }
}

impl Default for Palette {
    fn default() -> Self {
        presets::DOOM.map(Color::from_hex).into()
    }
}

impl Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::presets().find(|(_, preset)| preset == self) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&self.colors.map(|color| color.to_string()).join(",")),
        }
    }
}
