//! Comparing a file's decoded pixels with fresh frames, a frame or a row at a time.

use std::io::Seek;
use std::path::Path;

use image::{Limits, RgbaImage};

use crate::engine::canvas::{Canvas, MAX_SIDE};
use crate::engine::color::Rgba;
use crate::engine::picture::Frame;
use crate::error::Error;
use crate::read::{ReadError, raster};
use crate::write::formats::sheet::Layout;
use crate::write::formats::{Decode, Source};

/// A frame and its number.
type Numbered = (u64, Frame);

/// Why a file, whatever it is called, cannot be confirmed.
pub(super) enum Fault {
    Read(ReadError),
    Mismatch { frame: u64, difference: String },
}

impl Fault {
    pub(super) fn at(self, path: &Path) -> Error {
        match self {
            Self::Read(error) => Error::in_file(path)(error),
            Self::Mismatch { frame, difference } => {
                Error::Mismatch { path: path.into(), frame, difference }
            }
        }
    }
}

impl<E: Into<ReadError>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Read(error.into())
    }
}

pub(super) fn mismatch(frame: u64, difference: impl Into<String>) -> Fault {
    Fault::Mismatch { frame, difference: difference.into() }
}

/// Optimisers merge equal frames, and may then change every delay. So a frame
/// that repeats the one before may be left out, however long that shows.
pub(super) fn animation(
    source: Source,
    decode: Decode,
    canvas: Canvas,
    expected: impl Iterator<Item = Numbered>,
) -> Result<(), Fault> {
    let mut expected = expected.peekable();
    let mut next_number = expected.peek().map_or(0, |&(number, _)| number);
    let mut limits = Limits::default();
    limits.max_alloc = limits.max_alloc.map(|bytes| bytes + 16 * canvas.pixels() as u64);
    let (size, decoded) = decode(source, limits)?;
    check_size(next_number, size, (canvas.width, canvas.height))?;
    let mut shown = None;
    for picture in decoded {
        let picture = picture
            .map_err(|error| mismatch(next_number, format!("cannot be decoded: {error}")))?;
        let mut next = || expected.next().ok_or_else(|| mismatch(next_number, "is one too many"));
        let (mut number, mut frame) = next()?;
        if let Err(fault) = check_picture(number, &frame, picture.buffer()) {
            let is_repeat = |frame: &Frame| shown.as_ref() == Some(frame);
            let changed = is_repeat(&frame).then(|| expected.find(|(_, next)| !is_repeat(next)));
            (number, frame) = changed.flatten().ok_or(fault)?;
            check_picture(number, &frame, picture.buffer())?;
        }
        (shown, next_number) = (Some(frame), number.saturating_add(1));
    }
    let unseen = expected.find(|(_, frame)| shown.as_ref() != Some(frame));
    unseen.map_or(Ok(()), |(number, _)| Err(mismatch(number, "is missing")))
}

fn check_picture(number: u64, frame: &Frame, picture: &RgbaImage) -> Result<(), Fault> {
    let (indices, width) = (frame.to_indices(), frame.canvas.width);
    let mut rows = picture.as_chunks().0.chunks(width).zip(indices.chunks(width)).enumerate();
    rows.try_for_each(|(y, (row, indices))| check_row(number, y, row, indices, &frame.colors))
}

/// Compares a PNG of frames side by side. A still is a sheet of one.
pub(super) fn sheet(
    mut source: Source,
    layout: Layout,
    expected: impl Iterator<Item = Numbered>,
) -> Result<(), Fault> {
    let mut expected = expected.peekable();
    let first = expected.peek().map_or(0, |&(number, _)| number);
    raster::check_png_palette(&mut source)?;
    source.rewind()?;
    let mut decoder = png::Decoder::new(source);
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let png = decoder.read_info()?;
    check_size(first, png.info().size(), (layout.width(), layout.height()))?;
    raster::check_size(png.info().size(), MAX_SIDE.into())?;
    let (mut rows, width) = (Rows::new(png)?, layout.slot_width());

    while expected.peek().is_some() {
        let strip = expected.by_ref().take(layout.columns);
        let strip: Vec<_> = strip.map(|own| (extruded(&own.1, layout.padding), own)).collect();
        // A later row may show that an earlier frame differs too.
        let mut first_difference = None;
        let mut matching = strip.as_slice();
        for y in 0..layout.slot_height() {
            let row = rows.next()?;
            for (column, (row, (indices, (number, frame)))) in
                row.chunks(width).zip(matching).enumerate()
            {
                if let Err(fault) = check_row(*number, y, row, &indices[y * width..], &frame.colors)
                {
                    (first_difference, matching) = (Some(fault), &matching[..column]);
                    break;
                }
            }
        }
        first_difference.map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn extruded(frame: &Frame, padding: usize) -> Vec<u8> {
    let (indices, Canvas { width, height, .. }) = (frame.to_indices(), frame.canvas);
    if padding == 0 {
        return indices;
    }
    let inside = |length: usize| {
        (0..length + 2 * padding).map(move |at| at.saturating_sub(padding).min(length - 1))
    };
    inside(height)
        .flat_map(|y| inside(width).map(move |x| y * width + x))
        .map(|at| indices[at])
        .collect()
}

/// A PNG's rows, from the top. Only an interlaced one has to be held whole.
struct Rows {
    png: png::Reader<Source>,
    /// Its rows, the last first.
    interlaced: Option<Vec<Vec<u8>>>,
}

impl Rows {
    fn new(mut png: png::Reader<Source>) -> Result<Self, ReadError> {
        if !png.info().interlaced {
            return Ok(Self { png, interlaced: None });
        }
        let mut pixels = vec![0; png.output_buffer_size().unwrap_or_default()];
        let row_bytes = png.next_frame(&mut pixels)?.line_size;
        Ok(Self { png, interlaced: Some(pixels.rchunks(row_bytes).map(Vec::from).collect()) })
    }

    fn next(&mut self) -> Result<Vec<Rgba>, ReadError> {
        let is_grey = self.png.output_color_type().0 == png::ColorType::GrayscaleAlpha;
        let to_rgba = |row: &[u8]| match is_grey {
            true => {
                row.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            false => row.as_chunks().0.into(),
        };
        let row = match &mut self.interlaced {
            Some(rows) => rows.pop().as_deref().map(to_rgba),
            None => self.png.next_row()?.map(|row| to_rgba(row.data())),
        };
        row.ok_or_else(|| ReadError::damaged("rows are missing"))
    }
}

fn check_size(frame: u64, found: (u32, u32), (width, height): (usize, usize)) -> Result<(), Fault> {
    if (found.0 as usize, found.1 as usize) == (width, height) {
        return Ok(());
    }
    let (across, down) = found;
    Err(mismatch(frame, format!("differs: the picture is {across}×{down}, not {width}×{height}")))
}

/// Clear pixels match whatever colour hides in them. A clear colour that is
/// not the first stands for what depends on a missing photo, and matches any.
fn check_row(
    frame: u64,
    y: usize,
    row: &[Rgba],
    indices: &[u8],
    colors: &[Rgba],
) -> Result<(), Fault> {
    let differs = |(found, &index): (&Rgba, &u8)| {
        let expected = colors[usize::from(index)];
        *found != expected && (expected[3] != 0 || (found[3] != 0 && index == 0))
    };
    match row.iter().zip(indices).position(differs) {
        Some(x) => Err(mismatch(frame, format!("differs, first at x {x}, y {y}"))),
        None => Ok(()),
    }
}
