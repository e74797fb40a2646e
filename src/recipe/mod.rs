//! Everything that decides the pixels, checked once.

mod resolve;
mod settings;

pub use self::settings::{Extinguish, Fuel, Settings};
use crate::canvas::Canvas;
use crate::fire::{Flames, Schedule};
use crate::palette::ColorTable;

/// Checked [`Settings`]. Making frames from one cannot fail, and always gives the same pixels.
#[derive(Clone, Debug)]
pub struct Recipe {
    settings: Settings,
    pub(crate) canvas: Canvas,
    pub(crate) flames: Flames,
    pub(crate) schedule: Schedule,
    pub(crate) table: ColorTable,
}

impl Recipe {
    /// The settings with their defaults resolved.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Settings for the same fire, to change. A flame height that is the default
    /// is left unset, so that it suits a new style or fuel.
    pub fn to_settings(&self) -> Settings {
        let default = resolve::default_flame_height(&self.settings, self.canvas.grid());
        let flame_height = self.settings.flame_height.filter(|&height| height != default);
        Settings { flame_height, ..self.settings.clone() }
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.canvas.width as u32
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.canvas.height as u32
    }
}
