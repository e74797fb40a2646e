//! From indexed frames and an opaque comment to bytes, a file per format.

pub(crate) mod apng;
pub(crate) mod atlas;
mod bits;
pub(crate) mod css;
mod entropy;
pub(crate) mod gif;
mod huffman;
mod patch;
mod pipeline;
pub(crate) mod png;
mod scanlines;
pub(crate) mod sheet;
mod zlib;

pub(crate) use self::pipeline::Pipeline;
use crate::canvas::Canvas;
use crate::palette::Rgba;
use crate::values::{Fps, Plays};

/// Marks our comment among a file's others.
pub(crate) const KEYWORD: &str = "doomfire";

/// What a file says before its frames.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub canvas: Canvas,
    /// If any is clear, it is the first.
    pub colors: &'a [Rgba],
    pub fps: Fps,
    pub plays: Plays,
    /// Whether every frame is stored whole.
    pub full_frames: bool,
    /// Whether colours run in bands from the bottom up, as over a floor of fuel. Only sizes depend on it.
    pub is_banded: bool,
    /// ASCII text to embed.
    pub comment: &'a str,
}

impl Header<'_> {
    fn is_see_through(&self) -> bool {
        self.colors[0][3] == 0
    }

    /// An extra, clear index that means "as in the frame before". A see-through
    /// picture cannot have one, as nothing could then turn a pixel clear again.
    fn unchanged_index(&self) -> Option<u8> {
        (!self.full_frames && !self.is_see_through()).then_some(self.colors.len() as u8)
    }
}
