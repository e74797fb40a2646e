//! The values that settings take from other settings, when they are left open.

use crate::engine::canvas::{GridSize, MAX_SIDE};
use crate::engine::settings::Settings;
use crate::engine::values::{Extinguish, FlameHeight, Fuel, Style, rounded};

/// A plain fire's cells.
pub(super) const GRID: GridSize = GridSize { columns: 160, rows: 84 };
const PLAYSTATION_ROWS: u32 = 128;

/// The pixels that a logo or a title needs, and the most that a photo takes.
const TITLE: GridSize = GridSize { columns: 480, rows: 270 };
const PHOTO: GridSize = GridSize { columns: 640, rows: 480 };

/// Flames look like fur in a picture taller than this, which so gets about that many rows of cells.
const TALLEST_AT_SCALE_1: u32 = 240;
const ROWS_WHEN_SCALED: u32 = 180;

/// In a title screen, the percentages of the frames at which the fuel starts to cool, and that it takes.
const TITLE_CUT: u32 = 38;
const TITLE_FADE: u32 = 32;

/// The width and height in pixels, where a picture in the fire decides those that are left open.
pub(super) fn size(settings: &Settings) -> (Option<u32>, Option<u32>) {
    let photo = settings.backdrop.as_ref().and_then(|backdrop| backdrop.photo.as_ref());
    let is_title = settings.rise || matches!(settings.fuel, Fuel::Logo(_));
    let (proportions, whole) = match photo.map(|photo| photo.size()) {
        Some(size) => (size, if size.fits(PHOTO) { size } else { size.fitted(PHOTO) }),
        None if is_title => (TITLE, TITLE),
        None => return (settings.width, settings.height),
    };
    let GridSize { columns, rows } = proportions;
    let other = |given: u32, to: usize, from: usize| {
        Some(rounded(given.min(MAX_SIDE) as usize * to, from).clamp(1, MAX_SIDE as usize) as u32)
    };
    match (settings.width, settings.height) {
        (None, None) => (Some(whole.columns as u32), Some(whole.rows as u32)),
        (Some(width), None) => (Some(width), other(width, rows, columns)),
        (None, Some(height)) => (other(height, columns, rows), Some(height)),
        both => both,
    }
}

pub(super) fn scale(settings: &Settings) -> u32 {
    let tall = settings.height.filter(|&height| height > TALLEST_AT_SCALE_1);
    tall.map_or(1, |height| height.min(MAX_SIDE).div_ceil(ROWS_WHEN_SCALED))
}

/// The size and scale must be resolved.
pub(super) fn flame_height(settings: &Settings) -> FlameHeight {
    let rows = settings.height.unwrap_or(0).div_ceil(settings.scale.unwrap_or(1).max(1));
    let percent = match settings.style {
        _ if settings.rise => 50.0,
        _ if settings.fuel.is_subject() && settings.backdrop.is_some() => 20.0,
        _ if settings.fuel.is_subject() => 28.0,
        _ if settings.backdrop.is_some() => 30.0,
        // These two give each rule's native height on its own grid.
        Style::Classic => 62.0,
        Style::Psx if rows == PLAYSTATION_ROWS => 64.0,
        Style::Psx => 72.0,
    };
    FlameHeight::percent(percent).expect("the defaults are in range")
}

pub(super) fn extinguish(settings: &Settings) -> Option<Extinguish> {
    settings.rise.then(|| Extinguish::At(percent_of(settings.frames, TITLE_CUT).max(1)))
}

pub(super) fn fade(settings: &Settings) -> Option<u32> {
    settings.rise.then(|| percent_of(settings.frames, TITLE_FADE))
}

pub(super) fn percent_of(frames: u32, percent: u32) -> u32 {
    (u64::from(frames) * u64::from(percent) / 100) as u32
}

/// Resolved settings, with each one left open that would then take the value that it has.
pub(super) fn reopened(resolved: &Settings) -> Settings {
    let mut open = resolved.clone();
    open.scale.take_if(|own| *own == scale(resolved));
    open.flame_height.take_if(|own| *own == flame_height(resolved));
    open.fade.take_if(|own| Some(*own) == fade(resolved));
    open.extinguish.take_if(|own| Some(*own) == extinguish(resolved));
    if open.extinguish == Some(Extinguish::At(Extinguish::Midway.frame(open.frames))) {
        open.extinguish = Some(Extinguish::Midway);
    }
    open
}
