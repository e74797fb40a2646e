//! A recipe as a stream of frames.

use std::collections::VecDeque;
use std::iter::Take;
use std::sync::Arc;

use fearless_simd::Level;

use crate::canvas::Canvas;
use crate::fire::Fire;
use crate::frame::Frame;
use crate::palette::ColorTable;
use crate::recipe::Recipe;
use crate::values::FuelState;

const RECENT_FRAMES: usize = 8;

impl Recipe {
    /// The frames of the animation.
    pub fn frames(&self) -> Take<Frames> {
        self.frames_from(0).take(self.settings().frames as usize)
    }

    /// One frame, which may lie past the last. A far one costs no more than a near one.
    pub fn frame(&self, number: u64) -> Frame {
        self.frames_from(number).advance(None)
    }

    /// The frames from `first` on, without end.
    pub fn frames_from(&self, first: u64) -> Frames {
        Frames::new(self, first, Level::new())
    }
}

/// An endless iterator over the frames of a [`Recipe`].
pub struct Frames {
    fire: Fire,
    canvas: Canvas,
    table: ColorTable,
    simd: Level,
    /// Buffers to use again once their frames are dropped, which keeps memory low and warm.
    recent: VecDeque<Arc<Vec<u8>>>,
}

impl Frames {
    fn new(recipe: &Recipe, first: u64, simd: Level) -> Self {
        let Recipe { canvas, flames, schedule, table, .. } = recipe;
        let seed = recipe.settings().seed;
        Self {
            fire: Fire::before_frame(first, canvas.grid(), seed, flames, schedule, simd),
            canvas: *canvas,
            table: table.clone(),
            simd,
            recent: VecDeque::new(),
        }
    }

    /// The next frame, with the fuel in this state whatever the recipe says.
    pub fn next_with(&mut self, fuel: FuelState) -> Frame {
        self.advance(Some(fuel))
    }

    fn advance(&mut self, fuel: Option<FuelState>) -> Frame {
        let unused = self.recent.iter().position(|cells| Arc::strong_count(cells) == 1);
        let mut cells = unused.and_then(|index| self.recent.remove(index)).unwrap_or_default();
        self.table.write_indices(self.fire.tick(fuel), Arc::make_mut(&mut cells), self.simd);
        self.recent.push_front(cells.clone());
        self.recent.truncate(RECENT_FRAMES);
        Frame { canvas: self.canvas, cells, colors: self.table.colors.clone() }
    }
}

impl Iterator for Frames {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        Some(self.advance(None))
    }

    /// Frames that are passed over are never coloured.
    fn nth(&mut self, skipped: usize) -> Option<Frame> {
        (0..skipped).for_each(|_| _ = self.fire.tick(None));
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::{Fuel, Settings};
    use crate::shape::Shape;
    use crate::values::{Style, Wind};

    /// The instruction sets that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lesser = [
            best.as_sse4_2().map(fearless_simd::Simd::level),
            best.as_avx2().map(fearless_simd::Simd::level),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lesser = [None];
        lesser.into_iter().flatten().chain([Level::baseline(), best]).collect()
    }

    #[test]
    fn every_instruction_set_gives_the_same_frames() {
        let ring = Shape::new(3, &[true, true, true, true, false, true, true, true, true]).unwrap();
        let rules = [(None, Fuel::Floor), (Wind::new(-70), Fuel::Floor), (None, Fuel::Shape(ring))];
        for (wind, fuel) in rules {
            for (style, width) in [1, 63, 64, 203]
                .into_iter()
                .flat_map(|width| [(Style::Classic, width), (Style::Psx, width)])
            {
                let settings = Settings {
                    width: Some(width),
                    style,
                    wind,
                    fuel: fuel.clone(),
                    ..Settings::default()
                };
                let recipe = Recipe::new(settings).unwrap();
                for (level, first) in
                    levels().into_iter().flat_map(|level| [(level, 0), (level, 1 << 40)])
                {
                    let frames = Frames::new(&recipe, first, level).take(60);
                    assert!(frames.eq(recipe.frames_from(first).take(60)), "{level:?} {recipe:?}");
                }
            }
        }
    }
}
