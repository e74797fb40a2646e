//! A fire's place on its timeline, and reaching any place without all the ticks before it.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Continue};

use super::{Moment, Timeline};
use crate::engine::fire::{COLD, Feed, Fire, Heat, UNKNOWN};

/// Told, after each tick before a wanted frame, how many of how many are done. There may be
/// several such stretches. It may break off with a `B`.
pub(crate) type OnRunUp<'a, B> = &'a dyn Fn(u64, u64) -> ControlFlow<B>;

#[derive(Clone)]
pub(crate) struct Playhead {
    fire: Fire,
    timeline: Timeline,
    next_tick: u128,
    /// That of the last tick.
    pub moment: Moment,
    /// Whether a loop's noise comes round again, as its fuel always does.
    pub repeats: bool,
}

impl Playhead {
    /// A cold fire, before its first tick.
    pub(crate) fn new(fire: Fire, timeline: Timeline) -> Self {
        Self { fire, moment: timeline.moment(0), timeline, next_tick: 0, repeats: true }
    }

    pub(crate) fn heats(&self) -> &[Heat] {
        self.fire.heats()
    }

    /// Runs one tick, with the timeline's own fuel unless a `feed` is given.
    pub(crate) fn tick(&mut self, feed: Option<Feed>) {
        self.moment = self.timeline.moment(self.next_tick);
        let feed = feed.unwrap_or(Feed { fuel: self.moment.fuel, cells: None });
        self.moment.fuel = feed.fuel;
        let noise =
            if self.repeats { self.timeline.noise_tick(self.next_tick) } else { self.next_tick };
        self.fire.tick(noise, feed);
        self.next_tick += 1;
    }

    /// Leaves the fire so that its next tick gives `frame`.
    pub(crate) fn seek<B>(&mut self, frame: u64, report: OnRunUp<B>) -> ControlFlow<B> {
        let tick = self.timeline.tick_of(frame);
        let Some(period) = self.timeline.period.map(u128::from) else {
            if self.skip_to(tick, tick, report)? {
                return Continue(());
            }
            self.restart(COLD, 0);
            return self.run_until(tick, report);
        };
        // The long way takes two laps or more; count from there so as not to go below 0.
        if self.skip_to(2 * period + tick % period, 2 * period, report)? {
            return Continue(());
        }
        self.settle_into_cycle(period, report)?;
        self.run_until(tick % period, report)
    }

    /// Starts from a grid of unknowns, less than `limit` ticks before `tick`.
    /// If none is left by then, every earlier history gives these very cells.
    fn skip_to<B>(&mut self, tick: u128, limit: u128, report: OnRunUp<B>) -> ControlFlow<B, bool> {
        let mut length = self.fire.ticks_to_renew() as u128;
        while length < limit {
            self.restart(UNKNOWN, tick - length);
            self.run_until(tick, report)?;
            if self.fire.is_known() {
                return Continue(true);
            }
            length *= 2;
        }
        Continue(false)
    }

    /// Runs laps from a cold grid until one ends as it began. Each lap settles
    /// at least one more row, from the bottom up. Under four columns the top few
    /// cells also feed each other, and get laps to spare.
    fn settle_into_cycle<B>(&mut self, period: u128, report: OnRunUp<B>) -> ControlFlow<B> {
        const SPARE_LAPS: usize = 200;
        self.restart(COLD, 0);
        let mut start = Vec::new();
        for _ in 0..self.fire.size().rows + SPARE_LAPS {
            start.clear();
            start.extend_from_slice(self.heats());
            self.run_until(period, report)?;
            self.next_tick = 0;
            if start == self.heats() {
                break;
            }
        }
        Continue(())
    }

    fn restart(&mut self, heat: Heat, tick: u128) {
        self.fire.fill(heat);
        self.next_tick = tick;
    }

    fn run_until<B>(&mut self, tick: u128, report: OnRunUp<B>) -> ControlFlow<B> {
        let total = (tick - self.next_tick) as u64;
        (0..total).try_for_each(|done| {
            self.tick(None);
            report(done + 1, total)
        })
    }
}
