//! The values that settings take from other settings, when they are left open.

use crate::engine::settings::Settings;
use crate::engine::values::{Extinguish, FlameHeight, Fuel, Style};

pub(super) const COLUMNS: u32 = 160;
pub(super) const ROWS: u32 = 84;
const PLAYSTATION_ROWS: u32 = 128;

/// The size must be resolved.
pub(super) fn flame_height(settings: &Settings) -> FlameHeight {
    let rows = settings.height.unwrap_or(0).div_ceil(settings.scale.max(1));
    let percent = match (&settings.fuel, settings.style) {
        // These two give each rule's native height on its own grid.
        (Fuel::Floor, Style::Classic) => 62.0,
        (Fuel::Floor, Style::Psx) if rows == PLAYSTATION_ROWS => 64.0,
        (Fuel::Floor, Style::Psx) => 72.0,
        _ => 28.0,
    };
    FlameHeight::percent(percent).expect("the defaults are in range")
}

/// Resolved settings, with each one left open that would then take the value that it has.
pub(super) fn reopened(resolved: &Settings) -> Settings {
    let mut open = resolved.clone();
    open.flame_height.take_if(|height| *height == flame_height(resolved));
    if open.extinguish == Some(Extinguish::At(Extinguish::Midway.frame(open.frames))) {
        open.extinguish = Some(Extinguish::Midway);
    }
    open
}
