//! A painted map of fuel.

use std::path::Path;

use super::input::{self, LIMIT};
use super::rgb::{opaque, rgb};
use super::svg::Svg;
use super::svg::reading::Reading;
use crate::engine::color::{Color, over};
use crate::engine::settings::Fuel;
use crate::read::error::{FileError, ReadError};
use crate::read::file;

impl Fuel {
    /// Reads a file as [`map_from_bytes`](Self::map_from_bytes) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or for any of that function's reasons.
    pub fn open_map(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::map_from_bytes(&bytes))
    }

    /// Reads a painted [map](Self::Map), in any format that [`Artwork`](crate::Artwork) takes.
    ///
    /// # Errors
    ///
    /// If the bytes are in another format, damaged, over a limit or all dark.
    pub fn map_from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let reel = input::whole(bytes, Reading::Full, Svg::longer_side)?.reel;
        let grey = |&pixel| (Color(rgb(over(pixel, opaque([0; 3])))).brightness() / 1000) as u8;
        let indices: Vec<_> = reel.pixels().iter().map(grey).collect();
        if indices.iter().all(|&grey| grey <= 3) {
            return Err(ReadError::unusable("the map is all dark, and only what is bright burns"));
        }
        let greys = (0..=u8::MAX).map(|grey| opaque([grey; 3])).collect();
        Ok(Self::Map(reel.indexed((greys, indices)).into()))
    }
}
