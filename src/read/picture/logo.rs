//! A logo or a mask, from its file to a drawing.

use std::path::Path;
use std::sync::Arc;

use super::cutout::{self, MaskPart, Medium};
use super::decode::decode;
use super::input::{LIMIT, MOST_SVG_SIDE};
use super::memo::Memo;
use super::pixel_art::is_pixel_art;
use super::reel::Reel;
use super::svg::Svg;
use super::svg::reading::Reading;
use super::{quantise, resize, stencil};
use crate::engine::art::{
    Artwork, Bitmap, Brief, Coloring, Cutout, Draw, DrawError, Grain, Shape, Traits, checked_size,
};
use crate::engine::base::Size;
use crate::read::error::{FileError, ReadError};
use crate::read::file;

/// An SVG is never rendered with fewer pixels than this on its longer side.
const LEAST_SVG_SIDE: usize = 512;

/// The last few drawings of a logo.
pub(super) type Drawings = Memo<Brief, Result<Bitmap, DrawError>, 4>;

impl Artwork {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or for any of that function's reasons.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::from_bytes(&bytes))
    }

    /// Reads a PNG, JPEG, GIF, WebP, BMP, TIFF, ICO or SVG picture, which may be animated. Any
    /// plain background is left out when it is drawn.
    ///
    /// # Errors
    ///
    /// If the bytes are in another format, damaged, over a limit or blank.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Logo::read(bytes).map(Self::new)
    }
}

impl Shape {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or for any of that function's reasons.
    pub fn open(path: impl AsRef<Path>, part: MaskPart) -> Result<Self, FileError> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::from_bytes(&bytes, part))
    }

    /// Reads what [`Artwork::from_bytes`] does, as a still mask on the fire's grid.
    ///
    /// # Errors
    ///
    /// As that function does.
    pub fn from_bytes(bytes: &[u8], part: MaskPart) -> Result<Self, ReadError> {
        let cut = Logo::read(bytes)?.cut(LEAST_SVG_SIDE, part, Cutout::All);
        let shape = cut.and_then(|cut| stencil::shape(&stencil::coverage(&cut, part)?));
        shape.ok_or_else(ReadError::blank)
    }
}

#[derive(Debug)]
struct Logo {
    source: Original,
    traits: Traits,
    /// By the arguments of [`Logo::cut`].
    cuts: Memo<(usize, MaskPart, Cutout), Option<Arc<Reel>>, 2>,
    drawings: Drawings,
}

#[derive(Debug)]
enum Original {
    Pixels(Reel, Medium),
    Vector(Box<Svg>),
}

impl Logo {
    fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        LIMIT.check(bytes)?;
        let source = match Svg::read(bytes, Reading::Full)? {
            Some(svg) => Original::Vector(svg.into()),
            None => {
                let reel = decode(bytes, cutout::LARGEST.cells())?.reel;
                let medium = if is_pixel_art(&reel) { Medium::PixelArt } else { Medium::Raster };
                Original::Pixels(reel, medium)
            }
        };
        let (cuts, drawings) = Default::default();
        let mut logo = Self { source, traits: Traits::default(), cuts, drawings };
        let cut = logo.cut(LEAST_SVG_SIDE / 4, MaskPart::Logo, Cutout::Auto);
        let cut = cut.ok_or_else(ReadError::blank)?;
        logo.traits = match &logo.source {
            Original::Pixels(_, medium) => Traits {
                own_size: Some(cut.size()),
                is_pixel_art: *medium == Medium::PixelArt,
                cycle: cut.delays.iter().copied().map(u64::from).reduce(|a, b| a + b),
                ..Traits::default()
            },
            Original::Vector(svg) => Traits { is_frozen: svg.is_animated, ..Traits::default() },
        };
        Ok(logo)
    }

    /// Its pixels without their background. `svg_side` is the longer side to render an SVG at.
    fn cut(&self, svg_side: usize, part: MaskPart, cutout: Cutout) -> Option<Arc<Reel>> {
        let cut = |reel: &Reel, medium| cutout::cut_out(reel, medium, part, cutout).map(Arc::new);
        match &self.source {
            Original::Pixels(reel, medium) => {
                self.cuts.get_or((0, part, cutout), || cut(reel, *medium))
            }
            Original::Vector(svg) => self.cuts.get_or((svg_side, part, cutout), || {
                cut(&svg.render_content(svg_side)?.into(), Medium::Vector)
            }),
        }
    }

    fn draw_afresh(&self, brief: Brief) -> Result<Bitmap, DrawError> {
        // Twice the size leaves cropping and resizing enough to work with.
        let svg_side = match &self.source {
            Original::Vector(svg) => {
                let size = svg.proportions().fitted(brief.room);
                (2 * size.columns.max(size.rows)).clamp(LEAST_SVG_SIDE, MOST_SVG_SIDE)
            }
            Original::Pixels(..) => 0,
        };
        let (part, cutout) = cut_for(brief.coloring, brief.cutout);
        let cut = self.cut(svg_side, part, cutout).ok_or(DrawError::Blank)?;
        if brief.coloring == Coloring::Own {
            return in_color(&cut, brief, self.traits.is_pixel_art);
        }
        let coverage = if brief.grain == Grain::Own {
            stencil::own_coverage(&cut, part)
        } else {
            stencil::coverage(&cut, part).ok_or(DrawError::Blank)?
        };
        stencil::draw(&coverage, brief)
    }
}

impl Draw for Logo {
    fn draw(&self, brief: Brief) -> Result<Bitmap, DrawError> {
        self.drawings.get_or(brief, || self.draw_afresh(brief))
    }

    fn traits(&self) -> Traits {
        self.traits
    }

    fn borrowed_fonts(&self) -> &[String] {
        if let Original::Vector(svg) = &self.source { svg.borrowed_fonts() } else { &[] }
    }

    fn own_size(&self, coloring: Coloring, cutout: Cutout) -> Option<Size> {
        let (part, cutout) = cut_for(coloring, cutout);
        self.traits.own_size.and_then(|_| Some(self.cut(0, part, cutout)?.size()))
    }
}

fn cut_for(coloring: Coloring, cutout: Cutout) -> (MaskPart, Cutout) {
    let part = if coloring == Coloring::Inverse { MaskPart::Background } else { MaskPart::Logo };
    // One ink can show what is drawn on a badge only as a hole.
    let is_all = coloring != Coloring::Own && cutout == Cutout::Auto;
    (part, if is_all { Cutout::All } else { cutout })
}

/// Draws a logo that has been cut out, in its own colours.
pub(super) fn in_color(cut: &Reel, brief: Brief, is_pixel_art: bool) -> Result<Bitmap, DrawError> {
    if brief.grain == Grain::Own {
        return Ok(cut.indexed(quantise::hard_edged(cut.pixels(), brief.colors)));
    }
    let size = checked_size(cut.size().fitted(brief.room), cut.pose_count())?;
    let is_blocky = brief.grain == Grain::Cells;
    let resize = if is_blocky || is_pixel_art { resize::blocky } else { resize::smooth };
    let mut fitted = resize(cut, size);
    if is_blocky {
        fitted.strip.pixels_mut().for_each(|pixel| pixel[3] = if pixel[3] > 127 { 255 } else { 0 });
    }
    Ok(fitted.indexed(quantise::cutout(&fitted.strip, brief.colors)))
}
