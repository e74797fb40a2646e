//! Opening files of pixels, within limits.

use std::io::{BufRead, Cursor, Seek};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use crate::engine::base::MAX_SIDE;
use crate::read::error::{ReadError, catching_panics};
use crate::read::file::Megabytes;

pub(super) const UNSUPPORTED: ReadError =
    ReadError::Unsupported { expected: "a PNG, JPEG, GIF, WebP, BMP, TIFF, ICO or SVG picture" };

pub(super) const UNDECODABLE: &str = "its pixels cannot be decoded";

/// The most that a picture may decode to. Some decoders need as much again while they work.
const DECODED_LIMIT: Megabytes = Megabytes(850);

/// A file's first picture, with its colours as they are stored. Backdrops of release 0.2.0
/// were read this way, so it must not change.
pub(crate) fn decode(bytes: &[u8], megapixels: u64) -> Result<RgbaImage, ReadError> {
    let mut decoder = decoder(bytes, megapixels)?;
    let orientation = decoder.orientation().map_err(ReadError::damaged)?;
    let mut picture = pixels(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

pub(super) fn pixels(decoder: impl ImageDecoder) -> Result<DynamicImage, ReadError> {
    catching_panics(UNDECODABLE, || DynamicImage::from_decoder(decoder))?
        .map_err(ReadError::damaged)
}

/// A decoder that has read the header, and found it within the limits.
pub(super) fn decoder(bytes: &[u8], megapixels: u64) -> Result<impl ImageDecoder, ReadError> {
    let format = format(bytes)?;
    check_png_palette(Cursor::new(bytes))?;
    if format == ImageFormat::Jpeg && is_jpeg_cut_short(bytes)
        || format == ImageFormat::WebP && is_webp_metadata_cut_short(bytes)
    {
        return Err(ReadError::Truncated);
    }
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
    limits.max_alloc = Some(DECODED_LIMIT.bytes() as u64);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| match error {
        ImageError::Unsupported(_) if format == ImageFormat::Tiff => ReadError::NeedsConverting {
            kind: "an unusual kind of TIFF",
            command: "magick in.tif out.png",
        },
        other => ReadError::damaged(other),
    })?;
    check_size(decoder.dimensions(), megapixels)?;
    if decoder.total_bytes() > DECODED_LIMIT.bytes() as u64 {
        let limit = format_args!("{} MB", DECODED_LIMIT.0);
        return Err(ReadError::over_limit("the decoded picture", limit));
    }
    Ok(decoder)
}

pub(super) fn format(bytes: &[u8]) -> Result<ImageFormat, ReadError> {
    (!bytes.is_empty()).ok_or_else(|| ReadError::unusable("the file is empty"))?;
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    format.ok_or_else(|| name_other_format(bytes).unwrap_or(UNSUPPORTED))
}

/// Recognises the formats that people often have, and that no decoder here reads.
fn name_other_format(bytes: &[u8]) -> Option<ReadError> {
    // HEIC and AVIF share a container, whose first box lists the brands that the file meets.
    let has_brand = |wanted: &[&[u8; 4]]| match bytes.as_chunks().0 {
        [length, [b'f', b't', b'y', b'p'], brands @ ..] => {
            let count = (u32::from_be_bytes(*length) as usize / 4).saturating_sub(2);
            brands.iter().take(count).any(|brand| wanted.contains(&brand))
        }
        _ => false,
    };
    let starts_with = |signatures: &[&[u8]]| signatures.iter().any(|own| bytes.starts_with(own));
    let (kind, command) = if has_brand(&[b"avif", b"avis"]) {
        ("an AVIF picture", "magick in.avif out.png")
    } else if has_brand(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]) {
        ("a HEIC picture", "magick in.heic out.jpg")
    } else if has_brand(&[b"isom", b"mp41", b"mp42", b"qt  "]) || starts_with(&[b"\x1aE\xdf\xa3"]) {
        ("a video", "ffmpeg -i in.mp4 -t 5 -vf fps=15,scale=480:-1 out.gif")
    } else if starts_with(&[b"\xff\x0a", b"\0\0\0\x0cJXL "]) {
        ("a JPEG XL picture", "djxl in.jxl out.png")
    } else if starts_with(&[b"8BPS"]) {
        ("a Photoshop document", r#"magick "in.psd[0]" out.png"#)
    } else if starts_with(&[b"%PDF"]) {
        ("a PDF or Illustrator document", "pdftocairo -svg -l 1 in.pdf out.svg")
    } else {
        return None;
    };
    Some(ReadError::NeedsConverting { kind, command })
}

/// This needs its own check, as the decoder would fill in what is missing with grey.
fn is_jpeg_cut_short(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the pixels may hold a thumbnail, which has an end of its own.
    let mut rest = &bytes[2..];
    while let [0xff, marker @ 0xc0..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

/// This needs its own check, as `image` would first reserve up to 4 GB for it.
fn is_webp_metadata_cut_short(bytes: &[u8]) -> bool {
    image_webp::WebPDecoder::new(Cursor::new(bytes)).is_ok_and(|mut webp| {
        webp.set_memory_limit(bytes.len());
        let metadata = webp.exif_metadata().and(webp.icc_profile());
        matches!(metadata, Err(image_webp::DecodingError::MemoryLimitExceeded))
    })
}

/// Refuses a picture with a side that is too long, or too many pixels.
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
