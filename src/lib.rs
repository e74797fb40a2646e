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
//! settings.frames = 60;
//! settings.seamless = true;
//! settings.palette = "blue".parse()?;
//! let recipe = Recipe::new(settings)?;
//!
//! let mut gif = Vec::new();
//! Export::new(&recipe).format(Format::Gif).write(&mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//!
//! // The frame after the last is the first again.
//! assert_eq!(recipe.frames().next(), Some(recipe.frame(60)));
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
//! | `read` | fonts, pictures, palette files and CSS colours |
//! | `write` | every format, the stored recipe and `verify` |
//! | `cli`, the default | the `doomfire` binary |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod engine;
#[cfg(feature = "read")]
mod error;
#[cfg(feature = "read")]
mod read;
#[cfg(feature = "write")]
mod write;

pub use crate::engine::{
    artwork::{Artwork, Backdrop, Picture, Text},
    color::{Background, Color, Palette},
    error::{Naming, ParseError, RecipeError},
    frames::Frames,
    live::LiveFire,
    picture::Frame,
    player::{Player, Steering},
    recipe::{Clips, Recipe},
    settings::{Setting, Settings},
    shape::Shape,
    values::{Extinguish, FlameHeight, Fps, Fuel, FuelState, Plays, Speed, Style, Wind},
};
#[cfg(feature = "write")]
pub use crate::write::{
    Content, Export, ExportError, ExportSetting, Format, Progress, Record, Stage, Summary,
    Verified, Verifier, verify,
};
#[cfg(feature = "read")]
pub use crate::{
    error::{Error, Result},
    read::{Font, MaskPart, PaletteOrder, ReadError, TextError},
};

#[cfg(all(doctest, feature = "write"))]
#[doc = include_str!("../README.md")]
struct Readme;
