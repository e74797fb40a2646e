//! The console's loop: in place, column by column.

use super::Fire;

impl Fire<'_> {
    pub(super) fn psx_tick(&mut self, fuel: u8) {
        let (columns, rows, noise) = (self.columns, self.rows, self.noise_by_row());
        let cooling = 3 + (29 * 82 + self.flame_rows / 2) / self.flame_rows;
        self.grid[(rows - 1) * columns..].fill(fuel);
        for x in 0..columns {
            for (y, noise) in noise.iter().enumerate().skip(1) {
                let heat = self.grid[y * columns + x];
                let (k, choice) = (usize::from(noise[x] % 4), usize::from(noise[x] / 4));
                let loss = u8::from(choice < cooling);
                let target = if heat == 0 { x } else { (x + 1 + 3 * columns - k) % columns };
                self.grid[(y - 1) * columns + target] = heat.saturating_sub(loss);
            }
        }
    }
}
