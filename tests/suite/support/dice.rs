//! Seeded choices for property tests.

use std::ops::RangeInclusive;

use doomfire::{
    DrawError, Extinguish, FlameHeight, Fuel, Look, Recipe, RecipeError, Resolved, Setting,
    Settings, Shape, Style, Wind,
};
use rand_core::Rng;
use rand_pcg::Pcg64;

/// A fuel other than the floor is sure to fit a grid with this many cells on each side.
const FEWEST_CELLS: u32 = 12;

pub(crate) struct Dice(Pcg64);

/// The rounds of a sweep. Set `DOOMFIRE_MUTANTS` to try that many times as many.
pub(crate) fn mutants(usual: usize) -> std::ops::Range<usize> {
    0..usual * std::env::var("DOOMFIRE_MUTANTS").map_or(1, |times| times.parse().unwrap())
}

/// Asserts that some cases are accepted and some refused, so that both paths ran.
pub(crate) fn assert_mixed(outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<_> = outcomes.collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

/// The recipe that `roll` asks for. It rolls again if its cells left no room for the fuel.
#[track_caller]
pub(crate) fn rolled(mut roll: impl FnMut(&mut Settings)) -> Recipe {
    loop {
        let mut settings = Settings::default();
        roll(&mut settings);
        let Resolved { width, height, scale, .. } = Resolved::new(&settings).unwrap();
        match Recipe::new(settings.clone()) {
            Ok(recipe) => return recipe,
            Err(RecipeError::CannotDraw { setting: Setting::Fuel, cause: DrawError::Blank })
                if width.min(height) < FEWEST_CELLS * scale => {}
            Err(error) => panic!("{error}: {settings:?}"),
        }
    }
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0))
    }

    pub(crate) fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.next_u32() % (range.end() - range.start() + 1)
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.roll(1..=chances) == 1
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as u32 - 1) as usize].clone()
    }

    /// Options for a command line: from each list, one in so many times.
    pub(crate) fn options(&mut self, lists: &[&[&str]], chances: u32) -> String {
        let mut chosen = Vec::new();
        for list in lists {
            if self.one_in(chances) {
                chosen.push(self.pick(list));
            }
        }
        chosen.join(" ")
    }

    /// A small mask, as a layer on the fire's grid.
    pub(crate) fn any_shape(&mut self) -> doomfire::Layer {
        let cells: Vec<_> = (0..35).map(|n| n == 17 || self.one_in(2)).collect();
        Shape::new(7, &cells).unwrap().into()
    }

    /// Sets what decides the picture that the heats make.
    pub(crate) fn any_look(&mut self, settings: &mut Settings) {
        settings.scale = Some(self.pick(&[1, 1, 2, 3]));
        settings.colors = self.pick(&[36, 36, 5]);
        settings.background = self.pick(&["opaque", "transparent", "soft", "tan"]).parse().unwrap();
        if self.one_in(3) {
            let mut layer = if self.one_in(2) { super::logo() } else { super::text("H") };
            layer.blocky = self.one_in(3);
            (settings.fuel, settings.layers) = (Fuel::Auto, vec![layer]);
            settings.rise =
                self.one_in(3) && settings.frames != Some(1) && settings.reignite_at.is_none();
        }
        if self.one_in(6) {
            (settings.backdrop, settings.background) = (super::backdrop(), Default::default());
        }
    }

    /// Sets everything that decides the heats, favouring the sizes where edges meet.
    pub(crate) fn any_fire(&mut self, settings: &mut Settings) {
        let widest = self.pick(&[4, 20, 140]);
        let tallest = self.pick(&[4, 30, 100]);
        settings.width = Some(self.roll(1..=widest));
        settings.height = Some(self.roll(1..=tallest));
        let frames = self.roll(1..=90);
        settings.frames = Some(frames);
        settings.look = self.pick(&[Look::V0_2, Look::V0_3, Look::V0_3]);
        settings.seed = self.0.next_u64();
        settings.style = self.pick(&[Style::Classic, Style::Psx]);
        let percent = FlameHeight::percent(self.roll(1..=400).into());
        settings.flame_height =
            self.pick(&[FlameHeight::AUTO, FlameHeight::NATIVE, FlameHeight::NATIVE, percent]);
        if self.one_in(4) {
            settings.wind = Wind::new((self.roll(0..=200) as i16 - 100) as i8);
        }
        settings.seamless = self.one_in(3);
        if self.one_in(4) {
            settings.layers = vec![self.any_shape()];
        }
        if self.one_in(3) && settings.width.min(settings.height) >= Some(FEWEST_CELLS) {
            let greys = [0, 0, 90, 255].map(|grey| [grey, grey, grey, 255]);
            let cells: Vec<_> =
                (0..35).map(|n| if n == 24 { 3 } else { self.roll(0..=3) as u8 }).collect();
            let map = Fuel::Map(doomfire::Bitmap::new(7, &greys, &cells).unwrap().into());
            settings.layers.clear();
            settings.fuel = self.pick(&[Fuel::Flame, Fuel::Border, Fuel::Ring, map]);
            settings.flame_height = self.pick(&[FlameHeight::AUTO, FlameHeight::percent(50.0)]);
        }
        settings.stir = self.pick(&[None, None, Some(false)]);
        settings.speed =
            doomfire::Speed::new(self.pick(&[0.3, 1.5, 2.0])).ok().filter(|_| self.one_in(4));
        if self.one_in(3) {
            settings.warmup = self.roll(1..=400).into();
        }
        if self.one_in(3) {
            let [cut, relight] = [(); 2].map(|()| self.roll(0..=frames - 1));
            // An export refuses a fire that never burns.
            settings.extinguish = (cut > 0 || relight > 0).then_some(Extinguish::At(cut));
            settings.reignite_at = (relight > cut).then_some(relight);
            settings.fade = settings.extinguish.and(self.pick(&[None, None, Some(1), Some(25)]));
            let may_dim =
                settings.extinguish.is_some() && settings.reignite_at.is_none() && self.one_in(2);
            settings.cold_at = may_dim.then(|| self.roll(cut..=frames - 1));
        }
    }
}
