//! A recipe with nothing left to decide.

use fearless_simd::Level;

use super::fire::{Fire, Flames};
use super::pack::packed;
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

packed!(Plan { seed, flames, timeline, painter } if |plan| {
    plan.flames.shape.as_ref().is_none_or(|shape| shape.area.lies_in(plan.painter.canvas.grid()))
});

impl Plan {
    /// Gives it another width, with whatever is placed in it still in the middle.
    pub(super) fn widen(&mut self, width: usize) {
        let canvas = &mut self.painter.canvas;
        let Some(shape) = &mut self.flames.shape else { return canvas.width = width };
        let added = width.saturating_sub(canvas.width);
        let columns = added / 2 / canvas.scale;
        canvas.width += added;
        shape.area.move_right(columns);
        if let Some(subject) = &mut self.painter.subject {
            subject.area.move_right(columns * canvas.scale);
        }
    }

    /// Its fire, cold and before its first tick.
    pub(super) fn playhead(&self, simd: Level) -> Playhead {
        let fire = Fire::cold(self.painter.canvas.grid(), self.seed, &self.flames, simd);
        Playhead::new(fire, self.timeline.clone())
    }
}
