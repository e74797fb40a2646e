//! The frames of a GIF, an APNG or a WebP.
//!
//! `image` can list frames too, but it cannot count them before decoding them, and it
//! refuses a 16-bit APNG.

use std::io::{Cursor, Read};

use image::ImageFormat;

use super::canvas::{Composite, Placing};
use crate::engine::base::{Area, Size, rounded};
use crate::engine::color::{Rgba, over};
use crate::read::error::{ReadError, catching_panics};
use crate::read::picture::disposal::Disposal;
use crate::read::picture::raster::UNDECODABLE;
use crate::read::picture::reel::Reel;
use crate::read::picture::rgb::opaque;

const MAX_FRAMES: usize = 1000;

/// Millions of pixels in all the frames.
const MAX_MEGAPIXELS: usize = 128;

/// `None` if the file has only one frame.
pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Option<Reel>, ReadError> {
    let canvas = match format {
        ImageFormat::Gif => from_gif(bytes)?,
        ImageFormat::Png => from_apng(bytes)?,
        ImageFormat::WebP => from_webp(bytes)?,
        _ => None,
    };
    Ok(canvas.map(Composite::into_reel))
}

fn check_limits(size: Size, frames: usize) -> Result<(), ReadError> {
    if size.cells() == 0 {
        return Err(ReadError::blank());
    }
    if frames > MAX_FRAMES
        || size.cells() as u64 * frames as u64 > MAX_MEGAPIXELS as u64 * 1_000_000
    {
        return Err(ReadError::over_limit(
            format_args!("an animation of {frames} frames of {}×{}", size.columns, size.rows),
            format_args!("{MAX_FRAMES} frames and {MAX_MEGAPIXELS} megapixels in all"),
        ));
    }
    Ok(())
}

fn size<T: Into<u32>>(sides: [T; 2]) -> Size {
    let [columns, rows] = sides.map(|side| side.into() as usize);
    Size { columns, rows }
}

fn area<T: Into<u32>>(numbers: [T; 4]) -> Area {
    let [left, top, width, height] = numbers.map(|number| number.into() as usize);
    Area { columns: left..left + width, rows: top..top + height }
}

/// A grey or RGB pixel, with or without alpha, as RGBA.
fn to_rgba(samples: &[u8]) -> Rgba {
    match *samples {
        [grey] => opaque([grey; 3]),
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => opaque([red, green, blue]),
        _ => [samples[0], samples[1], samples[2], samples[3]],
    }
}

fn from_gif(bytes: &[u8]) -> Result<Option<Composite>, ReadError> {
    /// Many files lack this last byte, and browsers do not mind.
    const TRAILER: &[u8] = b";";
    let fault = |error| match error {
        gif::DecodingError::UnexpectedEof => ReadError::Truncated,
        gif::DecodingError::Io(cause) => cause.into(),
        other => ReadError::damaged(other),
    };
    let open = |is_only_counting| {
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(is_only_counting);
        options.read_info(bytes.chain(TRAILER)).map_err(fault)
    };
    let mut decoder = open(true)?;
    let screen = size([decoder.width(), decoder.height()]);
    let (mut count, mut largest) = (0, screen);
    while let Some(frame) = decoder.read_next_frame().map_err(fault)? {
        largest =
            std::cmp::max_by_key(size([frame.width, frame.height]), largest, |own| own.cells());
        count += 1;
    }
    if count < 2 {
        return Ok(None);
    }
    check_limits(screen, count).and(check_limits(largest, count))?;

    // `gif::FrameDecoder` could use every core, but it never returns from a frame that ends early.
    let (mut decoder, mut canvas) = (open(false)?, Composite::new(screen, count));
    let global_palette = decoder.global_palette().unwrap_or_default().to_vec();
    while let Some(frame) = decoder.read_next_frame().map_err(fault)? {
        let palette = frame.palette.as_ref().unwrap_or(&global_palette);
        let mut colors = [opaque([0; 3]); 256];
        colors.iter_mut().zip(palette.as_chunks().0).for_each(|(slot, &rgb)| *slot = opaque(rgb));
        let placing = Placing {
            area: area([frame.left, frame.top, frame.width, frame.height]),
            milliseconds: 10 * u32::from(frame.delay),
            disposal: frame.dispose.into(),
        };
        canvas.add(placing, |y, row| {
            for (pixel, &index) in row.iter_mut().zip(&frame.buffer[y * usize::from(frame.width)..])
            {
                let is_hidden = Some(index) == frame.transparent;
                *pixel =
                    std::hint::select_unpredictable(is_hidden, *pixel, colors[usize::from(index)]);
            }
        });
    }
    Ok(Some(canvas))
}

fn from_apng(bytes: &[u8]) -> Result<Option<Composite>, ReadError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(ReadError::damaged)?;
    let count = reader.info().animation_control.map_or(0, |control| control.num_frames as usize);
    if count < 2 {
        return Ok(None);
    }
    let screen = size(reader.info().size().into());
    check_limits(screen, count)?;

    let (mut canvas, mut samples) = (Composite::new(screen, count), vec![0; 4 * screen.cells()]);
    // A first picture with no frame control is only for programs that cannot animate.
    for _ in 0..count + usize::from(reader.info().frame_control.is_none()) {
        let layout = reader.next_frame(&mut samples).map_err(ReadError::damaged)?;
        let Some(frame) = reader.info().frame_control else { continue };
        let per_second = if frame.delay_den == 0 { 100 } else { frame.delay_den.into() };
        let placing = Placing {
            area: area([frame.x_offset, frame.y_offset, frame.width, frame.height]),
            milliseconds: rounded(1000 * usize::from(frame.delay_num), per_second) as u32,
            disposal: frame.dispose_op.into(),
        };
        canvas.add(placing, |y, row| {
            let line = samples[y * layout.line_size..].chunks_exact(layout.color_type.samples());
            for (pixel, own) in row.iter_mut().zip(line.map(to_rgba)) {
                let replaces = frame.blend_op == png::BlendOp::Source || own[3] == u8::MAX;
                *pixel = if replaces { own } else { over(own, *pixel) };
            }
        });
    }
    Ok(Some(canvas))
}

fn from_webp(bytes: &[u8]) -> Result<Option<Composite>, ReadError> {
    let mut decoder =
        image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
    let (screen, count) = (size(decoder.dimensions().into()), decoder.num_frames() as usize);
    if count < 2 {
        return Ok(None);
    }
    check_limits(screen, count)?;

    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let (mut canvas, mut samples) =
        (Composite::new(screen, count), vec![0; channels * screen.cells()]);
    for _ in 0..count {
        // This decoder composes its frames itself.
        let read = || decoder.read_frame(&mut samples).map_err(ReadError::damaged);
        let milliseconds = catching_panics(UNDECODABLE, read)??;
        let placing = Placing { area: Area::whole(screen), milliseconds, disposal: Disposal::Keep };
        canvas.add(placing, |y, row| {
            let line = samples[y * channels * screen.columns..].chunks_exact(channels);
            row.iter_mut().zip(line).for_each(|(pixel, own)| *pixel = to_rgba(own));
        });
    }
    Ok(Some(canvas))
}
