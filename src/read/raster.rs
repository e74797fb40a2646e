//! Pictures that are made of pixels.

use std::io::{BufRead, Cursor, Seek};

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::ReadError;
use crate::engine::canvas::MAX_SIDE;

/// Decodes a picture the right way up, unless its header says that it is too large.
pub(crate) fn decode(bytes: &[u8], megapixels: u64) -> Result<RgbaImage, ReadError> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let format =
        format.ok_or(ReadError::Unsupported { expected: "a PNG, JPEG, GIF or WebP picture" })?;
    check_png_palette(Cursor::new(bytes))?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(ReadError::damaged)?;
    check_size(decoder.dimensions(), megapixels)?;
    let orientation = decoder.orientation().map_err(ReadError::damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(ReadError::damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

pub(crate) fn check_size((width, height): (u32, u32), megapixels: u64) -> Result<(), ReadError> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > megapixels * 1_000_000
    {
        let limit = format!("{MAX_SIDE} pixels a side and {megapixels} megapixels");
        return Err(ReadError::over_limit(format_args!("{width}×{height}"), limit));
    }
    Ok(())
}

/// Refuses the one fault on which `png` would panic. Others are left for decoding to report.
pub(crate) fn check_png_palette(file: impl BufRead + Seek) -> Result<(), ReadError> {
    let png = png::Decoder::new(file).read_info().ok();
    match png.and_then(|png| Some(png.info().palette.as_ref()?.len())) {
        Some(bytes) if bytes % 3 != 0 || bytes > 3 * 256 => {
            Err(ReadError::damaged("its palette is not whole colours"))
        }
        _ => Ok(()),
    }
}
