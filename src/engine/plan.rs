//! A recipe with nothing left to decide.

use fearless_simd::Level;

use super::fire::{Fire, Flames};
use super::picture::Painter;
use super::timeline::{Playhead, Timeline};

/// All that makes pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub seed: u64,
    pub flames: Flames,
    pub timeline: Timeline,
    pub painter: Painter,
}

impl Plan {
    /// Its fire, cold and before its first tick.
    pub(super) fn playhead(&self, simd: Level) -> Playhead {
        let fire = Fire::cold(self.painter.canvas.grid(), self.seed, &self.flames, simd);
        Playhead::new(fire, self.timeline.clone())
    }
}
