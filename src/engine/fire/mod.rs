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
use crate::engine::canvas::{GridSize, MAX_SIDE};
use crate::engine::pack::packed;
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

packed!(Flames { style, rows, wind, shape } if |flames| (1..=MOST_FLAME_ROWS).contains(&flames.rows));

/// Five times the tallest picture.
const MOST_FLAME_ROWS: usize = 5 * MAX_SIDE as usize;

/// How many rows tall the flames of a style's unaltered rule are.
pub(crate) fn native_flame_rows(style: Style) -> usize {
    match style {
        Style::Classic => classic::FLAME_ROWS,
        Style::Psx => psx::FLAME_ROWS,
    }
}

impl Flames {
    /// The style's own rule, if that can make these flames.
    fn original_rule(&self) -> Option<Style> {
        let suits = match self.style {
            Style::Classic => self.rows == classic::FLAME_ROWS,
            Style::Psx => psx::SUITED_FLAME_ROWS.contains(&self.rows),
        };
        (suits && self.wind.is_none() && self.shape.is_none()).then_some(self.style)
    }

    /// How many ticks it nearly always takes for this many rows to be replaced from below.
    pub(crate) fn ticks_to_climb(&self, rows: usize) -> usize {
        const TICKS_PER_ROW: usize = 2;
        const SPARE_TICKS: usize = 24;
        match self.original_rule() {
            Some(_) => TICKS_PER_ROW * rows + SPARE_TICKS,
            None => drift::ticks_to_climb(self, rows),
        }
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
        match flames.original_rule() {
            Some(Style::Classic) => Self::Classic(Classic::new(size)),
            Some(Style::Psx) => Self::Psx(Psx::new(size.columns, flames.rows)),
            None => Self::Drift(Drift::new(size, flames)),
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
    ticks_to_renew: usize,
    simd: Level,
}

impl Fire {
    pub(crate) fn cold(size: GridSize, seed: u64, flames: &Flames, simd: Level) -> Self {
        let (grid, rule) = (Grid::cold(size, lanes::LANES), Rule::new(size, flames));
        let cells_at_once = if let Rule::Classic(_) = rule { size.cells() } else { size.columns };
        let noise = Noise::new(seed, size, cells_at_once);
        Self { grid, rule, noise, ticks_to_renew: flames.ticks_to_climb(size.rows), simd }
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
        self.heats().iter().fold(COLD, |any, heat| any | heat) >= COLD
    }

    /// A first guess at a run-up. Too short a guess costs time, never exactness.
    pub(crate) fn ticks_to_renew(&self) -> usize {
        self.ticks_to_renew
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
