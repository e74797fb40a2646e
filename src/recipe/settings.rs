//! What a caller asks for, before it is checked.

use crate::palette::{Background, HEATS, Palette};
use crate::shape::{Shape, Text};
use crate::values::{FlameHeight, Fps, Plays, Style, Wind};

/// Everything that decides a fire. Start from the default, change some fields,
/// and pass it to [`Recipe::new`](crate::Recipe::new).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Output pixels across; by default 160 cells.
    pub width: Option<u32>,
    /// Output pixels down; by default 84 cells.
    pub height: Option<u32>,
    /// Pixels on a cell's side.
    pub scale: u32,
    /// How many frames, one tick each.
    pub frames: u32,
    /// The frame rate.
    pub fps: Fps,
    /// How many times the animation plays.
    pub plays: Plays,
    /// Picks the noise.
    pub seed: u64,
    /// Ticks to run before frame 0.
    pub warmup: u64,
    /// How heat spreads.
    pub style: Style,
    /// How tall the flames are; by default a share of the picture that suits the style and fuel.
    pub flame_height: Option<FlameHeight>,
    /// How the flames lean; by default as the style does, or upright over a shape.
    pub wind: Option<Wind>,
    /// What burns.
    pub fuel: Fuel,
    /// When to cut the fuel.
    pub extinguish: Option<Extinguish>,
    /// The frame at which to light the fuel again.
    pub reignite_at: Option<u32>,
    /// Make the frames an exact cycle.
    pub seamless: bool,
    /// The colour of each heat.
    pub palette: Palette,
    /// Merge neighbouring heats into this many colours, from 2 to all 36.
    pub colors: u32,
    /// What lies behind the flames.
    pub background: Background,
    /// Store whole frames instead of what changed, for simple decoders.
    pub full_frames: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: None,
            height: None,
            scale: 1,
            frames: 150,
            fps: Fps::default(),
            plays: Plays::default(),
            seed: 0,
            warmup: 0,
            style: Style::default(),
            flame_height: None,
            wind: None,
            fuel: Fuel::default(),
            extinguish: None,
            reignite_at: None,
            seamless: false,
            palette: Palette::default(),
            colors: HEATS as u32,
            background: Background::default(),
            full_frames: false,
        }
    }
}

/// What burns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Fuel {
    /// The bottom row.
    #[default]
    Floor,
    /// Letters.
    Text(Text),
    /// A logo or any other shape.
    Shape(Shape),
}

/// When the fuel is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extinguish {
    /// At half the frames, rounded down.
    Midway,
    /// At this frame.
    At(u32),
}

impl Extinguish {
    /// The first frame without fuel, in an animation of this many `frames`.
    pub fn frame(self, frames: u32) -> u32 {
        match self {
            Self::Midway => frames / 2,
            Self::At(frame) => frame,
        }
    }
}
