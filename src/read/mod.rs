//! Users' files and words, as plain pixels and colours for the core.

mod color;
mod error;
pub(crate) mod file;
mod mask;
mod palette;
pub(crate) mod raster;
mod text;

pub use self::error::ReadError;
pub(crate) use self::error::excerpt;
pub use self::mask::MaskPart;
pub use self::palette::PaletteOrder;
pub use self::text::{Font, TextError};
