//! The values that settings take when they are left open. Each follows from the others.

use alloc::vec::Vec;
use core::num::NonZeroU16;
use core::ops::RangeInclusive;
use core::time::Duration;

use crate::engine::base::{MAX_FRAMES, Size};
use crate::engine::color::{Background, Palette};
use crate::engine::settings::{Decide, Fuel, Setting, Settings};
use crate::engine::values::{FlameHeight, Look, Plays, Speed, Style};

const FRAMES: u32 = 150;
const PLAYSTATION_ROWS: usize = 128;

/// How long a loop lasts if it has a destination.
const DESTINATION_LOOP: Duration = Duration::from_secs(2);

/// A byte budget shortens a loop no further than either of these.
const SHORTEST_LOOP: Duration = Duration::from_secs(1);
const SHORTEST_LOOP_FRAMES: u64 = 8;

/// At these frame rates, a tick a frame looks like the original's pace.
const NEAR_NORMAL_RATES: RangeInclusive<f64> = 20.0..=35.0;

/// In a title screen, the percentages of the frames at which the fuel starts to cool, and that it
/// takes to.
const TITLE_CUT: u32 = 34;
const TITLE_FADE: u32 = 28;

/// The fewest ticks in which a title screen's fire grows and dies.
const TITLE_TICKS: u64 = 150;

impl Decide for Settings {
    fn width(&self) -> u32 {
        self.canvas().width as u32
    }

    fn height(&self) -> u32 {
        self.canvas().height as u32
    }

    fn scale(&self) -> u32 {
        self.canvas().scale as u32
    }

    fn frames(&self) -> u32 {
        let of_duration = self.duration.map(|duration| self.fps.frames_in(duration));
        let most = self.destination.map_or(MAX_FRAMES, |place| place.most_frames(self.fps)).into();
        let usual = || self.in_whole_cycles(self.usual_frames().min(most)).min(most);
        let open = || of_duration.unwrap_or_else(usual);
        self.frames.unwrap_or_else(|| open().clamp(1, MAX_FRAMES.into()) as u32)
    }

    /// A short title screen runs faster, so that its fire still has time to die.
    fn speed(&self) -> Speed {
        let frames = self.frames();
        if self.speed.is_none() && self.rise && u64::from(frames) < self.frames_for_title() {
            return Speed::of_ticks_per_frame(TITLE_TICKS as f64 / f64::from(frames), self.fps);
        }
        self.usual_speed()
    }

    fn seamless(&self) -> bool {
        self.seamless || (self.is_left_to_destination(Setting::Seamless) && !self.has_story())
    }

    /// A title screen ends on its logo.
    fn plays(&self) -> Plays {
        let may_stop = self.destination.is_none_or(|place| !place.needs().must_play_forever);
        self.plays.unwrap_or(if self.rise && may_stop {
            Plays::Times(NonZeroU16::MIN)
        } else {
            Plays::Forever
        })
    }

    fn flame_height(&self) -> FlameHeight {
        if self.flame_height != FlameHeight::AUTO {
            return self.flame_height;
        }
        let canvas = self.canvas();
        let Size { columns, rows } = canvas.grid();
        let of_shorter_side = |percent: usize| (percent * columns.min(rows) / rows).max(1);
        let percent = match self.burning_fuel() {
            Some(Fuel::Flame) => 90,
            Some(Fuel::Border) => of_shorter_side(20),
            Some(Fuel::Ring) => of_shorter_side(17),
            Some(Fuel::Map(_)) => 30,
            None if self.backdrop.is_some() => 20,
            None => 28,
            _ if self.rise => 50,
            _ if self.backdrop.is_some() => 30,
            _ if self.is_composed() => 33,
            // These two give each rule's native height on its own grid.
            _ if self.style == Style::Classic => 62,
            _ if rows == PLAYSTATION_ROWS => 64,
            _ => 72,
        };
        FlameHeight::percent(percent as f64)
    }

    fn extinguish(&self) -> Option<u32> {
        let given = self.extinguish.map(|when| when.frame(self.frames()));
        given.or(self.rise.then(|| (self.frames() * TITLE_CUT / 100).max(1)))
    }

