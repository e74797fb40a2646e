//! A file of pixels as a browser shows it: upright, in sRGB, and moving if it is an animation.

mod animation;
mod canvas;
mod cmyk;

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use super::profile::{Channels, Profile};
use super::reel::Reel;
use super::{raster, resize};
use crate::read::error::ReadError;

/// A phone's "200 megapixels" can be 16384×12288, which is 201.
const MAX_MEGAPIXELS: u64 = 210;

pub(super) struct Decoded {
    pub reel: Reel,
    /// Whether [`raster::decode`] gives the same pixels.
    pub is_raw: bool,
}

/// A still with more than `most_pixels` is shrunk to well under that before any other work.
pub(super) fn decode(bytes: &[u8], most_pixels: usize) -> Result<Decoded, ReadError> {
    let (format, mut decoder) = (raster::format(bytes)?, raster::decoder(bytes, MAX_MEGAPIXELS)?);
    let (width, height) = decoder.dimensions();
    let factor = shrink_factor(width as usize * height as usize, most_pixels);
    let raw_orientation = decoder.orientation().map_err(ReadError::damaged)?;
    let orientation = prefixed_orientation(&mut decoder).unwrap_or(raw_orientation);
    // As in a browser, a profile that is damaged or does not suit the pixels is ignored.
    let icc = match format {
        ImageFormat::Tiff => tiff_profile(bytes),
        _ => decoder.icc_profile().ok().flatten(),
    };
    let profile = icc.and_then(|icc| Profile::read(&icc));
    let is_grey = !decoder.color_type().has_color();
    let suits = |profile: &Profile| match profile.channels() {
        Channels::Grey => is_grey,
        Channels::Rgb => true,
        Channels::Cmyk => false,
    };

    let mut is_raw = factor == 1 && orientation == raw_orientation;
    let mut reel = if let Some(reel) = animation::decode(bytes, format)? {
        is_raw = false;
        reel
    } else if let Some(profile) = profile.as_ref().filter(|own| own.channels() == Channels::Cmyk)
        && let Some(mut inks) = cmyk::decode(bytes, format, (width, height))?
    {
        is_raw = false;
        profile.convert(inks.as_chunks_mut().0);
        resize::shrunk(inks.into(), factor).into()
    } else {
        resize::shrunk(raster::pixels(decoder)?, factor).into()
    };
    if let Some(profile) = profile.filter(suits) {
        is_raw = false;
        profile.convert(reel.strip.as_chunks_mut().0);
    }
    Ok(Decoded { reel: upright(reel, orientation), is_raw })
}

fn shrink_factor(pixels: usize, most_pixels: usize) -> usize {
    let is_enough = |factor: &usize| pixels / factor.pow(2) <= most_pixels / 5 * 2;
    if pixels <= most_pixels { 1 } else { (2..pixels).find(is_enough).unwrap_or(pixels) }
}

/// `image` overlooks a TIFF's profile if that is large and the picture is small.
fn tiff_profile(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).ok()?;
    decoder.get_tag_u8_vec(tiff::tags::Tag::IccProfile).ok()
}

/// Some programs start a WebP's or a PNG's EXIF with JPEG's prefix, which `image` does not expect.
fn prefixed_orientation(decoder: &mut impl ImageDecoder) -> Option<Orientation> {
    Orientation::from_exif_chunk(decoder.exif_metadata().ok()??.strip_prefix(b"Exif\0\0")?)
}

fn upright(reel: Reel, orientation: Orientation) -> Reel {
    let turn = |picture: image::RgbaImage| {
        let mut picture = DynamicImage::from(picture);
        picture.apply_orientation(orientation);
        picture.into_rgba8()
    };
    match orientation {
        Orientation::NoTransforms => reel,
        _ if reel.delays.is_empty() => turn(reel.strip).into(),
        _ => reel.map(|pose| turn(Reel::new(pose.width() as usize, pose.to_vec(), &[]).strip)),
    }
}
