//! What an animation's next picture is laid over.

use std::ops::Range;
use std::rc::Rc;

use image::Pixel;

use super::rows::{Enlarged, Row};
use crate::engine::base::{Area, Size};
use crate::engine::color::Rgba;
use crate::engine::paint::Frame;
use crate::formats::decoded::{Subframe, TRANSPARENT};
use crate::read::Disposal;

/// Earlier pictures have been confirmed, so the screen holds a known frame and needs no canvas.
pub(super) struct Screen {
    shown: Enlarged,
    cleared: Area,
    /// The rows drawn so far. `None` unless a photo is missing, when `shown` does not give every
    /// pixel. Equal rows that are adjacent share their memory.
    drawn: Option<Vec<Rc<Vec<Rgba>>>>,
    indices: Vec<u8>,
    colors: Vec<Rgba>,
}

impl Screen {
    /// A transparent screen for frames like this one.
    pub(super) fn new(frame: Frame) -> Self {
        let (columns, rows) = (frame.canvas.width, frame.canvas.height);
        let lacks_photo = frame.colors.iter().skip(1).any(|color| color[3] == 0);
        let drawn =
            lacks_photo.then(|| Rc::new(vec![TRANSPARENT; columns])).map(|row| vec![row; rows]);
        let (shown, cleared) = (Enlarged::new(frame, 0), Area::whole(Size { columns, rows }));
        Self { shown, cleared, drawn, indices: Vec::new(), colors: Vec::new() }
    }

    /// Pixels across and down.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.shown.frame.canvas.width, self.shown.frame.canvas.height)
    }

    pub(super) fn visible_part(&self, picture: &Subframe) -> Area {
        let cut = |span: &Range<usize>, end: usize| span.start.min(end)..span.end.min(end);
        let (Area { columns, rows }, (width, height)) = (&picture.area, self.size());
        Area { columns: cut(columns, width), rows: cut(rows, height) }
    }

    /// A row as indices into the frame's colours, or `None` if they cannot express it.
    pub(super) fn indices(&mut self, y: usize) -> Option<&[u8]> {
        if self.drawn.is_some() {
            return None;
        }
        let (indices, colors) = self.shown.row(y);
        if !self.cleared.rows.contains(&y) {
            return Some(indices);
        }
        indices.clone_into(&mut self.indices);
        self.indices[self.cleared.columns.clone()].fill(0);
        (colors[0][3] == 0).then_some(&self.indices)
    }

    pub(super) fn colors(&mut self, y: usize) -> &[Rgba] {
        if let Some(drawn) = &self.drawn {
            return &drawn[y];
        }
        let (indices, colors) = self.shown.row(y);
        self.colors.clear();
        self.colors.extend(indices.iter().map(|&index| colors[usize::from(index)]));
        if self.cleared.rows.contains(&y) {
            self.colors[self.cleared.columns.clone()].fill(TRANSPARENT);
        }
        &self.colors
    }

    /// Draws a row on the screen, once it has been compared.
    pub(super) fn draw(&mut self, picture: &Subframe, row: Row) {
        if picture.disposal == Disposal::Keep {
            self.change_drawn(row.place.y, |pixels| {
                for (x, color) in row.colors() {
                    pixels[x] = if picture.is_blended { blend(pixels[x], color) } else { color };
                }
            });
        }
    }

    /// Disposes of a picture that has been found to show `frame`.
    pub(super) fn dispose(&mut self, picture: &Subframe, frame: Frame) {
        self.cleared = match picture.disposal {
            Disposal::Keep => Area { columns: 0..0, rows: 0..0 },
            Disposal::Clear => self.visible_part(picture),
            Disposal::Restore => return,
        };
        self.shown = Enlarged::new(frame, 0);
        let Area { columns, rows } = self.cleared.clone();
        rows.for_each(|y| self.change_drawn(y, |pixels| pixels[columns.clone()].fill(TRANSPARENT)));
    }

    fn change_drawn(&mut self, y: usize, change: impl FnOnce(&mut Vec<Rgba>)) {
        let Some(drawn) = &mut self.drawn else { return };
        change(Rc::make_mut(&mut drawn[y]));
        if y > 0 && drawn[y] == drawn[y - 1] {
            drawn[y] = drawn[y - 1].clone();
        }
    }
}

pub(super) fn blend(under: Rgba, over: Rgba) -> Rgba {
    let mut color = image::Rgba(under);
    color.blend(&image::Rgba(over));
    color.0
}
