//! Animated GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{AnyExtension, DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use super::lzw::{LANES, Lzw, Stream};
use super::patch::{Patch, roughness};
use super::pipeline::Batch;
use super::{Header, KEYWORD, Pipeline};
use crate::frame::Frame;
use crate::values::Plays;

/// Larger frames share the coder's lanes alone, so that few are in memory at once.
const MAX_PIXELS_PER_LANE: usize = 600_000;

pub(crate) fn write(out: impl Write, header: &Header, pipeline: Pipeline) -> io::Result<()> {
    let mut palette: Vec<_> = header.colors.iter().flat_map(|color| &color[..3]).copied().collect();
    let unchanged = header.unchanged_index();
    palette.extend(unchanged.into_iter().flat_map(|_| &header.colors[0][..3]));
    let (width, height) = (header.canvas.width as u16, header.canvas.height as u16);
    let mut gif = Encoder::new(out, width, height, &palette).map_err(into_io)?;
    let repeat = match header.plays {
        Plays::Forever => Repeat::Infinite,
        Plays::Times(plays) => Repeat::Finite(plays.get() - 1),
    };
    gif.set_repeat(repeat).map_err(into_io)?;
    let comment = format!("{KEYWORD} {}", header.comment);
    gif.write_raw_extension(AnyExtension(Extension::Comment as u8), &[comment.as_bytes()])
        .map_err(into_io)?;

    let (batch_length, cuts) = match pipeline.frame_pixels {
        ..=MAX_PIXELS_PER_LANE => (pipeline.batch_length().next_multiple_of(LANES), 1),
        _ => (1, LANES),
    };
    let new_encoder = || {
        let mut encoder = FrameEncoder::new(header, palette.len() / 3, cuts);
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
    lzw: Lzw,
    cuts: usize,
    cells: Vec<u8>,
    /// The pixels of each frame in the batch.
    images: Vec<Vec<u8>>,
}

impl<'a> FrameEncoder<'a> {
    fn new(header: &'a Header, palette_size: usize, cuts: usize) -> Self {
        Self { header, lzw: Lzw::new(palette_size), cuts, cells: Vec::new(), images: Vec::new() }
    }

    fn encode(&mut self, batch: &Batch) -> Vec<gif::Frame<'static>> {
        self.images.resize_with(batch.frames.len(), Vec::new);
        let pairs = batch.pairs().enumerate();
        let mut frames: Vec<_> =
            pairs.map(|(n, (previous, frame))| self.prepare(n, previous, frame)).collect();
        let streams = self
            .images
            .iter()
            .map(|symbols| Stream { symbols, code_limit: code_limit(symbols.len()) });
        let compressed = self.lzw.compress(&streams.collect::<Vec<_>>(), self.cuts);
        for (frame, compressed) in frames.iter_mut().zip(compressed) {
            frame.buffer = Cow::Owned(compressed.0);
        }
        frames
    }

    /// Fills image `n` with the pixels to store, and describes them.
    fn prepare(
        &mut self,
        n: usize,
        previous: Option<&Frame>,
        frame: &Frame,
    ) -> gif::Frame<'static> {
        let see_through = self.header.is_see_through();
        let patch = match previous.filter(|_| !self.header.full_frames) {
            None => Patch::whole(frame),
            Some(_) if see_through => Patch::visible(frame),
            Some(previous) => Patch::changed(previous, frame),
        };
        let image = &mut self.images[n];
        patch.copy_to(image);
        let mut transparent = see_through.then_some(0);
        if let Some((previous, unchanged)) = previous.zip(self.header.unchanged_index()) {
            patch.copy_changes_to(previous, unchanged, &mut self.cells);
            // In fast, smooth flames, holes for unchanged cells break more runs than they join.
            if 9 * roughness(&self.cells, 1) <= 10 * roughness(image, 1) {
                std::mem::swap(image, &mut self.cells);
                transparent = Some(unchanged);
            }
        }
        if patch.canvas.scale > 1 {
            self.cells.clone_from(image);
            image.clear();
            patch.canvas.enlarge(&self.cells, &patch.area, image);
        }
        gif::Frame {
            // Kept pixels would show through clear ones as trails.
            dispose: if see_through { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent,
            left: patch.across().start as u16,
            top: patch.down().start as u16,
            width: patch.across().len() as u16,
            height: patch.down().len() as u16,
            ..Default::default()
        }
    }
}

/// Colours change with the row, so a dictionary goes stale within a few rows'
/// share of the picture. These limits gave the smallest files.
fn code_limit(pixels: usize) -> u16 {
    match pixels {
        ..3_500 => 256,
        3_500..14_000 => 512,
        14_000..42_000 => 1024,
        42_000..140_000 => 2048,
        _ => 4096,
    }
}
