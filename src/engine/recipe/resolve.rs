//! Checking settings and filling in their defaults, once, before anything large is allocated.

use core::ops::RangeInclusive;

use super::{Recipe, defaults, scene};
use crate::engine::canvas::{Canvas, MAX_SIDE};
use crate::engine::color::{Background, HEATS};
use crate::engine::error::RecipeError;
use crate::engine::fire::{self, Flames};
use crate::engine::plan::Plan;
use crate::engine::settings::{Setting, Settings};
use crate::engine::timeline::Timeline;
use crate::engine::values::Extinguish;

const MAX_FRAMES: u32 = 100_000;
pub(crate) const MAX_GIGAPIXELS: u64 = 50;

/// The percentages of the frames at which a title starts to climb, and arrives.
const TITLE_CLIMB: [u32; 2] = [12, 48];

impl Recipe {
    /// Checks the settings and resolves their defaults.
    pub fn new(asked: Settings) -> Result<Self, RecipeError> {
        let mut settings = asked.clone();
        check_company(&settings)?;
        (settings.width, settings.height) = defaults::size(&settings);
        let canvas = canvas(&settings)?;
        settings.scale = Some(canvas.scale as u32);
        settings.width = Some(canvas.width as u32);
        settings.height = Some(canvas.height as u32);
        check_length(&settings, canvas)?;
        within(Setting::Colors, settings.colors, 2..=HEATS as u32)?;

        settings.extinguish = settings.extinguish.or_else(|| defaults::extinguish(&settings));
        settings.fade = settings.fade.or_else(|| defaults::fade(&settings));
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

/// Refuses settings that do not go together.
fn check_company(settings: &Settings) -> Result<(), RecipeError> {
    if settings.rise && !settings.fuel.is_subject() {
        return Err(RecipeError::NeedsSubject { setting: Setting::Rise });
    }
    if settings.backdrop.is_some() && settings.background != Background::Opaque {
        return Err(RecipeError::Clashes {
            setting: Setting::Backdrop,
            other: Setting::Background,
        });
    }
    Ok(())
}

fn within(setting: Setting, value: u32, range: RangeInclusive<u32>) -> Result<u32, RecipeError> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(RecipeError::OutOfRange { setting, value, range }),
    }
}

fn canvas(settings: &Settings) -> Result<Canvas, RecipeError> {
    let scale = settings.scale.unwrap_or_else(|| defaults::scale(settings));
    within(Setting::Scale, scale, 1..=MAX_SIDE)?;
    let side = |side, pixels: Option<u32>, cells: u32| match pixels {
        Some(pixels) => within(side, pixels, 1..=MAX_SIDE),
        None if cells * scale <= MAX_SIDE => Ok(cells * scale),
        None => Err(RecipeError::ScaleTooLarge { side, cells, scale }),
    };
    Ok(Canvas {
        width: side(Setting::Width, settings.width, defaults::GRID.columns as u32)? as usize,
        height: side(Setting::Height, settings.height, defaults::GRID.rows as u32)? as usize,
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
    let fade = within(Setting::Fade, settings.fade.unwrap_or(0), 0..=MAX_FRAMES)?;
    match (cut, relight) {
        (None, None) if fade > 0 => {
            Err(RecipeError::Needs { setting: Setting::Fade, other: Setting::Extinguish })
        }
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
            let [start, end] =
                TITLE_CLIMB.map(|percent| defaults::percent_of(settings.frames, percent));
            let climb =
                settings.rise.then_some(start as usize..(end as usize).max(start as usize + 1));
            Ok(Timeline { warmup: settings.warmup, cut, fade, relight, period, climb })
        }
    }
}
