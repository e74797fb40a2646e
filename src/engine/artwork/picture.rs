//! A still picture to put in a fire.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::INK_LEVELS;
use crate::engine::canvas::{GridSize, MAX_SIDE};
use crate::engine::color::{Color, Rgba};
use crate::engine::pack::packed;
use crate::engine::picture::MAX_COLORS;
use crate::engine::values::rounded;

/// A picture in up to 256 colours, which may be clear in part. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    size: GridSize,
    colors: Arc<[Rgba]>,
    indices: Arc<[u8]>,
}

packed!(Picture { size, colors, indices } if |picture| picture.is_whole());

impl Picture {
    /// A picture from rows of `width` indices into `colors`, which are red, green, blue and alpha.
    ///
    /// There is none unless the rows are whole, each index has a colour, and
    /// each side is from 1 to 16384 pixels.
    pub fn new(width: usize, colors: &[[u8; 4]], indices: &[u8]) -> Option<Self> {
        let size = GridSize { columns: width, rows: indices.len().checked_div(width)? };
        Some(Self { size, colors: colors.into(), indices: indices.into() }).filter(Self::is_whole)
    }

    pub(crate) fn from_parts(size: GridSize, colors: Arc<[Rgba]>, indices: Arc<[u8]>) -> Self {
        let picture = Self { size, colors, indices };
        debug_assert!(picture.is_whole());
        picture
    }

    /// White ink that covers each pixel this much, from 0 to 255.
    pub(crate) fn stencil(size: GridSize, coverage: &[u8]) -> Self {
        const FULL: usize = INK_LEVELS - 1;
        let colors = (0..INK_LEVELS).map(|level| [255, 255, 255, rounded(255 * level, FULL) as u8]);
        let indices = coverage.iter().map(|&part| rounded(FULL * usize::from(part), 255) as u8);
        Self::from_parts(size, colors.collect(), indices.collect())
    }

    /// A stencil in another ink.
    pub(crate) fn inked(&self, ink: Color) -> Self {
        let inked = |(index, color): (usize, &Rgba)| {
            if index < INK_LEVELS { ink.with_alpha(color[3]) } else { *color }
        };
        Self { colors: self.colors.iter().enumerate().map(inked).collect(), ..self.clone() }
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = Rgba> {
        self.indices.iter().map(|&index| self.colors[usize::from(index)])
    }

    pub(crate) fn alphas(&self) -> Vec<u8> {
        self.pixels().map(|color| color[3]).collect()
    }

    fn is_whole(&self) -> bool {
        let has_color =
            |&last: &u8| (usize::from(last) + 1..=MAX_COLORS).contains(&self.colors.len());
        self.size.cells() == self.indices.len()
            && self.size.columns.max(self.size.rows) <= MAX_SIDE as usize
            && self.indices.iter().max().is_some_and(has_color)
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.size.columns as u32
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.size.rows as u32
    }

    /// The red, green, blue and alpha of each index.
    pub fn colors(&self) -> &[[u8; 4]] {
        &self.colors
    }

    /// An index for each pixel, top row first.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    pub(crate) fn size(&self) -> GridSize {
        self.size
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.indices[y * self.size.columns..][..self.size.columns]
    }

    /// Each new pixel takes the old one under its centre.
    pub(crate) fn resized(&self, size: GridSize) -> Self {
        let nearest = |at: usize, new: usize, old: usize| (2 * at + 1) * old / (2 * new);
        let indices = (0..size.rows).flat_map(|y| {
            let row = self.row(nearest(y, size.rows, self.size.rows));
            (0..size.columns).map(move |x| row[nearest(x, size.columns, row.len())])
        });
        Self { size, colors: self.colors.clone(), indices: indices.collect() }
    }
}
