//! Reading users' files, within limits.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, Cursor, Read, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use crate::canvas::MAX_SIDE;
use crate::error::{Error, Result};

/// Reads a whole file, unless it is longer than `megabytes`.
pub(crate) fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    read_rest(File::open(path).map_err(Error::at(path))?, path, megabytes)
}

pub(crate) fn read_rest(file: impl Read, path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes * 1_000_000;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(Error::at(path))?;
    if bytes.len() as u64 > limit {
        return Err(Error::bad_file(path, format!("the file is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes a picture the right way up, unless its header says that it is too large.
pub(crate) fn picture(bytes: &[u8], path: &Path, megapixels: u64) -> Result<RgbaImage> {
    let unreadable = |error| Error::bad_file(path, format!("cannot decode the picture: {error}"));
    let format = image::guess_format(bytes)
        .map_err(|_| Error::bad_file(path, "not a PNG, JPEG, GIF or WebP picture"))?;
    check_png_palette(Cursor::new(bytes), path)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > megapixels * 1_000_000
    {
        let limit = format!("{MAX_SIDE} pixels a side and {megapixels} megapixels");
        return Err(Error::bad_file(
            path,
            format!("{width}×{height} is over the limit of {limit}"),
        ));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// Refuses the one fault on which `png` would panic. Others are left for decoding to report.
pub(crate) fn check_png_palette(file: impl BufRead + Seek, path: &Path) -> Result<()> {
    let png = png::Decoder::new(file).read_info().ok();
    match png.and_then(|png| Some(png.info().palette.as_ref()?.len())) {
        Some(bytes) if bytes % 3 != 0 || bytes > 3 * 256 => {
            Err(Error::bad_file(path, "the file is damaged: its palette is not whole colours"))
        }
        _ => Ok(()),
    }
}
