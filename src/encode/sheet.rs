//! A sprite sheet: every frame in one PNG, left to right and then down.

use std::io::{self, Write};

use png::chunk;

use super::pipeline::Batch;
use super::png::{encoder, into_io};
use super::scanlines::Scanlines;
use super::zlib::{Joiner, Position};
use super::{Header, Pipeline};
use crate::canvas::{Area, Canvas};

/// Where the frames lie in a sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub frame: Canvas,
    pub frames: usize,
    pub columns: usize,
}

impl Layout {
    /// The layout whose longer side is shortest, as phones limit a texture's sides.
    pub(crate) fn near_square(frame: Canvas, frames: usize) -> Self {
        let layouts = (1..=frames).map(|columns| Self { frame, frames, columns });
        layouts.min_by_key(|layout| layout.width().max(layout.height())).expect("there is a frame")
    }

    pub(crate) fn width(self) -> usize {
        self.columns * self.frame.width
    }

    pub(crate) fn height(self) -> usize {
        self.frames.div_ceil(self.columns) * self.frame.height
    }

    /// The left and top of a frame, in pixels.
    pub(crate) fn corner(self, frame: usize) -> (usize, usize) {
        (frame % self.columns * self.frame.width, frame / self.columns * self.frame.height)
    }
}

pub(crate) fn write(
    out: impl Write,
    header: &Header,
    layout: Layout,
    pipeline: Pipeline,
) -> io::Result<()> {
    let encoder = encoder(out, header, layout.width(), layout.height())?;
    let mut png = encoder.write_header().map_err(into_io)?;
    let canvas = header.canvas;
    let (area, filter) = (&Area::whole(canvas.grid()), Scanlines::picture_filter(canvas));
    let new_encoder = || {
        let mut scanlines = Scanlines::new(header);
        move |batch: &Batch| {
            let draw = |y: usize, row: &mut Vec<u8>| {
                batch.frames.iter().for_each(|frame| canvas.widen(frame.row(y), canvas.width, row));
                row.resize(layout.width(), 0);
            };
            let is_last = batch.first + batch.frames.len() == layout.frames;
            scanlines.segment(
                canvas,
                area,
                draw,
                filter,
                if is_last { Position::Last } else { Position::Inner },
            )
        }
    };
    let mut stream = Joiner::default();
    pipeline.run(layout.columns, new_encoder, |strip| {
        png.write_chunk(chunk::IDAT, &stream.push(&strip)).map_err(into_io)
    })?;
    png.finish().map_err(into_io)
}
