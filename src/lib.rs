//! The PlayStation Doom fire, exactly reproducible, as files or live.
//!
//! `Settings` become a checked `Recipe`, which gives `Frames`, or a `LiveFire` to step
//! yourself. An `Export` encodes the frames and embeds the recipe. `Record::open` reads that
//! back, and `verify` checks a file against it.
//!
//! ```
//! use doomfire::{Export, Format, Recipe, Settings};
//!
//! let mut settings = Settings::default();
//! settings.width = Some(320);
//! settings.frames = Some(60);
//! settings.seamless = true;
//! settings.palette = Some("blue".parse()?);
//! let recipe = Recipe::new(settings)?;
//!
//! let mut gif = Vec::new();
//! Export::new(&recipe).format(Format::Gif).write(&mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//!
//! // Burning on for a whole lap gives the first frame again.
//! assert_eq!(recipe.frames_from(0).nth(60), Some(recipe.frame(0)));
//! assert_eq!(recipe.frame(0).to_rgba().len(), 320 * 84 * 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each feature includes those above it here.
//!
//! | feature | adds |
//! |---|---|
//! | none | the core, which is `no_std` with `alloc`: settings, recipes, frames and live fire |
//! | `std` | the best vectors that the processor has, chosen at run time |
//! | `read` | fonts, pictures and palette files |
//! | `write` | every format, the stored recipe, `verify` and the studio's exchange |
//! | `cli`, the default | the `doomfire` binary |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod engine;

pub use crate::engine::art::{Artwork, Backdrop, Bitmap, Cutout, DrawError, Map, Shape, Text};
pub use crate::engine::base::{Naming, ParseError};
pub use crate::engine::color::{Background, Color, Palette};
pub use crate::engine::paint::Frame;
pub use crate::engine::plan::Clips;
pub use crate::engine::play::frames::Frames;
pub use crate::engine::play::live::{FuelState, LiveFire};
#[doc(hidden)]
pub use crate::engine::play::player::{Player, Steering};
pub use crate::engine::recipe::Recipe;
pub use crate::engine::settings::{
    Fuel, Group, Layer, Prominence, RecipeError, Resolved, Setting, SettingInfo, SettingKind,
    Settings, Source,
};
pub use crate::engine::values::{
    Align, Anchor, Destination, Extinguish, FlameHeight, Fps, LayerSize, Length, Look, Outline,
    Plays, Speed, Style, Wind, Window,
};

cfg_select! {
    feature = "read" => {
        mod changes;
        mod error;
        mod parallel;
        mod read;

        pub use crate::changes::{Change, Disk, Files};
        pub use crate::error::{Error, Result};
        pub use crate::read::{FileError, Font, MaskPart, PaletteOrder, ReadError, TextError};
    }
    _ => {}
}

cfg_select! {
    feature = "write" => {
        #[doc(hidden)]
        pub mod command;
        mod compress;
        mod export;
        mod formats;
        mod output;
        mod record;
        pub mod studio;
        mod verify;

        pub use crate::error::{ExportError, ExportSetting};
        pub use crate::export::{Export, Output, Progress, Stage, Summary};
        pub use crate::formats::Format;
        pub use crate::formats::player::ELEMENT_TYPES;
        pub use crate::record::{Content, Record};
        pub use crate::verify::{Verified, Verifier, verify};
    }
    _ => {}
}

#[cfg(all(doctest, feature = "write"))]
#[doc = include_str!("../README.md")]
struct Readme;
