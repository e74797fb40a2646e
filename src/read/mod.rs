//! Users' files and words, as plain pixels and colours for the engine.

#![cfg_attr(not(feature = "write"), expect(dead_code, reason = "stored recipes use some of it"))]

mod error;
pub(crate) mod file;
mod palette;
mod picture;
mod text;

pub use self::error::{FileError, ReadError};
pub use self::palette::PaletteOrder;
pub use self::picture::MaskPart;
#[cfg(feature = "write")]
pub(crate) use self::picture::{disposal::Disposal, raster};
pub use self::text::{Font, TextError};
