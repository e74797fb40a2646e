//! Which tick each frame shows, and which noise and fuel each tick has.

mod playhead;

use core::ops::Range;

pub(crate) use self::playhead::{OnRunUp, Playhead};
use super::fire::{COLD, HOTTEST, Heat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    /// Ticks before frame 0.
    pub warmup: u64,
    /// The frames during which the fuel is off.
    pub outage: Range<u128>,
    /// The length of a seamless loop.
    pub period: Option<u128>,
}

impl Timeline {
    /// Whether the fuel is lit in any tick at all.
    pub(crate) fn ever_burns(&self) -> bool {
        self.outage != (0..u128::MAX) || (self.warmup > 0 && self.period.is_none())
    }

    fn tick_of(&self, frame: u64) -> u128 {
        u128::from(self.warmup) + u128::from(frame)
    }

    fn noise_tick(&self, tick: u128) -> u128 {
        self.period.map_or(tick, |period| tick % period)
    }

    fn fuel(&self, tick: u128) -> Heat {
        let warmup = u128::from(self.warmup);
        let frame = match self.period {
            Some(period) => Some((tick + period - warmup % period) % period),
            None => tick.checked_sub(warmup),
        };
        if frame.is_some_and(|frame| self.outage.contains(&frame)) { COLD } else { HOTTEST }
    }
}
