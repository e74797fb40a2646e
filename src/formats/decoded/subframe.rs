//! What a decoder gives: pictures to lay on a screen, a row at a time.

use image::error::DecodingError;
use image::{ImageError, ImageFormat, ImageResult};

use crate::engine::base::{Area, Size};
use crate::engine::color::Rgba;
use crate::read::Disposal;

/// A file's width and height, and its pictures.
pub(crate) type Decoded = ((u32, u32), Box<dyn Subframes>);

/// The colour of every index.
pub(crate) type ColorTable = [Rgba; 256];

pub(crate) const TRANSPARENT: Rgba = [0; 4];

pub(crate) trait Subframes {
    /// Starts on the next picture, once all the rows of the last have been read.
    fn next_subframe(&mut self) -> ImageResult<Option<Subframe>>;

    /// The picture's next row, in the order of its [`places`](Subframe::places).
    fn next_row(&mut self) -> ImageResult<Option<Pixels<'_>>>;
}

/// What a file says before a picture's rows.
pub(crate) struct Subframe {
    /// In pixels. A GIF's may overhang the screen.
    pub area: Area,
    pub passes: &'static [Pass],
    pub palette: ColorTable,
    /// Whether the screen shows through transparent pixels.
    pub is_blended: bool,
    pub disposal: Disposal,
}

#[derive(Clone, Copy)]
pub(crate) enum Pixels<'a> {
    Indices(&'a [u8]),
    Colors(&'a [Rgba]),
}

/// One sweep down a picture: the first column and the step to the next, and likewise for rows.
pub(crate) type Pass = [(usize, usize); 2];

pub(crate) const NOT_INTERLACED: &[Pass] = &[[(0, 1), (0, 1)]];

/// Where a row's pixels go: from `x`, to every `step`th column.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub x: usize,
    pub y: usize,
    pub step: usize,
    pub count: usize,
}

impl Subframe {
    /// A picture that replaces all of a screen of this size.
    pub(super) fn whole((width, height): (u32, u32)) -> Self {
        Self {
            area: Area::whole(Size { columns: width as usize, rows: height as usize }),
            passes: NOT_INTERLACED,
            palette: [TRANSPARENT; _],
            is_blended: false,
            disposal: Disposal::Keep,
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let Area { columns, rows } = self.area.clone();
        self.passes.iter().flat_map(move |&[(left, step), (top, row_step)]| {
            let (x, count) = (columns.start + left, columns.clone().skip(left).step_by(step).len());
            let rows = rows.clone().skip(top).step_by(row_step).filter(move |_| count > 0);
            rows.map(move |y| Place { x, y, step, count })
        })
    }
}

pub(crate) fn undecodable(
    format: ImageFormat,
    cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
) -> ImageError {
    ImageError::Decoding(DecodingError::new(format.into(), cause))
}

/// Adapts a decoder that only gives whole frames.
pub(crate) fn whole_frames((size, frames): ((u32, u32), image::Frames<'static>)) -> Decoded {
    (size, Box::new(WholeFrames { frames, frame: Default::default(), y: 0 }))
}

struct WholeFrames {
    frames: image::Frames<'static>,
    frame: image::RgbaImage,
    y: usize,
}

impl Subframes for WholeFrames {
    fn next_subframe(&mut self) -> ImageResult<Option<Subframe>> {
        (self.frame, self.y) = Default::default();
        let Some(frame) = self.frames.next().transpose()? else { return Ok(None) };
        self.frame = frame.into_buffer();
        Ok(Some(Subframe::whole(self.frame.dimensions())))
    }

    fn next_row(&mut self) -> ImageResult<Option<Pixels<'_>>> {
        let mut rows = self.frame.as_chunks().0.chunks(self.frame.width().max(1) as usize);
        self.y += 1;
        Ok(rows.nth(self.y - 1).map(Pixels::Colors))
    }
}
