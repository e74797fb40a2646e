//! A picture's file as pixels, whatever its format.

use super::decode::{Decoded, decode};
use super::svg::Svg;
use super::svg::reading::Reading;
use crate::engine::base::MAX_MEGAPIXELS;
use crate::read::error::ReadError;
use crate::read::file::Megabytes;

pub(super) const LIMIT: Megabytes = Megabytes(128);

/// An SVG is never rendered with more pixels than this on its longer side.
pub(super) const MOST_SVG_SIDE: usize = 4096;

/// A picture with nothing cut out of it. `longer_side` says how large to render an SVG.
pub(super) fn whole(
    bytes: &[u8],
    reading: Reading,
    longer_side: fn(&Svg) -> usize,
) -> Result<Decoded, ReadError> {
    LIMIT.check(bytes)?;
    match Svg::read(bytes, reading)? {
        Some(svg) => {
            let page = svg.render_page(longer_side(&svg).clamp(1, MOST_SVG_SIDE));
            Ok(Decoded { reel: page.ok_or_else(ReadError::blank)?.into(), is_raw: false })
        }
        None => decode(bytes, MAX_MEGAPIXELS as usize * 1_000_000),
    }
}
