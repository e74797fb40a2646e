//! The simulation: integer heat, with no notion of colour or files.
//!
//! `docs/algorithm.md` specifies it. The rules are written once, on portable
//! vectors, and inlined into one copy of the tick per instruction set.

mod classic;
mod drift;
mod grid;
mod lanes;
mod noise;
mod psx;
mod schedule;
mod seek;
mod writes;

use fearless_simd::{Level, dispatch};

use self::classic::Classic;
use self::drift::Drift;
pub(crate) use self::drift::SHAPE_FLAME_HEAT;
pub(crate) use self::grid::Heat;
use self::grid::{COLD, Grid, HOTTEST};
use self::noise::Noise;
use self::psx::Psx;
pub(crate) use self::schedule::Schedule;
use crate::canvas::GridSize;
use crate::shape::Placed;
use crate::values::{FuelState, Style, Wind};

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

    /// A first guess at a run-up. Too short a guess costs time, never exactness.
    fn ticks_to_renew(&self, rows: usize) -> usize {
        match self {
            Self::Classic(_) | Self::Psx(_) => 2 * rows + 24,
            Self::Drift(drift) => drift.ticks_to_renew(rows),
        }
    }
}

pub(crate) struct Fire {
    grid: Grid,
    rule: Rule,
    noise: Noise,
    schedule: Schedule,
    next_tick: u128,
    simd: Level,
}

impl Fire {
    /// A fire whose next tick gives `frame`.
    pub(crate) fn before_frame(
        frame: u64,
        size: GridSize,
        seed: u64,
        flames: &Flames,
        schedule: &Schedule,
        simd: Level,
    ) -> Self {
        let mut fire = Self {
            grid: Grid::cold(size, lanes::LANES),
            rule: Rule::new(size, flames),
            noise: Noise::new(seed, size),
            schedule: schedule.clone(),
            next_tick: 0,
            simd,
        };
        fire.seek(schedule.tick_of(frame));
        fire
    }

    /// Runs one tick, with the fuel as scheduled unless `fuel` overrides it.
    pub(crate) fn tick(&mut self, fuel: Option<FuelState>) -> &[Heat] {
        let fuel = match fuel.unwrap_or_else(|| self.schedule.fuel(self.next_tick)) {
            FuelState::Lit => HOTTEST,
            FuelState::Cut => COLD,
        };
        self.noise.tick = self.schedule.noise_tick(self.next_tick);
        let (grid, noise) = (&mut self.grid, &mut self.noise);
        match &mut self.rule {
            Rule::Classic(rule) => dispatch!(self.simd, simd => rule.tick(simd, grid, noise, fuel)),
            Rule::Psx(rule) => dispatch!(self.simd, simd => rule.tick(simd, grid, noise, fuel)),
            Rule::Drift(rule) => dispatch!(self.simd, simd => rule.tick(simd, grid, noise, fuel)),
        }
        self.next_tick += 1;
        self.grid.cells()
    }
}
