//! Checking settings and filling in their defaults, once, before anything large is allocated.

use core::ops::RangeInclusive;

use super::{Recipe, defaults, scene};
use crate::engine::canvas::{Canvas, MAX_SIDE};
use crate::engine::color::HEATS;
use crate::engine::error::RecipeError;
use crate::engine::fire::{self, Flames};
use crate::engine::plan::Plan;
use crate::engine::settings::{Setting, Settings};
use crate::engine::timeline::Timeline;
use crate::engine::values::Extinguish;

const MAX_FRAMES: u32 = 100_000;
pub(crate) const MAX_GIGAPIXELS: u64 = 50;

impl Recipe {
    /// Checks the settings and resolves their defaults.
    pub fn new(asked: Settings) -> Result<Self, RecipeError> {
        let mut settings = asked.clone();
        let canvas = canvas(&settings)?;
        settings.width = Some(canvas.width as u32);
        settings.height = Some(canvas.height as u32);
        check_length(&settings, canvas)?;
        within(Setting::Colors, settings.colors, 2..=HEATS as u32)?;

        let timeline = timeline(&settings)?;
        settings.extinguish = timeline.cut.map(Extinguish::At);

        let height = settings.flame_height.unwrap_or_else(|| defaults::flame_height(&settings));
        settings.flame_height = Some(height);
        let rows = height.rows(canvas, fire::native_flame_rows(settings.style));
        let (painter, shape) = scene::arrange(&mut settings, canvas, rows)?;

        let flames = Flames { style: settings.style, rows, wind: settings.wind, shape };
        let plan = Plan { seed: settings.seed, flames, timeline, painter };
        Ok(Self { asked, settings, plan })
    }
}

fn within(setting: Setting, value: u32, range: RangeInclusive<u32>) -> Result<u32, RecipeError> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(RecipeError::OutOfRange { setting, value, range }),
    }
}

fn canvas(settings: &Settings) -> Result<Canvas, RecipeError> {
    let scale = within(Setting::Scale, settings.scale, 1..=MAX_SIDE)?;
    let side = |side, pixels: Option<u32>, cells: u32| match pixels {
        Some(pixels) => within(side, pixels, 1..=MAX_SIDE),
        None if cells * scale <= MAX_SIDE => Ok(cells * scale),
        None => Err(RecipeError::ScaleTooLarge { side, cells, scale }),
    };
    Ok(Canvas {
        width: side(Setting::Width, settings.width, defaults::COLUMNS)? as usize,
        height: side(Setting::Height, settings.height, defaults::ROWS)? as usize,
        scale: scale as usize,
    })
}

fn check_length(settings: &Settings, canvas: Canvas) -> Result<(), RecipeError> {
    let frames = within(Setting::Frames, settings.frames, 1..=MAX_FRAMES)?;
    let most_frames = MAX_GIGAPIXELS * 1_000_000_000 / canvas.pixels() as u64;
    if u64::from(frames) > most_frames {
        let (width, height) = (canvas.width as u32, canvas.height as u32);
        return Err(RecipeError::TooManyPixels { frames, width, height, most_frames });
    }
    Ok(())
}

fn timeline(settings: &Settings) -> Result<Timeline, RecipeError> {
    let cut = settings.extinguish.map(|when| when.frame(settings.frames));
    let (relight, last) = (settings.reignite_at, settings.frames - 1);
    match (cut, relight) {
        (None, Some(_)) => {
            Err(RecipeError::Needs { setting: Setting::ReigniteAt, other: Setting::Extinguish })
        }
        (Some(cut), Some(relight)) if relight <= cut => {
            Err(RecipeError::RelitBeforeCut { cut, relight })
        }
        (Some(frame), _) if frame > last => {
            Err(RecipeError::AfterLastFrame { setting: Setting::Extinguish, frame, last })
        }
        (_, Some(frame)) if frame > last => {
            Err(RecipeError::AfterLastFrame { setting: Setting::ReigniteAt, frame, last })
        }
        _ => {
            let period = settings.seamless.then_some(settings.frames);
            Ok(Timeline { warmup: settings.warmup, cut, relight, period })
        }
    }
}
