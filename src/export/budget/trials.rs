//! Making lighter versions of a job, and measuring their files.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, ErrorKind, Write};

use crate::engine::base::MAX_COLORS;
use crate::engine::recipe::Recipe;
use crate::engine::scene::{MOST_FIGURE_COLORS, Scene};
use crate::engine::settings::Settings;
use crate::engine::values::Look;
use crate::error::Result;
use crate::export::job::Job;
use crate::export::{Stage, write_error};

/// As cells grow, a photo's or a logo's colours fall with their number, as far as this.
const FEWEST_PICTURE_COLORS: u64 = 16;

/// What a budget may change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Choice {
    pub frames: u32,
    pub scale: u32,
    /// The quality of a lossy video, or else the number of the fire's colours.
    pub detail: u32,
}

impl Choice {
    pub(super) fn of(job: &Job) -> Self {
        let resolved = job.recipe.resolved();
        let detail = job.quality_scale().map_or(resolved.colors, |scale| scale.usual);
        Self { frames: resolved.frames, scale: resolved.scale, detail }
    }
}

pub(super) struct Trials<'j, 'a> {
    job: &'j Job<'a>,
    budget: u64,
    /// The scene at the latest scale. Only a new scale needs its layers drawn again.
    scene: Scene,
    measured: HashMap<Choice, u64>,
}

impl<'j, 'a> Trials<'j, 'a> {
    pub(super) fn new(job: &'j Job<'a>, budget: u64) -> Self {
        Self { job, budget, scene: job.recipe.scene.clone(), measured: HashMap::new() }
    }

    pub(super) fn fits(&mut self, choice: Choice) -> Result<bool> {
        Ok(self.bytes(choice)? <= self.budget)
    }

    /// The size of its file, which is only an estimate if it is over the budget.
    pub(super) fn bytes(&mut self, choice: Choice) -> Result<u64> {
        if let Some(&bytes) = self.measured.get(&choice) {
            return Ok(bytes);
        }
        // A choice that cannot be made, such as cells too large for a layer, does not fit.
        let bytes = self.job(choice).map_or(Ok(u64::MAX), |job| measure(&job, self.budget))?;
        self.measured.insert(choice, bytes);
        Ok(bytes)
    }

    pub(super) fn exact_bytes(&mut self, choice: Choice) -> Result<u64> {
        measure(&self.job(choice)?, u64::MAX)
    }

    pub(super) fn job(&mut self, choice: Choice) -> Result<Job<'a>> {
        if choice == Choice::of(self.job) {
            return Ok(self.job.clone());
        }
        if choice.scale != self.scene.resolved.scale {
            self.scene = self.scene_at(choice.scale)?;
        }
        let (mut scene, mut quality) = (self.scene.clone(), None);
        scene.resolved.frames = choice.frames;
        match self.job.quality_scale() {
            Some(scale) => quality = Some(choice.detail).filter(|&detail| detail < scale.usual),
            None => scene.resolved.colors = choice.detail,
        }
        let recipe = Recipe::from_scene(self.job.recipe.settings().clone(), scene)?;
        Ok(Job { quality, ..self.job.with_recipe(recipe)? })
    }

    fn scene_at(&self, scale: u32) -> Result<Scene> {
        let (recipe, own) = (&self.job.recipe, self.job.recipe.resolved());
        if scale == own.scale {
            return Ok(recipe.scene.clone());
        }
        // A default size would grow with the cells.
        let (width, height) = (Some(own.width), Some(own.height));
        let mut settings =
            Settings { width, height, scale: Some(scale), ..recipe.settings().clone() };
        let fewer = |colors: usize| {
            let share = colors as u64 * u64::from(own.scale).pow(2) / u64::from(scale).pow(2);
            share.max(FEWEST_PICTURE_COLORS) as usize
        };
        if settings.backdrop.is_some() {
            let most = own.photo_colors.map_or(MAX_COLORS, |colors| colors as usize);
            settings.photo_colors.get_or_insert(fewer(most) as u32);
        }
        // On an opaque picture a logo is stored only once, so its colours cost little.
        let is_stored_in_each_frame = recipe.plan.painter.colors[0][3] == 0;
        let logo_colors = match is_stored_in_each_frame && own.look > Look::V0_2 {
            true => fewer(MOST_FIGURE_COLORS),
            false => MOST_FIGURE_COLORS,
        };
        settings.find_fonts();
        Ok(Scene::resolve_within(&settings, logo_colors)?)
    }
}

/// Counts a job's bytes without keeping them. Past the `limit` it stops, and estimates the rest
/// from the frames that are done.
fn measure(job: &Job, limit: u64) -> Result<u64> {
    let (bytes, done, frames) = (Cell::new(0), Cell::new(0), job.frame_count() as usize);
    // WebP and video are written when every frame is done, and stopping would then save nothing.
    let should_stop = || bytes.get() > limit && done.get() < frames;
    let meter = Meter { bytes: &bytes, should_stop: &should_stop };
    match job.write_counting_frames(meter, Stage::Measuring, &done) {
        Ok(_) => Ok(bytes.get()),
        Err(_) if should_stop() => Ok(bytes.get() * frames as u64 / (done.get() as u64 + 1)),
        Err(error) => Err(write_error(error)),
    }
}

/// Counts what is written, and fails once it should stop.
struct Meter<'a> {
    bytes: &'a Cell<u64>,
    should_stop: &'a dyn Fn() -> bool,
}

impl Write for Meter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.update(|so_far| so_far + bytes.len() as u64);
        (!(self.should_stop)()).ok_or(ErrorKind::FileTooLarge)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
