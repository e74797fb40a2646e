//! The simulation: integer heat, with no notion of colour, frames or files.
//!
//! `docs/algorithm.md` specifies it. The rules are written once, on portable
//! vectors, and inlined into one copy of the tick per instruction set.

mod classic;
mod drift;
mod grid;
mod lanes;
mod noise;
mod psx;
mod writes;

use fearless_simd::{Level, dispatch};

use self::classic::Classic;
use self::drift::Drift;
pub(crate) use self::drift::SHAPE_FLAME_HEAT;
use self::grid::Grid;
pub(crate) use self::grid::{COLD, HOTTEST, Heat, UNKNOWN};
use self::noise::Noise;
use self::psx::Psx;
use crate::engine::canvas::GridSize;
use crate::engine::shape::Placed;
use crate::engine::values::{Style, Wind};

/// How the fire burns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flames {
    pub style: Style,
    /// How tall the flames are.
    pub rows: usize,
    pub wind: Option<Wind>,
    /// The fuel, if it is not the bottom row.
    pub shape: Option<Placed>,
}

/// How many rows tall the flames of a style's unaltered rule are.
pub(crate) fn native_flame_rows(style: Style) -> usize {
    match style {
        Style::Classic => classic::FLAME_ROWS,
        Style::Psx => psx::FLAME_ROWS,
    }
}

#[derive(Clone)]
enum Rule {
    Classic(Classic),
    Psx(Psx),
    Drift(Drift),
}

impl Rule {
    fn new(size: GridSize, flames: &Flames) -> Self {
        let is_plain = flames.wind.is_none() && flames.shape.is_none();
        match (flames.style, flames.rows) {
            (Style::Classic, classic::FLAME_ROWS) if is_plain => Self::Classic(Classic::new(size)),
            (Style::Psx, rows) if is_plain && psx::SUITED_FLAME_ROWS.contains(&rows) => {
                Self::Psx(Psx::new(size.columns, flames.rows))
            }
            _ => Self::Drift(Drift::new(size, flames)),
        }
    }
}

/// What feeds one tick.
#[derive(Clone, Copy)]
pub(crate) struct Feed<'a> {
    /// The heat of the floor, or of the shape.
    pub fuel: Heat,
    /// For each cell, a heat to hold it at, or 0.
    pub cells: Option<&'a [u8]>,
}

impl<'a> Feed<'a> {
    pub(crate) fn new(fuel: u8, cells: Option<&'a [u8]>) -> Self {
        Self { fuel: fuel.min(HOTTEST as u8) as Heat, cells }
    }
}

#[derive(Clone)]
pub(crate) struct Fire {
    grid: Grid,
    rule: Rule,
    noise: Noise,
    simd: Level,
}

impl Fire {
    pub(crate) fn cold(size: GridSize, seed: u64, flames: &Flames, simd: Level) -> Self {
        let (grid, rule) = (Grid::cold(size, lanes::LANES), Rule::new(size, flames));
        let cells_at_once = if let Rule::Classic(_) = rule { size.cells() } else { size.columns };
        Self { grid, rule, noise: Noise::new(seed, size, cells_at_once), simd }
    }

    pub(crate) fn size(&self) -> GridSize {
        self.grid.size
    }

    pub(crate) fn heats(&self) -> &[Heat] {
        self.grid.cells()
    }

    pub(crate) fn fill(&mut self, heat: Heat) {
        self.grid.padded.fill(heat);
    }

    /// Whether no cell is [`UNKNOWN`].
    pub(crate) fn is_known(&self) -> bool {
        self.heats().iter().min() != Some(&UNKNOWN)
    }

    /// A first guess at a run-up. Too short a guess costs time, never exactness.
    pub(crate) fn ticks_to_renew(&self) -> usize {
        match &self.rule {
            Rule::Classic(_) | Rule::Psx(_) => 2 * self.size().rows + 24,
            Rule::Drift(drift) => drift.ticks_to_renew(self.size().rows),
        }
    }

    /// Runs one tick, with the noise of the tick of this number.
    pub(crate) fn tick(&mut self, noise_tick: u128, feed: Feed) {
        self.noise.tick = noise_tick;
        let (grid, noise, Feed { fuel, cells }) = (&mut self.grid, &mut self.noise, feed);
        match &mut self.rule {
            Rule::Classic(rule) => dispatch!(self.simd, simd => rule.tick(simd, grid, noise, fuel)),
            Rule::Psx(rule) => dispatch!(self.simd, simd => rule.tick(simd, grid, noise, fuel)),
            // Its heat climbs many rows in a tick, so it holds cells as it goes.
            Rule::Drift(rule) => {
                return dispatch!(self.simd, simd => rule.tick(simd, grid, noise, feed));
            }
        }
        cells.into_iter().for_each(|cells| grid::hold(&mut grid.padded, cells));
    }
}
