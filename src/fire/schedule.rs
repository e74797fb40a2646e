//! Which noise and fuel each tick uses.

use std::ops::Range;

use crate::values::FuelState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    /// Ticks before frame 0.
    pub warmup: u64,
    /// The frames during which the fuel is off.
    pub outage: Range<u128>,
    /// The length of a seamless loop.
    pub period: Option<u128>,
}

impl Schedule {
    pub(super) fn tick_of(&self, frame: u64) -> u128 {
        u128::from(self.warmup) + u128::from(frame)
    }

    pub(super) fn noise_tick(&self, tick: u128) -> u128 {
        self.period.map_or(tick, |period| tick % period)
    }

    pub(super) fn fuel(&self, tick: u128) -> FuelState {
        let warmup = u128::from(self.warmup);
        let frame = match self.period {
            Some(period) => Some((tick + period - warmup % period) % period),
            None => tick.checked_sub(warmup),
        };
        match frame {
            Some(frame) if self.outage.contains(&frame) => FuelState::Cut,
            _ => FuelState::Lit,
        }
    }
}
