//! Telling a logo from its ground.

use std::array;
use std::path::Path;

use image::RgbaImage;

use super::file::{self, Megabytes};
use super::{ReadError, raster};
use crate::engine::shape::{MAX_MEGAPIXELS, Shape};

const LIMIT: Megabytes = Megabytes(128);

/// A picture with less contrast than this holds only compression noise.
const FAINTEST: u8 = 16;

/// On an opaque ground, this much contrast is part of the logo however bold the rest is.
const DISTINCT: u8 = 64;

/// Which part of a mask burns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaskPart {
    /// What is not clear or, in an opaque picture, not the colour of its border.
    #[default]
    Logo,
    /// Everything else.
    Ground,
}

impl Shape {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    pub fn open(path: impl AsRef<Path>, part: MaskPart) -> crate::Result<Self> {
        file::open(path.as_ref(), LIMIT, |bytes| Self::from_bytes(&bytes, part))
    }

    /// Reads a PNG, JPEG, GIF or WebP picture as a shape.
    pub fn from_bytes(bytes: &[u8], part: MaskPart) -> Result<Self, ReadError> {
        let picture = raster::decode(bytes, MAX_MEGAPIXELS)?;
        let shape = find_logo(&picture).and_then(|mut covered| {
            if part == MaskPart::Ground {
                covered.iter_mut().for_each(|cell| *cell = !*cell);
            }
            Self::new(picture.width() as usize, &covered)
        });
        let empty = || ReadError::unusable("the mask is empty: nothing stands out from its ground");
        shape.map(|shape| shape.cropped().0).ok_or_else(empty)
    }
}

fn find_logo(picture: &RgbaImage) -> Option<Vec<bool>> {
    let pixels: &[[u8; 4]] = picture.as_chunks().0;
    let most_alpha =
        Some(pixels.iter().map(|pixel| pixel[3]).fold(0, u8::max)).filter(|&alpha| alpha > 0)?;
    let is_solid = |pixel: &[u8; 4]| pixel[3] > most_alpha / 2;
    // A few clear pixels, such as a screenshot's rounded corners, do not make a cut-out.
    if pixels.iter().filter(|pixel| !is_solid(pixel)).count() > pixels.len() / 100 {
        return Some(pixels.iter().map(is_solid).collect());
    }
    let ground = border_color(picture);
    let contrast = |pixel: &[u8; 4]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| pixel[channel].abs_diff(ground[channel]));
        red.max(green).max(blue) * u8::from(is_solid(pixel))
    };
    let contrasts: Vec<_> = pixels.iter().map(contrast).collect();
    let most = Some(contrasts.iter().copied().fold(0, u8::max)).filter(|&most| most >= FAINTEST)?;
    Some(contrasts.into_iter().map(|contrast| contrast > DISTINCT.min(most / 2)).collect())
}

/// The median of each channel around the edge of the picture.
fn border_color(picture: &RgbaImage) -> [u8; 3] {
    let (right, bottom) = (picture.width() - 1, picture.height() - 1);
    let across = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
    let border = across.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    array::from_fn(|channel| {
        let mut values: Vec<_> = border.clone().map(|at| picture[at][channel]).collect();
        let middle = values.len() / 2;
        *values.select_nth_unstable(middle).1
    })
}
