//! From heat to an indexed picture of up to 256 colours.

mod frame;
mod indexed;
mod mix;
mod subject;

use alloc::sync::Arc;
use alloc::vec::Vec;

use fearless_simd::Level;

pub use self::frame::Frame;
pub use self::indexed::Picture;
pub(crate) use self::subject::Subject;
use super::canvas::{Canvas, GridSize, WIDEST_STORE};
use super::color::{HeatIndices, Rgba};
use super::fire::Heat;
use super::pack::packed;

/// The most colours in a picture.
pub(crate) const MAX_COLORS: usize = 256;

/// Lays flames and a subject into one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Painter {
    /// How the fire's cells map to pixels.
    pub canvas: Canvas,
    /// If any is clear, it is the first.
    pub colors: Arc<[Rgba]>,
    pub flames: HeatIndices,
    pub subject: Option<Subject>,
}

packed!(Painter { canvas, colors, flames, subject } if |painter| {
    let pixels = GridSize { columns: painter.canvas.width, rows: painter.canvas.height };
    painter.subject.as_ref().is_none_or(|subject| subject.area.lies_in(pixels))
});

/// The rows that a painter works in.
#[derive(Clone)]
pub(crate) struct Rows {
    cells: Vec<u8>,
    flames: Vec<u8>,
    layered: Vec<u8>,
}

impl Rows {
    pub(crate) fn new(canvas: Canvas) -> Self {
        let row = || alloc::vec![0; canvas.width + canvas.scale + WIDEST_STORE];
        Self { cells: row(), flames: row(), layered: row() }
    }
}

impl Painter {
    /// How a frame's indices map to pixels. A plain fire needs only one for each cell.
    pub(crate) fn frame_canvas(&self) -> Canvas {
        if self.subject.is_some() { Canvas { scale: 1, ..self.canvas } } else { self.canvas }
    }

    /// Makes a plain fire a pixel for each cell.
    pub(crate) fn leave_enlarging_to_the_viewer(&mut self) {
        let GridSize { columns, rows } = self.canvas.grid();
        if self.subject.is_none() {
            self.canvas = Canvas { width: columns, height: rows, scale: 1 };
        }
    }

    /// Replaces `indices` with those of a frame.
    pub(crate) fn paint(
        &self,
        heats: &[Heat],
        rows: &mut Rows,
        simd: Level,
        indices: &mut Vec<u8>,
    ) {
        indices.clear();
        indices.reserve(self.frame_canvas().grid().cells());
        match self.subject {
            None => self.flames.append(heats, indices, simd),
            Some(_) => {
                self.paint_pixels(heats, rows, simd, &mut |row| indices.extend_from_slice(row));
            }
        }
    }

    /// Gives `consume` the indices of each row of pixels, from the top.
    pub(crate) fn paint_pixels(
        &self,
        heats: &[Heat],
        Rows { cells, flames, layered }: &mut Rows,
        simd: Level,
        consume: &mut dyn FnMut(&[u8]),
    ) {
        for (row, heats) in heats.chunks_exact(self.canvas.grid().columns).enumerate() {
            cells.clear();
            self.flames.append(heats, cells, simd);
            flames.clear();
            self.canvas.widen(cells, self.canvas.width, flames);
            for y in self.canvas.down(row..row + 1) {
                match &self.subject {
                    Some(subject) if subject.crosses(y) => {
                        layered.clone_from(flames);
                        subject.lay_over(y, layered);
                        consume(layered);
                    }
                    _ => consume(flames),
                }
            }
        }
    }
}
