//! Lossless WebP, animated or still.

mod frames;
mod read;
mod riff;
mod xmp;

use std::io::{self, Write};

use self::frames::{Coded, FrameEncoder, Tables};
pub(super) use self::read::CONTAINER;
use self::riff::{Riff, chunk, u24};
use super::header::Header;
use crate::compress::vp8l;
use crate::engine::base::MAX_SIDE;
use crate::parallel::pipeline::{Batch, Pipeline};

const _: () = assert!(MAX_SIDE <= vp8l::MAX_SIDE, "a picture must fit in a WebP");

/// Flags of the file.
const IS_ANIMATED: u8 = 1 << 1;
const HAS_XMP: u8 = 1 << 2;
const HAS_ALPHA: u8 = 1 << 4;

/// A flag of a frame.
const DO_NOT_BLEND: u8 = 1 << 1;

pub(super) fn write(out: &mut dyn Write, header: &Header, pipeline: Pipeline) -> io::Result<()> {
    let (tables, is_animated) = (Tables::new(header), pipeline.frame_count > 1);
    let mut riff = Riff::new();
    let flags = HAS_XMP
        | if is_animated { IS_ANIMATED } else { 0 }
        | if tables.have_alpha() { HAS_ALPHA } else { 0 };
    let (width, height) = (u24(header.canvas.width - 1), u24(header.canvas.height - 1));
    riff.add(&chunk(b"VP8X", &[&[flags, 0, 0, 0], &width, &height]))?;
    if is_animated {
        let plays = header.plays.times().unwrap_or(0);
        let [red, green, blue, alpha] = header.colors[0];
        riff.add(&chunk(b"ANIM", &[&[blue, green, red, alpha], &plays.to_le_bytes()]))?;
    }

    let new_encoder = || {
        let mut encoder = FrameEncoder::new(header, &tables);
        move |batch: &Batch| {
            let chunks = (batch.first..).zip(batch.pairs()).map(|(number, (previous, frame))| {
                let coded = encoder.encode(previous, frame);
                match is_animated {
                    true => frame_chunk(&coded, header.fps.delay(number as u32, 1000)),
                    false => chunk(b"VP8L", &[&coded.data]),
                }
            });
            chunks.collect::<Vec<_>>()
        }
    };
    let batch_length = pipeline.batch_length();
    pipeline.run(batch_length, new_encoder, |chunks| {
        chunks.iter().try_for_each(|chunk| riff.add(chunk))
    })?;
    riff.add(&chunk(xmp::CHUNK, &[xmp::packet(&(header.label)(0)).as_bytes()]))?;
    riff.finish(out)
}

fn frame_chunk(Coded { across, down, blends, data }: &Coded, milliseconds: u64) -> Vec<u8> {
    let place = [across.start / 2, down.start / 2, across.len() - 1, down.len() - 1].map(u24);
    let flags = if *blends { 0 } else { DO_NOT_BLEND };
    let picture = chunk(b"VP8L", &[data]);
    chunk(b"ANMF", &[place.as_flattened(), &u24(milliseconds as usize), &[flags], &picture])
}
