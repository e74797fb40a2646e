//! Reaching any tick, or a loop's cycle, without running all the ticks before it.

use super::Fire;
use super::grid::{COLD, Heat, UNKNOWN};

impl Fire {
    /// Leaves the grid as it is just before `tick`.
    pub(super) fn seek(&mut self, tick: u128) {
        match self.schedule.period {
            None => {
                if !self.run_up(tick, tick) {
                    self.restart(COLD, 0);
                    self.run_until(tick);
                }
            }
            Some(period) => {
                // The long way takes two laps or more; count from there so as not to go below 0.
                let tick = 2 * period + tick % period;
                if !self.run_up(tick, 2 * period) {
                    self.settle_into_cycle(period);
                    self.run_until(tick % period);
                }
            }
        }
    }

    /// Starts from a grid of unknowns, less than `limit` ticks before `tick`.
    /// If none is left by then, every earlier history gives these very cells.
    fn run_up(&mut self, tick: u128, limit: u128) -> bool {
        let mut length = self.rule.ticks_to_renew(self.grid.size.rows) as u128;
        while length < limit {
            self.restart(UNKNOWN, tick - length);
            self.run_until(tick);
            if self.grid.cells().iter().min() != Some(&UNKNOWN) {
                return true;
            }
            length *= 2;
        }
        false
    }

    /// Runs laps from a cold grid until one ends as it began. Each lap settles
    /// at least one more row, from the bottom up. Under four columns the top few
    /// cells also feed each other, and get laps to spare.
    fn settle_into_cycle(&mut self, period: u128) {
        const SPARE_LAPS: usize = 200;
        self.restart(COLD, 0);
        let mut start = Vec::new();
        for _ in 0..self.grid.size.rows + SPARE_LAPS {
            self.grid.cells().clone_into(&mut start);
            self.run_until(period);
            self.next_tick = 0;
            if start == self.grid.cells() {
                break;
            }
        }
    }

    fn restart(&mut self, heat: Heat, tick: u128) {
        self.grid.padded.fill(heat);
        self.next_tick = tick;
    }

    fn run_until(&mut self, tick: u128) {
        while self.next_tick < tick {
            self.tick(None);
        }
    }
}
