//! The plume rule and its fields, a cell at a time.

use doomfire::{Fuel, Wind};

use super::Fire;

/// A cell's fuel, cooling, ceiling and pull.
pub(super) type Site = [i64; 4];

impl Fire<'_> {
    pub(super) fn plume_tick(&mut self, heat: u8, field: &[Site]) {
        let [columns, rows, flame_rows] =
            [self.columns, self.rows, self.flame_rows].map(|n| n as i64);
        let keep = ((64 * 24 + 24 + flame_rows - 1) / (24 + flame_rows)).min(32);
        let (noise, fuel) = (self.stirred_noise(keep), &self.recipe.settings().fuel);
        let band = (flame_rows.min(rows) / 16).max(1);
        for (h, y) in (0..rows).rev().enumerate() {
            let first_of_band = noise[(y + h as i64 % band) as usize][0];
            let sway = if *fuel == Fuel::Flame {
                [-2, 0, 0, 2][usize::from(first_of_band % 4)]
            } else {
                0
            };
            for x in 0..columns {
                let (cell, b) =
                    ((y * columns + x) as usize, i64::from(noise[y as usize][x as usize]));
                let [own_fuel, cooling, ceiling, pull] = field[cell];
                let direction = b % 8 + pull + sway;
                let from = x - i64::from(direction < 2) + i64::from(direction > 5);
                let is_there =
                    y + 1 < rows && (*fuel == Fuel::Floor || (0..columns).contains(&from));
                let source = if is_there {
                    self.grid[((y + 1) * columns + from.rem_euclid(columns)) as usize]
                } else {
                    0
                };
                let loss = ((b / 8 % 2 + b / 16 % 2) * cooling + (b + 5 * h as i64) % 8) / 8;
                let fed = own_fuel - b / 8 % 8 - (35 - i64::from(heat));
                let new = if b / 4 < keep {
                    self.grid[cell].into()
                } else {
                    (i64::from(source) - loss).max(fed).max(0)
                };
                self.grid[cell] = new.min(ceiling) as u8;
            }
        }
    }

    pub(super) fn field(&self) -> Option<Vec<Site>> {
        let settings = self.recipe.settings();
        let is_short =
            settings.fuel == Fuel::Floor && settings.stir == Some(true) && self.flame_rows <= 12;
        let cells =
            (0..self.rows).flat_map(|y| (0..self.columns).map(move |x| (x as i64, y as i64)));
        let held = |[fuel, cooling, ceiling, pull]: Site| {
            [fuel.clamp(0, 35), cooling.clamp(0, 100), ceiling.clamp(0, 35), pull.clamp(-8, 8)]
        };
        (is_short || matches!(settings.fuel, Fuel::Flame | Fuel::Border | Fuel::Map(_)))
            .then(|| cells.map(|(x, y)| held(self.site(x, y))).collect())
    }

    fn site(&self, x: i64, y: i64) -> Site {
        let [w, rows, f] = [self.columns, self.rows, self.flame_rows].map(|n| n as i64);
        let (h, wind) = (rows - 1 - y, i64::from(self.recipe.settings().wind.map_or(0, Wind::get)));
        let whole = |eighths: i64| (eighths + 5 * h % 8).div_euclid(8);
        let fade =
            |side: i64, top: i64| (35 * x.min(w - 1 - x) / side.max(1)).min(35 * y / top.max(1));
        let blown = whole((-8 * wind).div_euclid(25));
        match &self.recipe.settings().fuel {
            Fuel::Map(map) => {
                let fuel = map.indices()[(y * w + x) as usize].into();
                [fuel, whole(64 * 37 / f), fade(w / 16, rows / 8).max(fuel), blown]
            }
            Fuel::Flame => {
                let tall = f.min(rows);
                let wide = (3 * w / 4).min(2 * tall / 3).max(1);
                let leeway = (w - wide - 2).clamp(0, 2 * tall / 3);
                let up = (128 * (2 * h + 1) / tall).min(512);
                let across = (256 * (2 * x + 1 - w)).div_euclid(wide)
                    - (wind * leeway * (up * up / 192 - 128)).div_euclid(100 * wide);
                let core = (5 * across * across / 4 + 20 * (up - 56).pow(2)) / 256;
                let taper = 5 * (up - 64).max(0) / 4;
                let outline = (256 - taper * taper / 256).max(16);
                let out = (256 * across.abs() / outline).min(512);
                let inward =
                    (3 * across * wide * taper).div_euclid(32 * outline * tall).clamp(-16, 16);
                let fuel = if core < 256 { 38 - 30 * core / 256 } else { 0 };
                let cooling = whole((2304 + 3 * out * out / 128) / tall);
                [
                    fuel,
                    cooling,
                    fade(w / 16, rows / 5),
                    whole(inward - (wind * up).div_euclid(1280)),
                ]
            }
            Fuel::Border => {
                let top = f.min(rows / 3);
                let (side, bottom) = ((5 * top / 9).min(w / 4), 2 * top / 3);
                let (beside, above) = ((side - x.min(w - 1 - x)).max(0), (top - y).max(0));
                let hugging = 35 - 60 * (beside + above - 1) / side.max(1);
                let ceiling = fade(side / 2, top / 3);
                match (h < bottom, beside, above) {
                    (true, ..) if h == 0 => {
                        [35 - 30 * beside / side.max(1), whole(64 * 26 / bottom), ceiling, blown]
                    }
                    (true, 0, _) => [0, whole(64 * 26 / bottom), ceiling, blown],
                    (true, ..) => [hugging, whole(64 * 26 / bottom), ceiling, blown],
                    (false, 0, 0) => [0; 4],
                    (false, _, 0) => {
                        [hugging, whole(64 * 42 / top), ceiling, blown + (w - 1 - 2 * x).signum()]
                    }
                    _ => [hugging, whole(64 * 42 / top), ceiling, blown],
                }
            }
            _ => [if h == 0 { 35 } else { 0 }, whole(64 * 37 / f), 35, blown],
        }
    }
}
