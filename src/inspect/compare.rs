//! Comparing a file's decoded pixels with fresh frames, a frame or a row at a time.

use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageResult, Limits};

use super::embedded::{Container, damaged, png_fault};
use crate::canvas::MAX_SIDE;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::input;
use crate::palette::Rgba;
use crate::recipe::Recipe;

/// A frame and its number.
pub(super) type Numbered = (u64, Frame);

pub(super) fn mismatch(path: &Path, frame: u64, difference: impl Into<String>) -> Error {
    Error::Mismatch { path: path.into(), frame, difference: difference.into() }
}

pub(super) fn animation(
    path: &Path,
    container: Container,
    recipe: &Recipe,
    expected: impl Iterator<Item = Numbered>,
) -> Result<()> {
    let mut expected = expected.peekable();
    let mut next_number = expected.peek().map_or(0, |&(number, _)| number);
    let (size, decoded) =
        decode(open_picture(path)?, container, recipe).map_err(|error| damaged(path, error))?;
    check_size(path, next_number, size, (recipe.width().into(), recipe.height().into()))?;
    let frame_time = recipe.settings().fps.frame_time();
    for picture in decoded {
        let picture = picture
            .map_err(|error| mismatch(path, next_number, format!("cannot be decoded: {error}")))?;
        let (number, frame) =
            expected.next().ok_or_else(|| mismatch(path, next_number, "is one too many"))?;
        let rows = picture.buffer().as_chunks().0.chunks(frame.canvas.width);
        let indices = frame.to_indices();
        for (y, (row, indices)) in rows.zip(indices.chunks(frame.canvas.width)).enumerate() {
            check_row(path, number, y, row, indices, &frame.colors)?;
        }
        // Optimisers merge equal frames into one that shows for longer.
        let spans = Duration::from(picture.delay()).div_duration_f64(frame_time).round() as usize;
        let merged = (1..spans).map_while(|_| expected.next_if(|(_, next)| *next == frame)).count();
        next_number = number.saturating_add(1 + merged as u64);
    }
    expected.next().map_or(Ok(()), |(number, _)| Err(mismatch(path, number, "is missing")))
}

fn open_picture(path: &Path) -> Result<BufReader<File>> {
    let mut file = super::open(path)?;
    input::check_png_palette(&mut file, path)?;
    file.rewind().map_err(Error::at(path))?;
    Ok(file)
}

fn decode(
    file: BufReader<File>,
    container: Container,
    recipe: &Recipe,
) -> ImageResult<((u32, u32), image::Frames<'static>)> {
    let mut limits = Limits::default();
    limits.max_alloc = limits.max_alloc.map(|bytes| bytes + 16 * recipe.canvas.pixels() as u64);
    if let Container::Gif = container {
        let mut gif = GifDecoder::new(file)?;
        gif.set_limits(limits)?;
        return Ok((gif.dimensions(), gif.into_frames()));
    }
    let png = PngDecoder::with_limits(file, limits)?;
    Ok((png.dimensions(), png.apng()?.into_frames()))
}

/// Compares a PNG of `count` frames in rows of `columns`. A still is a sheet of one.
pub(super) fn sheet(
    path: &Path,
    recipe: &Recipe,
    expected: impl Iterator<Item = Numbered>,
    count: u64,
    columns: u32,
) -> Result<()> {
    let fault = |error| png_fault(path, error);
    let mut expected = expected.peekable();
    let first = expected.peek().map_or(0, |&(number, _)| number);
    let mut decoder = png::Decoder::new(open_picture(path)?);
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut png = decoder.read_info().map_err(fault)?;
    let (width, height) = (u64::from(recipe.width()), u64::from(recipe.height()));
    check_size(
        path,
        first,
        png.info().size(),
        (width * u64::from(columns), height * count.div_ceil(columns.into())),
    )?;
    if png.info().interlaced || png.info().size().0 > MAX_SIDE {
        return Err(Error::bad_file(path, "an interlaced or oversized PNG cannot be verified"));
    }
    let is_grey = png.output_color_type().0 == png::ColorType::GrayscaleAlpha;
    let width = recipe.canvas.width;

    while expected.peek().is_some() {
        let strip = expected.by_ref().take(columns as usize);
        let strip: Vec<_> = strip.map(|(number, frame)| (number, frame.to_indices())).collect();
        // A later row may show that an earlier frame differs too.
        let mut first_difference = None;
        let mut matching = strip.as_slice();
        for y in 0..recipe.canvas.height {
            let row =
                png.next_row().map_err(fault)?.ok_or_else(|| damaged(path, "rows are missing"))?;
            let row: Vec<Rgba> = match is_grey {
                true => row
                    .data()
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&[grey, alpha]| [grey, grey, grey, alpha])
                    .collect(),
                false => row.data().as_chunks().0.into(),
            };
            for (column, (row, (number, indices))) in row.chunks(width).zip(matching).enumerate() {
                if let Err(error) =
                    check_row(path, *number, y, row, &indices[y * width..], &recipe.table.colors)
                {
                    (first_difference, matching) = (Some(error), &matching[..column]);
                    break;
                }
            }
        }
        first_difference.map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn check_size(
    path: &Path,
    frame: u64,
    (width, height): (u32, u32),
    expected: (u64, u64),
) -> Result<()> {
    if (width.into(), height.into()) == expected {
        return Ok(());
    }
    Err(mismatch(
        path,
        frame,
        format!("differs: the picture is {width}×{height}, not {}×{}", expected.0, expected.1),
    ))
}

/// Clear pixels match whatever colour hides in them.
fn check_row(
    path: &Path,
    frame: u64,
    y: usize,
    row: &[Rgba],
    indices: &[u8],
    colors: &[Rgba],
) -> Result<()> {
    let differs = |(found, &index): (&Rgba, &u8)| {
        let expected = colors[usize::from(index)];
        *found != expected && found[3] | expected[3] != 0
    };
    match row.iter().zip(indices).position(differs) {
        Some(x) => Err(mismatch(path, frame, format!("differs, first at x {x}, y {y}"))),
        None => Ok(()),
    }
}
