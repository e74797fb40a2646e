//! What the engine asks of a logo, a mask or some letters, and what it gets back.

use alloc::string::String;
use core::fmt::{self, Debug, Display};

use super::bitmap::Bitmap;
use crate::engine::base::{MAX_MEGAPIXELS, Size, choices};

/// Something that can be drawn at any size. Readers make these. It holds all that it needs,
/// so drawing reads no file.
pub(crate) trait Draw: Debug + Send + Sync {
    fn draw(&self, brief: Brief) -> Result<Bitmap, DrawError>;

    /// What can be told about it without drawing it.
    fn traits(&self) -> Traits;

    /// The PostScript names of the fonts that stand in for missing fonts or glyphs.
    fn borrowed_fonts(&self) -> &[String] {
        &[]
    }

    /// Its size in its own pixels. Whatever background it keeps adds to [`Traits::own_size`].
    fn own_size(&self, _: Coloring, _: Cutout) -> Option<Size> {
        self.traits().own_size
    }
}

/// What decides how something is laid out, before it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    /// Its size in its own pixels, without any background. `None` for letters and SVG.
    pub own_size: Option<Size>,
    /// Whether it is small, with few colours and hard edges, so that smoothing would spoil it.
    pub is_pixel_art: bool,
    /// Whether it keeps colours of its own even as a stencil, as emoji do.
    pub has_emoji: bool,
    /// Whether it is words from a file, whose font has not been looked for yet.
    pub lacks_font: bool,
    /// Whether it is an animated SVG, which is drawn as a still.
    pub is_frozen: bool,
    /// How long all its poses take, in milliseconds. `None` if it is still.
    pub cycle: Option<u64>,
}

/// How something is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Brief {
    /// The largest that it may be.
    pub room: Size,
    pub grain: Grain,
    pub coloring: Coloring,
    /// The most opaque colours of its own that it may have.
    pub colors: usize,
    pub cutout: Cutout,
}

/// What one pixel of a drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grain {
    /// A pixel of the picture. Edges are smooth.
    Pixels,
    /// A cell of the fire, which is covered or not.
    Cells,
    /// One of its own pixels, as it is. The room is its [own size](Draw::own_size).
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Coloring {
    /// In its own colours, as a logo is.
    Own,
    /// In one ink, as letters and masks are.
    Stencil,
    /// In one ink, which covers its background and leaves the shape itself transparent.
    Inverse,
}

/// How much of a plain background is removed from a picture that has no transparency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cutout {
    /// All round the logo and in the holes of its letters, but not what is drawn on a badge.
    #[default]
    Auto,
    /// Its colour, wherever that is.
    All,
    /// Only what lies round the logo.
    Outside,
    /// None of it.
    None,
}

choices!(Cutout { Auto = "auto", All = "all", Outside = "outside", None = "none" });
choices!(Grain { Pixels = "pixels", Cells = "cells", Own = "own" });
choices!(Coloring { Own = "own", Stencil = "stencil", Inverse = "inverse" });

/// A bitmap, and the brief that it was drawn to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub brief: Brief,
    pub bitmap: Bitmap,
}

/// Why a logo, a mask, a map or some letters could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawError {
    /// It would have too many pixels.
    TooLarge,
    /// Nothing of it shows at this size.
    Blank,
    /// Stored words have to be drawn afresh, and their font is missing.
    FontNeeded {
        /// The font's PostScript name.
        name: String,
    },
    /// Something else went wrong.
    Other {
        /// What that was.
        cause: String,
    },
}

impl Display for DrawError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "it would pass {MAX_MEGAPIXELS} million pixels"),
            Self::Blank => f.write_str("nothing of it shows at this size"),
            Self::FontNeeded { name } => {
                write!(f, "the words are in the font {name:?}, which is not installed")
            }
            Self::Other { cause } => f.write_str(cause),
        }
    }
}

impl core::error::Error for DrawError {}

impl Brief {
    /// The largest size of these proportions that fits its room.
    pub(crate) fn fit(self, proportions: Size) -> Result<Size, DrawError> {
        checked_size(proportions.fitted(self.room), 1)
    }
}

/// The size, if a drawing with this many poses may be that large.
pub(crate) fn checked_size(size: Size, poses: usize) -> Result<Size, DrawError> {
    let is_allowed = size.cells() as u64 * poses as u64 <= MAX_MEGAPIXELS * 1_000_000;
    is_allowed.then_some(size).ok_or(DrawError::TooLarge)
}
