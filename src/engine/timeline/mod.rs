//! Which tick each frame shows, and which noise and fuel each tick has.

mod playhead;

pub(crate) use self::playhead::{OnRunUp, Playhead};
use super::fire::{COLD, HOTTEST, Heat};
use super::pack::packed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    /// Ticks before frame 0.
    pub warmup: u64,
    /// The first frame without fuel, and the first that has it again.
    pub cut: Option<u32>,
    pub relight: Option<u32>,
    /// The length of a seamless loop.
    pub period: Option<u32>,
}

packed!(Timeline { warmup, cut, relight, period } if |timeline| timeline.period != Some(0));

impl Timeline {
    /// Whether the fuel is lit in any tick at all.
    pub(crate) fn ever_burns(&self) -> bool {
        self.cut != Some(0) || self.relight.is_some() || (self.warmup > 0 && self.period.is_none())
    }

    fn tick_of(&self, frame: u64) -> u128 {
        u128::from(self.warmup) + u128::from(frame)
    }

    fn noise_tick(&self, tick: u128) -> u128 {
        self.period.map_or(tick, |period| tick % u128::from(period))
    }

    fn fuel(&self, tick: u128) -> Heat {
        let warmup = u128::from(self.warmup);
        let frame = match self.period.map(u128::from) {
            Some(period) => Some((tick + period - warmup % period) % period),
            None => tick.checked_sub(warmup),
        };
        let has_come = |event: Option<u32>| event.is_some_and(|event| frame >= Some(event.into()));
        if has_come(self.cut) && !has_come(self.relight) { COLD } else { HOTTEST }
    }
}
