//! Letters, logos and photos, as readers hand them to the core.

mod backdrop;
mod outline;
mod picture;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;

pub use self::backdrop::Backdrop;
#[cfg(feature = "read")]
pub(crate) use self::backdrop::Photo;
pub use self::picture::Picture;
use super::canvas::GridSize;
use super::error::RecipeError;

/// A stencil's first indices are its ink, from none to full. Any after them are its own colours.
pub(crate) const INK_LEVELS: usize = 8;

/// What a drawing has to suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Brief {
    /// The largest that it may be.
    pub room: GridSize,
    /// Whether its pixels are the fire's cells, each of them covered or not.
    pub is_blocky: bool,
    pub coloring: Coloring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Coloring {
    /// In one ink, as letters and masks are.
    Stencil,
    /// In its own colours, as a logo is.
    Own,
}

/// Something that can be drawn at any size. Readers make these.
pub(crate) trait Draw: Debug + Send + Sync {
    fn draw(&self, brief: Brief) -> Result<Picture, RecipeError>;
}

/// A logo or a mask, to be drawn as large as the picture allows. Cloning is cheap.
///
/// The `read` feature makes them from files. One made from a [`Picture`] is resized without smoothing.
#[derive(Clone, Debug)]
pub struct Artwork {
    pub(crate) source: Arc<dyn Draw>,
    /// A recipe holds this, so that its pixels never depend on how it was drawn.
    pub(crate) drawn: Option<(Brief, Picture)>,
}

impl Artwork {
    pub(crate) fn new(source: impl Draw + 'static) -> Self {
        Self { source: Arc::new(source), drawn: None }
    }

    /// The picture that a recipe has drawn of it.
    pub fn drawn(&self) -> Option<&Picture> {
        self.drawn.as_ref().map(|(_, picture)| picture)
    }

    /// Draws it, unless it has been drawn to this brief already.
    pub(crate) fn draw(&mut self, brief: Brief) -> Result<Picture, RecipeError> {
        let suits = |(drawn_to, picture): &(Brief, Picture)| {
            *drawn_to == brief && picture.size().fits(brief.room)
        };
        let drawn = self.drawn.take().filter(suits).map(|(_, picture)| picture);
        let picture = drawn.map_or_else(|| self.source.draw(brief), Ok)?;
        Ok(self.drawn.insert((brief, picture)).1.clone())
    }
}

impl From<Picture> for Artwork {
    fn from(picture: Picture) -> Self {
        Self::new(picture)
    }
}

impl Draw for Picture {
    fn draw(&self, brief: Brief) -> Result<Picture, RecipeError> {
        let fitted = self.resized(brief.fit(self.size())?);
        Ok(if brief.coloring == Coloring::Stencil {
            Picture::stencil(fitted.size(), &fitted.alphas())
        } else {
            fitted
        })
    }
}

impl Brief {
    /// The largest size of these proportions that it allows.
    pub(crate) fn fit(self, proportions: GridSize) -> Result<GridSize, RecipeError> {
        super::shape::checked(proportions.fitted(self.room))
    }
}

impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        self.drawn == other.drawn
            && (self.drawn.is_some() || Arc::ptr_eq(&self.source, &other.source))
    }
}

impl Eq for Artwork {}

/// Centred lines of text, wrapped and drawn as large as the picture allows.
/// The `read` feature makes them.
#[derive(Clone, Debug)]
pub struct Text {
    pub(crate) words: String,
    pub(crate) font: Option<String>,
    pub(crate) borrowed_fonts: Vec<String>,
    pub(crate) letters: Artwork,
}

impl Text {
    /// What it says.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// The PostScript name of its font, unless that is the built-in one.
    pub fn font_name(&self) -> Option<&str> {
        self.font.as_deref()
    }

    /// The fonts that lent the glyphs that its own lacks, if it was not read from a recipe.
    pub fn borrowed_fonts(&self) -> &[String] {
        &self.borrowed_fonts
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.words, &self.font, &self.letters) == (&other.words, &other.font, &other.letters)
    }
}

impl Eq for Text {}
