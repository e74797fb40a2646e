//! Which tick each frame shows, and which noise and fuel each tick has.

mod playhead;

use core::ops::Range;

pub(crate) use self::playhead::{OnRunUp, Playhead};
use super::fire::{HOTTEST, Heat};
use super::pack::packed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    /// Ticks before frame 0.
    pub warmup: u64,
    /// The first frame without full fuel, those that it takes to cool, and the first that has it again.
    pub cut: Option<u32>,
    pub fade: u32,
    pub relight: Option<u32>,
    /// The length of a seamless loop.
    pub period: Option<u32>,
    /// The frames during which a title climbs.
    pub climb: Option<Range<usize>>,
}

/// What one tick has that is not in its heats.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub fuel: Heat,
    /// The frames that a title still has to climb for, and those that it does in all.
    climb: (usize, usize),
}

impl Moment {
    /// How much is left of a climb of this height.
    pub(crate) fn left_to_climb(self, height: usize) -> usize {
        height * self.climb.0 / self.climb.1
    }
}

packed!(Timeline { warmup, cut, fade, relight, period, climb } if |timeline| {
    timeline.period != Some(0) && timeline.climb.as_ref().is_none_or(|climb| climb.end <= 1 << 17)
});

impl Timeline {
    /// Whether the fuel is lit in any tick at all.
    pub(crate) fn ever_burns(&self) -> bool {
        self.cut != Some(0)
            || self.fade > 0
            || self.relight.is_some()
            || (self.warmup > 0 && self.period.is_none())
    }

    fn tick_of(&self, frame: u64) -> u128 {
        u128::from(self.warmup) + u128::from(frame)
    }

    fn noise_tick(&self, tick: u128) -> u128 {
        self.period.map_or(tick, |period| tick % u128::from(period))
    }

    fn moment(&self, tick: u128) -> Moment {
        let warmup = u128::from(self.warmup);
        let frame = match self.period.map(u128::from) {
            Some(period) => Some((tick + period - warmup % period) % period),
            None => tick.checked_sub(warmup),
        };
        let since = |event: Option<u32>| frame?.checked_sub(event?.into());
        let fade = u64::from(self.fade);
        let fuel = match since(self.cut).filter(|_| since(self.relight).is_none()) {
            Some(cooled) => HOTTEST as u64 * (fade - cooled.min(fade.into()) as u64) / (fade + 1),
            None => HOTTEST as u64,
        };
        let climb = self.climb.as_ref().map_or((0, 1), |Range { start, end }| {
            let at = frame.unwrap_or(0).clamp(*start as u128, *end as u128);
            (end - at as usize, end - start)
        });
        Moment { fuel: fuel as Heat, climb }
    }
}
