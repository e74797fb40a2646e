//! The PlayStation Doom fire, rendered offline and exactly reproducible.
//!
//! [`Settings`] become a checked [`Recipe`], which gives [`Frames`]. An
//! [`Export`] encodes those as GIF, APNG, PNGs or a sprite sheet, and embeds the
//! recipe. [`Record::open`] reads that back, and [`verify`] checks a file against it.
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
//! The default `cli` feature builds the `doomfire` binary. Turn it off to use
//! the library without the command line's dependencies.

mod canvas;
mod encode;
mod error;
mod export;
mod fire;
mod frame;
mod frames;
mod input;
mod inspect;
mod output;
mod palette;
mod recipe;
mod record;
mod shape;
mod values;

pub use crate::error::{Error, ParseError, Result, Setting};
pub use crate::export::{Export, Format, Summary};
pub use crate::frame::Frame;
pub use crate::frames::Frames;
pub use crate::inspect::verify;
pub use crate::output::abandon_unfinished_outputs;
pub use crate::palette::{Background, Color, Palette, PaletteOrder};
pub use crate::recipe::{Extinguish, Fuel, Recipe, Settings};
pub use crate::record::{Content, Record};
pub use crate::shape::{Font, MaskPart, Shape, Text};
pub use crate::values::{FlameHeight, Fps, FuelState, Plays, Style, Wind};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
