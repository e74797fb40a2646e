//! Animated PNG.

use std::io::{self, Write};

use png::text_metadata::TEXtChunk;
use png::{BitDepth, BlendOp, DisposeOp, FrameControl, Writer, chunk};

use super::encoder::{encoder, into_io};
use super::scanlines::{Filter, Scanlines, bit_depth};
use crate::engine::paint::Frame;
use crate::formats::header::Header;
use crate::formats::holes::EVEN;
use crate::formats::label::KEYWORD;
use crate::formats::patch::Patch;
use crate::parallel::pipeline::{Batch, Pipeline};

/// ffmpeg takes an APNG for a still unless its pixels start within 2048 bytes, of which
/// colours may take over half. A longer label than this comes after the frames.
const LONGEST_LEADING_LABEL: usize = 850;

pub(crate) fn write_animation(
    out: &mut dyn Write,
    header: &Header,
    pipeline: Pipeline,
) -> io::Result<()> {
    let mut label = Some((header.label)(0));
    let leading = label.take_if(|label| label.len() <= LONGEST_LEADING_LABEL);
    let mut encoder = encoder(out, header, (header.canvas.width, header.canvas.height), leading)?;
    let plays = header.plays.times().unwrap_or(0).into();
    encoder.set_animated(pipeline.frame_count as u32, plays).map_err(into_io)?;
    let mut png = encoder.write_header().map_err(into_io)?;

    let new_encoder = || {
        let mut encoder = FrameEncoder::new(header);
        move |batch: &Batch| {
            batch.pairs().map(|(previous, frame)| encoder.encode(previous, frame)).collect()
        }
    };
    let mut sequence_number = 0;
    let batch_length = pipeline.batch_length();
    pipeline.run(batch_length, new_encoder, |frames: Vec<_>| {
        let mut frames = frames.into_iter();
        frames.try_for_each(|frame| {
            write_frame(&mut png, frame, &mut sequence_number).map_err(into_io)
        })
    })?;
    if let Some(label) = label {
        png.write_text_chunk(&TEXtChunk::new(KEYWORD, label)).map_err(into_io)?;
    }
    png.finish().map_err(into_io)
}

/// `png` has no call for a frame that is already compressed.
fn write_frame(
    png: &mut Writer<impl Write>,
    (control, data): (FrameControl, Vec<u8>),
    sequence_number: &mut u32,
) -> Result<(), png::EncodingError> {
    let mut whole_chunk = Vec::new();
    FrameControl { sequence_number: *sequence_number, ..control }.encode(&mut whole_chunk)?;
    png.write_chunk(chunk::fcTL, &whole_chunk[8..whole_chunk.len() - 4])?;
    *sequence_number += 1;
    if *sequence_number == 1 {
        return png.write_chunk(chunk::IDAT, &data);
    }
    png.write_chunk(chunk::fdAT, &[&sequence_number.to_be_bytes()[..], &data].concat())?;
    *sequence_number += 1;
    Ok(())
}

/// One thread's compressor and buffers.
struct FrameEncoder<'a> {
    header: &'a Header<'a>,
    scanlines: Scanlines,
    cells: Vec<u8>,
}

impl<'a> FrameEncoder<'a> {
    fn new(header: &'a Header) -> Self {
        Self { header, scanlines: Scanlines::new(header), cells: Vec::new() }
    }

    fn encode(&mut self, previous: Option<&Frame>, frame: &Frame) -> (FrameControl, Vec<u8>) {
        let mut patch = Patch::to_store(self.header, previous, frame);
        if bit_depth(self.header) != BitDepth::Eight {
            // Below 8 bits a pixel, ffmpeg misreads a frame's x offset as bytes, so it must be 0.
            patch.area.columns.start = 0;
        }
        let (filter, blend_op) = match previous.zip(self.header.unchanged_index()) {
            // Tall flames gain more from a filter than from holes.
            Some((before, hole)) if !patch.has_tall_flames(self.header, previous) => {
                patch.copy_with_holes(before, hole, EVEN, &mut self.cells);
                (Filter::None, BlendOp::Over)
            }
            _ => {
                patch.copy_to(&mut self.cells);
                (Scanlines::picture_filter(self.header), BlendOp::Source)
            }
        };
        let control = FrameControl {
            sequence_number: 0,
            width: patch.across().len() as u32,
            height: patch.down().len() as u32,
            x_offset: patch.across().start as u32,
            y_offset: patch.down().start as u32,
            delay_num: self.header.fps.seconds,
            delay_den: self.header.fps.frames,
            dispose_op: DisposeOp::None,
            blend_op,
        };
        (control, self.scanlines.stream(patch.canvas, &patch.area, &self.cells, filter))
    }
}
