//! A logo or a mask, before it is drawn.

use alloc::string::String;
use alloc::sync::Arc;

use super::bitmap::Bitmap;
use super::draw::{Brief, Coloring, Draw, DrawError, Drawing, Traits};
use super::shape::Shape;

/// A picture to use as a logo or a mask. It is drawn at whatever size its layer gets.
/// Cloning is cheap.
///
/// The `read` feature makes one from a file. One made from a [`Bitmap`] or a [`Shape`] is
/// resized without smoothing.
#[derive(Clone, Debug)]
pub struct Artwork {
    pub(crate) source: Arc<dyn Draw>,
    /// What a file stored of it. That is used as it is, for as long as the brief is the same.
    pub(crate) stored: Option<Drawing>,
}

impl Artwork {
    pub(crate) fn new(source: impl Draw + 'static) -> Self {
        Self { source: Arc::new(source), stored: None }
    }

    /// The fonts that stand in for those that an SVG's text asks for, by their PostScript names.
    pub fn borrowed_fonts(&self) -> &[String] {
        self.source.borrowed_fonts()
    }

    /// Whether it is an animated SVG. That is drawn as a still, where its animations come to rest.
    pub fn is_frozen(&self) -> bool {
        self.source.traits().is_frozen
    }

    pub(crate) fn draw(&self, brief: Brief) -> Result<Drawing, DrawError> {
        let suits =
            |stored: &&Drawing| stored.brief == brief && stored.bitmap.size().fits(brief.room);
        match self.stored.as_ref().filter(suits) {
            Some(stored) => Ok(stored.clone()),
            None => Ok(Drawing { brief, bitmap: self.source.draw(brief)? }),
        }
    }
}

impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        self.stored == other.stored
            && (self.stored.is_some() || Arc::ptr_eq(&self.source, &other.source))
    }
}

impl Eq for Artwork {}

impl From<Bitmap> for Artwork {
    fn from(bitmap: Bitmap) -> Self {
        Self::new(bitmap)
    }
}

impl Draw for Bitmap {
    fn draw(&self, brief: Brief) -> Result<Self, DrawError> {
        let size = super::draw::checked_size(self.size().fitted(brief.room), self.pose_count())?;
        let fitted = self.resized(size);
        let coverage = |invert: u8| fitted.pixels().map(move |color| color[3] ^ invert);
        Ok(match brief.coloring {
            Coloring::Own => fitted,
            Coloring::Stencil => Self::stencil(size, coverage(0)).timed_as(self),
            Coloring::Inverse => Self::stencil(size, coverage(u8::MAX)).timed_as(self),
        })
    }

    fn traits(&self) -> Traits {
        Traits { own_size: Some(self.size()), cycle: self.cycle(), ..Traits::default() }
    }
}

impl From<Shape> for Artwork {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Draw for Shape {
    fn draw(&self, brief: Brief) -> Result<Bitmap, DrawError> {
        let size = brief.fit(self.size())?;
        Bitmap::stencil(size, self.resized(size).coverage()).draw(Brief { room: size, ..brief })
    }

    fn traits(&self) -> Traits {
        Traits { own_size: Some(self.size()), ..Traits::default() }
    }
}
