//! Logos, masks and photos.

mod cutout;
mod ground;
mod photo;
pub(super) mod quantise;
pub(crate) mod raster;
mod stencil;
pub(super) mod svg;

use std::borrow::Cow;
use std::path::Path;

use image::{GrayImage, RgbaImage};

use self::svg::Svg;
use super::ReadError;
use super::file::{self, Megabytes};
use crate::engine::artwork::{Artwork, Brief, Coloring, Draw, Picture};
use crate::engine::color::{Color, over};
use crate::engine::error::RecipeError;
use crate::engine::shape::{MAX_MEGAPIXELS, Shape};
use crate::engine::values::Fuel;

const LIMIT: Megabytes = Megabytes(128);

/// The most opaque colours in a logo, which leaves some for the fire, its edges and a photo.
const LOGO_COLORS: usize = 112;

/// The side at which an SVG is looked at when no size is asked for.
const SVG_SIDE: usize = 512;
const MOST_SVG_SIDE: usize = 4096;

/// Which part of a mask burns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaskPart {
    /// What is not clear or, in an opaque picture, not its plain ground.
    #[default]
    Logo,
    /// Everything else.
    Ground,
}

impl Artwork {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    pub fn open(path: impl AsRef<Path>, part: MaskPart) -> crate::Result<Self> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::from_bytes(&bytes, part))
    }

    /// Reads a PNG, JPEG, GIF, WebP, BMP or SVG picture, and drops any plain ground round it.
    /// The `part` is for when it serves as a mask.
    pub fn from_bytes(bytes: &[u8], part: MaskPart) -> Result<Self, ReadError> {
        Logo::read(bytes, part).map(Self::new)
    }

    /// One that was drawn before, from which any other size has to be made.
    pub(crate) fn from_drawing(brief: Brief, picture: Picture) -> Self {
        let pixels = picture.pixels().flatten().collect();
        let pixels = RgbaImage::from_raw(picture.width(), picture.height(), pixels);
        let source = Source::Drawn(pixels.expect("a picture is whole"));
        Self { drawn: Some((brief, picture)), ..Self::new(Logo { source, part: MaskPart::Logo }) }
    }
}

impl Shape {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    pub fn open(path: impl AsRef<Path>, part: MaskPart) -> crate::Result<Self> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::from_bytes(&bytes, part))
    }

    /// Reads what [`Artwork::from_bytes`] does, as a mask on the fire's grid.
    pub fn from_bytes(bytes: &[u8], part: MaskPart) -> Result<Self, ReadError> {
        let coverage = Logo::read(bytes, part)?.coverage(SVG_SIDE);
        coverage.as_ref().and_then(stencil::shape).ok_or_else(empty)
    }
}

impl Fuel {
    /// Reads a file as [`map_from_bytes`](Self::map_from_bytes) does.
    pub fn open_map(path: impl AsRef<Path>) -> crate::Result<Self> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::map_from_bytes(&bytes))
    }

    /// Reads a painted [map](Self::Map), in any format that [`Artwork::from_bytes`] does.
    pub fn map_from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let pixels = whole(bytes, Svg::longer_side)?;
        let grey = |pixel: &image::Rgba<u8>| {
            (Color(ground::rgb(over(pixel.0, [0, 0, 0, 255]))).brightness() / 1000) as u8
        };
        let greys = (0..=u8::MAX).map(|grey| [grey, grey, grey, u8::MAX]).collect();
        let map =
            Picture::from_parts(raster::size(&pixels), greys, pixels.pixels().map(grey).collect());
        let dark = || ReadError::unusable("the map is all dark, and only what is bright burns");
        Some(map)
            .filter(|map| map.indices().iter().any(|&grey| grey > 3))
            .map(Self::Map)
            .ok_or_else(dark)
    }
}

/// A picture with nothing cut out of it. An SVG is rendered at this size.
fn whole(bytes: &[u8], longer_side: fn(&Svg) -> usize) -> Result<RgbaImage, ReadError> {
    LIMIT.check(bytes)?;
    match Svg::read(bytes)? {
        Some(svg) => svg.render_page(longer_side(&svg).clamp(1, MOST_SVG_SIDE)).ok_or_else(empty),
        None => raster::decode(bytes, MAX_MEGAPIXELS),
    }
}

fn empty() -> ReadError {
    ReadError::unusable("the picture is empty: nothing stands out from its ground")
}

#[derive(Debug)]
struct Logo {
    source: Source,
    part: MaskPart,
}

#[derive(Debug)]
enum Source {
    /// With its ground dropped.
    Raster(RgbaImage),
    Vector(Box<Svg>),
    /// What a recipe stored, which needs no more cutting out.
    Drawn(RgbaImage),
}

impl Logo {
    fn read(bytes: &[u8], part: MaskPart) -> Result<Self, ReadError> {
        LIMIT.check(bytes)?;
        let source = match Svg::read(bytes)? {
            Some(svg) => Source::Vector(svg.into()),
            None => {
                let picture = raster::decode(bytes, MAX_MEGAPIXELS)?;
                Source::Raster(
                    cutout::cut_out(picture, ground::Plain::Any, part).ok_or_else(empty)?,
                )
            }
        };
        let logo = Self { source, part };
        if logo.pixels(SVG_SIDE / 4).is_some() { Ok(logo) } else { Err(empty()) }
    }

    /// An SVG is rendered with about this many pixels on its longer side.
    fn pixels(&self, side: usize) -> Option<Cow<'_, RgbaImage>> {
        match &self.source {
            Source::Raster(pixels) | Source::Drawn(pixels) => Some(Cow::Borrowed(pixels)),
            Source::Vector(svg) => {
                let pixels = svg.render_content(side)?;
                cutout::cut_out(pixels, ground::Plain::Paper, self.part).map(Cow::Owned)
            }
        }
    }

    fn coverage(&self, side: usize) -> Option<GrayImage> {
        let pixels = self.pixels(side)?;
        match self.source {
            Source::Drawn(_) => Some(stencil::alphas(&pixels)),
            _ => stencil::coverage(&pixels, self.part),
        }
    }
}

impl Draw for Logo {
    fn draw(&self, brief: Brief) -> Result<Picture, RecipeError> {
        // Twice the size leaves cropping and resizing enough to work with.
        let side = match &self.source {
            Source::Vector(svg) => 2 * raster::longer_side(svg.proportions().fitted(brief.room)),
            _ => 0,
        };
        let side = side.clamp(SVG_SIDE, MOST_SVG_SIDE);
        if brief.coloring == Coloring::Stencil {
            let coverage = self.coverage(side).ok_or(RecipeError::NothingDrawn)?;
            let size = brief.fit(raster::size(&coverage))?;
            return stencil::draw(&coverage, size, brief.is_blocky)
                .ok_or(RecipeError::NothingDrawn);
        }
        let pixels = self.pixels(side).ok_or(RecipeError::NothingDrawn)?;
        let size = brief.fit(raster::size(&*pixels))?;
        let mut fitted = raster::resized(&pixels, size, brief.is_blocky);
        if brief.is_blocky {
            fitted.pixels_mut().for_each(|pixel| pixel[3] = if pixel[3] > 127 { 255 } else { 0 });
        }
        let (colors, indices) = quantise::cutout(&fitted, LOGO_COLORS);
        Ok(Picture::from_parts(size, colors.into(), indices.into()))
    }
}
