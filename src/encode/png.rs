//! Indexed PNG stills, and the container that APNG and sprite sheets share.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError, chunk};

use super::pipeline::Batch;
use super::scanlines::{Scanlines, bit_depth};
use super::{Header, KEYWORD, Pipeline};
use crate::canvas::Area;

/// One compressed frame, ready to be written as a file.
pub(crate) struct Still(Vec<u8>);

impl Still {
    pub(crate) fn write(&self, out: impl Write, header: &Header) -> io::Result<()> {
        let encoder = encoder(out, header, header.canvas.width, header.canvas.height)?;
        let mut png = encoder.write_header().map_err(into_io)?;
        png.write_chunk(chunk::IDAT, &self.0).map_err(into_io)?;
        png.finish().map_err(into_io)
    }
}

/// Compresses every frame on its own, and passes them to `consume` in order.
pub(crate) fn stills<E: From<io::Error>>(
    header: &Header,
    pipeline: Pipeline,
    mut consume: impl FnMut(Still) -> Result<(), E>,
) -> Result<(), E> {
    let canvas = header.canvas;
    let (area, filter) = (&Area::whole(canvas.grid()), Scanlines::picture_filter(canvas));
    let new_encoder = || {
        let mut scanlines = Scanlines::new(header);
        move |batch: &Batch| {
            let frames = batch.frames.iter();
            frames
                .map(|frame| Still(scanlines.stream(canvas, area, &frame.cells, filter)))
                .collect()
        }
    };
    let batch_length = pipeline.batch_length();
    pipeline.run(batch_length, new_encoder, |stills: Vec<_>| {
        stills.into_iter().try_for_each(&mut consume)
    })
}

/// An encoder with the palette and the comment set.
pub(super) fn encoder<W: Write>(
    out: W,
    header: &Header,
    width: usize,
    height: usize,
) -> io::Result<Encoder<'static, W>> {
    let [red, green, blue, _] = header.colors[0];
    let unchanged = header.unchanged_index().map(|_| [red, green, blue, 0]);
    let colors: Vec<_> = header.colors.iter().copied().chain(unchanged).collect();

    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(bit_depth(header));
    encoder.set_palette(colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<_>>());
    if let Some(last) = colors.iter().rposition(|color| color[3] < u8::MAX) {
        encoder.set_trns(colors[..=last].iter().map(|color| color[3]).collect::<Vec<_>>());
    }
    encoder.add_text_chunk(KEYWORD.into(), header.comment.into()).map_err(into_io)?;
    Ok(encoder)
}

pub(super) fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
