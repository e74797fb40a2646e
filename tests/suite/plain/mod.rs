//! `docs/algorithm.md`, transcribed with no thought for speed.

mod contract;
mod drift;
mod psx;

use doomfire::{Fuel, Recipe, Style};
use rand_pcg::Pcg64;

/// A fire that has to run every tick from the first.
pub(crate) struct Fire<'a> {
    recipe: &'a Recipe,
    columns: usize,
    rows: usize,
    flame_rows: usize,
    /// The cells of a shaped fuel.
    shape: Option<Vec<bool>>,
    grid: Vec<u8>,
    generator: Pcg64,
}

impl<'a> Fire<'a> {
    /// The recipe must have a scale of 1, and a colour for each heat.
    pub(crate) fn new(recipe: &'a Recipe) -> Self {
        let settings = recipe.settings();
        let (columns, rows) = (recipe.width() as usize, recipe.height() as usize);
        let height = settings.flame_height.unwrap().to_string();
        let flame_rows = match (height.strip_suffix('%'), height.as_str(), settings.style) {
            (_, "native", Style::Classic) => 52,
            (_, "native", _) => 82,
            (None, pixels, _) => pixels.parse().unwrap(),
            (Some(percent), ..) => {
                let share = (100.0 * percent.parse::<f64>().unwrap()).round() as usize;
                ((share * rows + 5000) / 10_000).max(1)
            }
        };
        let shape =
            (!matches!(settings.fuel, Fuel::Floor)).then(|| crate::support::fuel_cells(recipe));
        let (grid, generator) = (vec![0; columns * rows], contract::generator(settings.seed));
        Self { recipe, columns, rows, flame_rows, shape, grid, generator }
    }

    /// The first `count` frames.
    pub(crate) fn frames(mut self, count: u64) -> Vec<Vec<u8>> {
        let settings = self.recipe.settings();
        let (period, warmup) = (i64::from(settings.frames), settings.warmup as i64);
        // A loop settles by at least a row a lap. This is ample for the sizes under test.
        let lead_in =
            if settings.seamless { (3 * self.rows as i64 / period + 60) * period } else { 0 };
        let mut frames = Vec::new();
        for tick in -lead_in..warmup + count as i64 {
            let mut frame = tick - warmup;
            if settings.seamless {
                frame = frame.rem_euclid(period);
                if tick % period == 0 {
                    self.generator = contract::generator(settings.seed);
                }
            }
            let is_cut =
                settings.extinguish.is_some_and(|cut| frame >= cut.frame(settings.frames).into())
                    && settings.reignite_at.is_none_or(|relight| frame < relight.into());
            let fade = i64::from(settings.fade.unwrap_or(0));
            let cooled = frame - settings.extinguish.map_or(0, |cut| cut.frame(0).into());
            self.tick(if is_cut { (35 * (fade - cooled).max(0) / (fade + 1)) as u8 } else { 35 });
            if tick >= warmup {
                frames.push(self.grid.clone());
            }
        }
        frames
    }

    fn tick(&mut self, fuel: u8) {
        let settings = self.recipe.settings();
        match (settings.style, self.flame_rows, settings.wind, &self.shape) {
            (Style::Classic, 52, None, None) => {
                contract::classic_tick(&mut self.grid, self.columns, fuel, &mut self.generator);
            }
            (Style::Psx, 56..=128, None, None) => self.psx_tick(fuel),
            _ => self.drift_tick(fuel),
        }
    }

    /// A tick's bytes by row, top row first. They are drawn from the bottom row up.
    fn noise_by_row(&mut self) -> Vec<Vec<u8>> {
        let mut noise: Vec<_> =
            (0..self.rows).map(|_| contract::noise(&mut self.generator, self.columns)).collect();
        noise.reverse();
        noise
    }
}
