//! A logo at its place in the picture, at the output's resolution.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::mix::{Blends, Table, over};
use super::{MAX_COLORS, Picture};
use crate::engine::canvas::{Area, Canvas};
use crate::engine::color::Rgba;
use crate::engine::pack::packed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Subject {
    pub picture: Picture,
    /// The pixels that it covers.
    pub area: Area,
    /// For each of the picture's own colours, what it makes of the pixel beneath.
    blends: Arc<[Blends]>,
}

packed!(Subject { picture, area, blends } if |subject| {
    subject.area.size() == subject.picture.size()
        && subject.blends.len() == subject.picture.colors().len()
});

impl Subject {
    /// Adds to the fire's `colors` the picture's own, then its edges over the
    /// ground, for as long as one index stays free for the encoders.
    pub(crate) fn new(picture: Picture, area: Area, colors: &mut Vec<Rgba>) -> Self {
        let (beneath, ground) = (colors.len(), colors[0]);
        let own = || picture.colors().iter().copied();
        let edges = own().map(|color| over(color, ground));
        let has_soft_edges = colors.iter().any(|color| (1..u8::MAX).contains(&color[3]));
        for color in own().filter(|color| color[3] == u8::MAX).chain(edges) {
            let may_show = color[3] == u8::MAX || has_soft_edges;
            if may_show && colors.len() < MAX_COLORS - 1 && !colors.contains(&color) {
                colors.push(color);
            }
        }
        let table = Table::new(colors);
        Self { blends: own().map(|color| table.blends(color, beneath)).collect(), picture, area }
    }

    pub(super) fn crosses(&self, y: usize) -> bool {
        self.area.rows.contains(&y)
    }

    pub(super) fn lay_over(&self, y: usize, row: &mut [u8]) {
        let own = self.picture.row(y - self.area.rows.start);
        for (pixel, &own) in row[self.area.columns.start..].iter_mut().zip(own) {
            *pixel = self.blends[usize::from(own)][usize::from(*pixel)];
        }
    }

    /// How much of each of the grid's cells it covers, from 0 to 255.
    pub(crate) fn coverage(&self, canvas: Canvas) -> Vec<u8> {
        let (grid, colors) = (canvas.grid(), self.picture.colors());
        let mut coverage = Vec::with_capacity(grid.cells());
        let mut sums = vec![0_u64; grid.columns];
        for row in 0..grid.rows {
            for y in canvas.down(row..row + 1).filter(|&y| self.crosses(y)) {
                let own = self.picture.row(y - self.area.rows.start);
                for (x, &index) in self.area.columns.clone().zip(own) {
                    sums[x / canvas.scale] += u64::from(colors[usize::from(index)][3]);
                }
            }
            let mean = |sum: &mut u64| core::mem::take(sum).div_ceil(canvas.scale.pow(2) as u64);
            coverage.extend(sums.iter_mut().map(|sum| mean(sum) as u8));
        }
        coverage
    }
}