    fn fade(&self) -> u32 {
        self.fade.unwrap_or(if self.rise { self.frames() * TITLE_FADE / 100 } else { 0 })
    }

    /// However slowly a title screen's fire dies, the logo ends up clear of it.
    fn cold_at(&self) -> Option<u32> {
        let has_own_story =
            self.extinguish.is_some() || self.reignite_at.is_some() || self.seamless;
        let ends_cold = self.rise && !has_own_story && self.look > Look::V0_2;
        self.cold_at.or(ends_cold.then(|| self.frames() - 1))
    }

    /// It changes nothing unless the loop or the flames are very short.
    fn stir(&self) -> bool {
        self.stir.unwrap_or(true)
    }

    /// The original's colours turn olive wherever the heat is not over a dark floor.
    fn palette(&self) -> Palette {
        let is_alone = self.backdrop.is_none() && (self.layers.is_empty() || self.rise);
        let is_original = self.burning_fuel() == Some(&Fuel::Floor) && is_alone;
        let name = if is_original || self.look == Look::V0_2 { "doom" } else { "ember" };
        self.palette.clone().or_else(|| Palette::named(name)).expect("both are presets")
    }

    /// Every destination has a light theme and a dark one.
    fn background(&self) -> Background {
        let photo_covers_it = self.backdrop.is_some() && self.fuel != Fuel::Ring;
        match self.is_left_to_destination(Setting::Background) && !photo_covers_it {
            true => Background::Transparent,
            false => self.background,
        }
    }
}

impl Settings {
    /// Whether its fire dies or its layers climb, at set frames.
    pub(crate) fn has_story(&self) -> bool {
        self.rise || self.extinguish.is_some() || self.clips
    }

    /// The lengths under `frames` that a byte budget may give its loop, shortest first. Each holds
    /// whole cycles of any moving picture.
    pub(crate) fn loops_shorter_than(&self, frames: u32) -> Vec<u32> {
        let range = self.fps.frames_in(SHORTEST_LOOP).max(SHORTEST_LOOP_FRAMES)..frames.into();
        let whole = range.clone().map(|frames| self.in_whole_cycles(frames));
        whole.filter(|frames| range.contains(frames)).map(|frames| frames as u32).collect()
    }

    fn is_left_to_destination(&self, setting: Setting) -> bool {
        self.destination.is_some() && self.leaves_open(setting)
    }

    fn usual_speed(&self) -> Speed {
        let ticks_with_frames =
            NEAR_NORMAL_RATES.contains(&self.fps.get()) || self.look == Look::V0_2;
        self.speed.unwrap_or(if ticks_with_frames { Speed::TICK } else { Speed::NORMAL })
    }

    fn usual_frames(&self) -> u64 {
        if self.destination.is_some() && self.seamless() {
            return self.fps.frames_in(DESTINATION_LOOP);
        }
        let for_title =
            if self.rise && self.look > Look::V0_2 { self.frames_for_title() } else { 0 };
        for_title.max(FRAMES.into())
    }

    fn frames_for_title(&self) -> u64 {
        let pace = self.usual_speed().pace(self.fps);
        (TITLE_TICKS * pace.frames).div_ceil(pace.steps)
    }

    /// As many whole cycles of the slowest moving picture as these frames hold, and at least one.
    fn in_whole_cycles(&self, frames: u64) -> u64 {
        let of_layers = self.layers.iter().map(|layer| layer.source.traits().cycle);
        let of_photo =
            self.photo().map(|photo| photo.delays().iter().copied().map(u64::from).sum());
        let of_map = if let Fuel::Map(map) = &self.fuel { map.bitmap.cycle() } else { None };
        let Some(cycle @ 1..) = of_layers.chain([of_photo, of_map]).flatten().max() else {
            return frames;
        };
        let length = frames * 1000 * u64::from(self.fps.seconds) / u64::from(self.fps.frames);
        self.fps.frames_in(Duration::from_millis((length / cycle).max(1) * cycle))
    }
}
