//! Animated GIF.

mod order;
mod pixels;
mod read;
mod tactics;

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{AnyExtension, DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use self::order::{HOLE, Order};
use self::pixels::Pixels;
pub(super) use self::read::CONTAINER;
use super::header::Header;
use super::label::KEYWORD;
use super::patch::Patch;
use crate::compress::lzw::{Image, LANES, Lzw};
use crate::parallel::pipeline::{Batch, Pipeline};

/// A frame with more cells is split across the coder's lanes, so that few are in memory at once.
const MAX_CELLS_PER_LANE: usize = 600_000;

pub(super) fn write(
    out: &mut dyn Write,
    header: &Header,
    mut pipeline: Pipeline,
) -> io::Result<()> {
    let order = &Order::new(header, &mut pipeline);
    let (width, height) = (header.canvas.width as u16, header.canvas.height as u16);
    let mut gif = Encoder::new(out, width, height, &order.palette).map_err(into_io)?;
    let repeat = header.plays.times().map_or(Repeat::Infinite, |times| Repeat::Finite(times - 1));
    gif.set_repeat(repeat).map_err(into_io)?;
    let comment = format!("{KEYWORD} {}", (header.label)(0));
    gif.write_raw_extension(AnyExtension(Extension::Comment as u8), &[comment.as_bytes()])
        .map_err(into_io)?;

    let (batch_length, cuts) = match header.canvas.grid().cells() {
        ..=MAX_CELLS_PER_LANE => ((pipeline.batch_length() / LANES).max(1) * LANES, 1),
        _ => (1, LANES),
    };
    let new_encoder = || {
        let mut encoder =
            FrameEncoder { header, order, lzw: Lzw::new(), cuts, buffers: Vec::new() };
        move |batch: &Batch| encoder.encode(batch)
    };
    let mut delays = (0..).map(|frame| header.fps.delay(frame, 100) as u16);
    pipeline.run(batch_length, new_encoder, |frames| {
        frames.into_iter().zip(&mut delays).try_for_each(|(frame, delay)| {
            gif.write_lzw_pre_encoded_frame(&gif::Frame { delay, ..frame }).map_err(into_io)
        })
    })?;
    gif.into_inner().map_err(into_io)?.flush()
}

fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// One thread's coder and buffers.
struct FrameEncoder<'a> {
    header: &'a Header<'a>,
    order: &'a Order,
    lzw: Lzw,
    cuts: usize,
    /// The cells to store for each frame in the batch.
    buffers: Vec<Vec<u8>>,
}

impl FrameEncoder<'_> {
    fn encode(&mut self, batch: &Batch) -> Vec<gif::Frame<'static>> {
        let is_transparent = self.header.is_transparent();
        self.buffers.resize_with(batch.frames.len(), Vec::new);
        let (mut frames, mut images) = (Vec::new(), Vec::new());
        for ((previous, frame), cells) in batch.pairs().zip(&mut self.buffers) {
            let patch = match is_transparent && previous.is_some() && !self.header.full_frames {
                true => Patch::visible(self.header, frame),
                false => Patch::to_store(self.header, previous, frame),
            };
            let under_holes = previous.filter(|_| self.header.unchanged_index().is_some());
            match under_holes {
                Some(previous) => {
                    patch.copy_with_holes(previous, HOLE, tactics::hole_weight(self.header), cells);
                }
                None => patch.copy_to(cells),
            }
            let code_limit = tactics::code_limit(cells, patch.area.columns.len(), self.header);
            self.order.apply(cells);
            let hole = under_holes.map(|_| order::number_holes(cells));
            let last_symbol = hole.or_else(|| cells.iter().copied().max()).unwrap_or(0);
            frames.push(gif::Frame {
                // Pixels kept from the frame before would show through transparent ones as trails.
                dispose: if is_transparent {
                    DisposalMethod::Background
                } else {
                    DisposalMethod::Keep
                },
                transparent: hole.or(is_transparent.then_some(0)),
                left: patch.across().start as u16,
                top: patch.down().start as u16,
                width: patch.across().len() as u16,
                height: patch.down().len() as u16,
                ..Default::default()
            });
            let pieces = Pixels::in_bands(patch.canvas, &patch.area, cells, self.cuts);
            images.push(Image { pieces, last_symbol, code_limit });
        }
        for (frame, compressed) in frames.iter_mut().zip(self.lzw.compress(images)) {
            frame.buffer = Cow::Owned(compressed.0);
        }
        frames
    }
}
