//! Giving each logo, mask and text its size and its place.
//!
//! Layers with the same anchor, or with none, form a *stack*: the first is large, and the others
//! are smaller and lie beneath it.

use alloc::vec::Vec;
use core::ops::Range;

use super::rooms;
use crate::engine::art::{Brief, Coloring, DrawError, Drawing, Grain};
use crate::engine::base::{Area, Canvas, Size};
use crate::engine::settings::{Layer, RecipeError, Resolved, Setting, Settings, Source};
use crate::engine::values::{Align, Anchor, LayerSize, Look};

/// Default heights, in percent of the picture's: of a line of text, and of a picture.
const FIRST_IF_ANCHORED: [usize; 2] = [16, 42];
const HEAD_OF_A_LATER_STACK: [usize; 2] = [16, 22];
const BENEATH_ANOTHER: [usize; 2] = [8, 18];

/// The gap between layers, likewise.
const GAP_PERCENT: usize = 6;

/// A figure has at most this many colours. Several share these, which leaves some for the fire,
/// their edges and a photo.
pub(crate) const MOST_FIGURE_COLORS: usize = 112;
const SHARED_COLORS: usize = 160;

/// A layer that has been drawn, and the pixels that it covers.
pub(super) struct Fitted {
    pub drawing: Drawing,
    pub zoom: usize,
    pub area: Area,
}

struct Stack {
    anchor: Option<Anchor>,
    /// Indices into the settings' layers.
    members: Vec<usize>,
}

/// Fits each of the settings' layers, in order. The `window` is that of a border or a ring.
/// No layer in colour gets more than `most_colors`.
pub(super) fn arrange(
    settings: &Settings,
    resolved: &Resolved,
    window: Option<&Area>,
    most_colors: usize,
) -> Result<Vec<Fitted>, RecipeError> {
    let arranger = Arranger { settings, resolved, canvas: resolved.canvas(), most_colors };
    let mut fitted: Vec<(usize, Fitted)> = Vec::new();
    for stack in stacks(&settings.layers) {
        let burns = stack.members.iter().any(|&member| settings.burns(member));
        let room = match stack.anchor {
            None => rooms::automatic(settings, resolved, window, burns),
            Some(_) => rooms::anchored(resolved, burns),
        };
        let mut members = arranger.fit_stack(&stack, &room)?;
        // A point is where the user wants it. Any other stack gives way to those before it.
        let taken: Vec<_> = fitted.iter().map(|(_, other)| &other.area).collect();
        let is_covered = |member: &Fitted| taken.iter().any(|area| area.overlaps(&member.area));
        if !matches!(stack.anchor, Some(Anchor::Point(_))) && members.iter().any(is_covered) {
            let free =
                |room: &Area| rooms::clear_of(room, &taken, arranger.percent(GAP_PERCENT) / 2);
            if let Some(room) = free(&room).or_else(|| free(&rooms::anchored(resolved, false))) {
                members = arranger.fit_stack(&stack, &room)?;
            }
        }
        fitted.extend(stack.members.into_iter().zip(members));
    }
    fitted.sort_by_key(|&(index, _)| index);
    Ok(fitted.into_iter().map(|(_, layer)| layer).collect())
}

/// Those with the most exact places come first.
fn stacks(layers: &[Layer]) -> Vec<Stack> {
    let mut stacks: Vec<Stack> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        match stacks.iter_mut().find(|stack| stack.anchor == layer.at) {
            Some(stack) => stack.members.push(index),
            None => stacks.push(Stack { anchor: layer.at, members: [index].into() }),
        }
    }
    stacks.sort_by_key(|stack| match stack.anchor {
        Some(Anchor::Point(_)) => 0,
        Some(Anchor::Aligned(_)) => 1,
        None => 2,
    });
    stacks
}

struct Arranger<'a> {
    settings: &'a Settings,
    resolved: &'a Resolved,
    canvas: Canvas,
    most_colors: usize,
}

impl Arranger<'_> {
    fn fit_stack(&self, stack: &Stack, room: &Area) -> Result<Vec<Fitted>, RecipeError> {
        let (&head, rest) = stack.members.split_first().expect("a stack has a layer");
        let mut room = room.clone();
        if let Some(Anchor::Point([across, _])) = stack.anchor {
            // Words wrap, rather than slide away from their point.
            let (x, width) = (across.along(self.canvas.width), self.canvas.width);
            let reach = (x.min(width.saturating_sub(x)) * 7 / 4).max(width.div_ceil(4));
            room.columns = 0..reach.min(room.columns.len());
        }

        // The later layers take at most about half of the room, with their gaps.
        let wanted = |&member: &usize| {
            self.default_height(member, BENEATH_ANOTHER) + self.percent(GAP_PERCENT)
        };
        let (wanted, most) =
            (rest.iter().map(wanted).sum::<usize>().max(1), room.rows.len() * 3 / 5);
        let shrunk = |height: usize| (height * most.min(wanted) / wanted).max(1);
        let gap = shrunk(self.percent(GAP_PERCENT));
        let height = |member: usize| {
            self.given_height(member)
                .unwrap_or(shrunk(self.default_height(member, BENEATH_ANOTHER)))
        };

        let left =
            room.rows.len().saturating_sub(rest.iter().map(|&member| gap + height(member)).sum());
        let head_height = match (head, stack.anchor) {
            (0, None) => left,
            (0, _) => self.default_height(head, FIRST_IF_ANCHORED).min(left),
            _ => self.default_height(head, HEAD_OF_A_LATER_STACK).min(left),
        };
        let first = self.draw(head, &room, head_height.max(1))?;
        // Words beneath other words must be the smaller, however long those are.
        let most_per_line =
            self.line_count(head).map(|lines| (first.area.rows.len() * 3 / 5).div_ceil(lines));
        let mut members = Vec::from([first]);
        for &member in rest {
            let most =
                most_per_line.zip(self.line_count(member)).map(|(height, lines)| height * lines);
            members.push(self.draw(
                member,
                &room,
                height(member).min(most.unwrap_or(usize::MAX)).max(1),
            )?);
        }
        self.place(stack.anchor, &room, gap, &mut members)?;
        Ok(members)
    }

    /// Moves the members to their places, one beneath another.
    fn place(
        &self,
        anchor: Option<Anchor>,
        room: &Area,
        gap: usize,
        members: &mut [Fitted],
    ) -> Result<(), RecipeError> {
        let canvas = self.canvas;
        let height = members.iter().map(|member| member.area.rows.len() + gap).sum::<usize>() - gap;
        (height <= canvas.height + canvas.rows_cut()).ok_or(self.outside(Setting::Size))?;
        let (aligns, centre) = match anchor {
            None => ([Align::Middle; 2], None),
            Some(Anchor::Aligned(aligns)) => (aligns, None),
            Some(Anchor::Point([across, down])) => {
                let (x, y) = (across.along(canvas.width), down.along(canvas.height));
                (x <= canvas.width && y <= canvas.height).ok_or(self.outside(Setting::At))?;
                ([Align::Middle; 2], Some(Area { columns: x..x, rows: y..y }))
            }
        };
        let room = centre.as_ref().unwrap_or(room);
        let mut top = start(&room.rows, height, aligns[1], canvas.height);
        for member in members {
            let size = member.area.size();
            member.area = if member.zoom.is_multiple_of(canvas.scale) {
                // Its pixels line up with the fire's cells.
                let cells =
                    Size { columns: size.columns / canvas.scale, rows: size.rows / canvas.scale };
                let grid = canvas.grid();
                let left =
                    start(&canvas.cells_of(room).columns, cells.columns, aligns[0], grid.columns);
                let row = ((top + canvas.rows_cut()) / canvas.scale).min(grid.rows - cells.rows);
                canvas.pixels_of(&Area::new(left, row, cells))
            } else {
                let left = start(&room.columns, size.columns, aligns[0], canvas.width);
                Area::new(left, top.min(canvas.height - size.rows), size)
            };
            top += size.rows + gap;
        }
        Ok(())
    }

    /// Draws a layer to fill the room's width or this height, unless it has a size of its own.
    /// Its area is not yet in its place.
    fn draw(&self, index: usize, room: &Area, height: usize) -> Result<Fitted, RecipeError> {
        let (layer, canvas) = (&self.settings.layers[index], self.canvas);
        let (traits, is_text) = (layer.source.traits(), layer.added_by() == Setting::Text);
        let height = self.given_height(index).unwrap_or(height);
        // Words wrap within the margins, but a picture that was given a size may be any width.
        let is_sized_picture = layer.size.is_some() && !is_text;
        let room = Size {
            columns: if is_sized_picture { canvas.width } else { room.columns.len() },
            rows: height,
        };
        room.fits(canvas.size()).ok_or(self.outside(Setting::Size))?;

        let whole_zoom = |own: Size| {
            let most = (room.columns / own.columns).min(room.rows / own.rows);
            if most >= canvas.scale { most - most % canvas.scale } else { most }
        };
        let pixel_art =
            layer.own_size().filter(|_| traits.is_pixel_art && self.resolved.look > Look::V0_2);
        let (grain, room, zoom) = match (layer.size, pixel_art) {
            (Some(LayerSize::Times(times)), _) => {
                let own = layer.own_size().ok_or(RecipeError::NoOwnPixels)?;
                (own.columns * usize::from(times) <= canvas.width)
                    .ok_or(self.outside(Setting::Size))?;
                (Grain::Own, own, times.into())
            }
            (_, Some(own)) if whole_zoom(own) > 0 => (Grain::Own, own, whole_zoom(own)),
            _ if layer.blocky => {
                // Beside other layers, a cell that only partly fits could cover one of them.
                let spare = if self.settings.layers.len() > 1 { canvas.scale - 1 } else { 0 };
                let [width, height] =
                    [room.columns, room.rows].map(|side| side.saturating_sub(spare).max(1));
                let cells = Canvas { width, height, ..canvas }.grid();
                (Grain::Cells, cells, canvas.scale)
            }
            _ => (Grain::Pixels, room, 1),
        };
        let coloring = layer.coloring();
        let brief =
            Brief { room, grain, coloring, colors: self.colors_for(layer), cutout: layer.cutout };
        let blame = RecipeError::drawing(layer.added_by());
        let drawing = layer.source.artwork().draw(brief).map_err(&blame)?;
        drawing.bitmap.pixels().any(|color| color[3] > 0).ok_or_else(|| blame(DrawError::Blank))?;

        let Size { columns, rows } = drawing.bitmap.size();
        let was_too_wide = is_sized_picture && columns == room.columns && rows + 1 < room.rows;
        (!was_too_wide).ok_or(self.outside(Setting::Size))?;
        Ok(Fitted {
            drawing,
            zoom,
            area: Area::new(0, 0, Size { columns: columns * zoom, rows: rows * zoom }),
        })
    }

    fn colors_for(&self, layer: &Layer) -> usize {
        let has_colors =
            |layer: &Layer| layer.added_by() == Setting::Logo || layer.source.traits().has_emoji;
        let sharing = self.settings.layers.iter().filter(|layer| has_colors(layer)).count();
        if has_colors(layer) {
            (SHARED_COLORS / sharing).min(self.most_colors)
        } else {
            MOST_FIGURE_COLORS
        }
    }

    fn given_height(&self, index: usize) -> Option<usize> {
        let layer = &self.settings.layers[index];
        match layer.size? {
            LayerSize::Height(height) => Some(height.along(self.canvas.height).max(1)),
            LayerSize::Times(times) => Some(layer.own_size()?.rows * usize::from(times)),
        }
    }

    fn default_height(&self, index: usize, [of_a_line, of_a_picture]: [usize; 2]) -> usize {
        self.percent(self.line_count(index).map_or(of_a_picture, |lines| lines * of_a_line))
    }

    /// How many lines were typed. `None` for a picture.
    fn line_count(&self, index: usize) -> Option<usize> {
        let Source::Text(text) = &self.settings.layers[index].source else { return None };
        Some(text.words().lines().count().max(1))
    }

    /// This share of the picture's height.
    fn percent(&self, percent: usize) -> usize {
        (self.canvas.height * percent).div_ceil(100)
    }

    fn outside(&self, setting: Setting) -> RecipeError {
        RecipeError::Outside { setting, width: self.resolved.width, height: self.resolved.height }
    }
}

/// Where something of this length starts, aligned in a span and kept within a side.
fn start(span: &Range<usize>, length: usize, align: Align, side: usize) -> usize {
    let start = match align {
        Align::Start => span.start,
        Align::Middle => (span.start + span.end).saturating_sub(length) / 2,
        Align::End => span.end.saturating_sub(length),
    };
    start.min(side.saturating_sub(length))
}

/// The area, moved in whole steps until it is this far from each side of the picture. It stays
/// where it is along an axis that has no room for that.
pub(super) fn inside_margin(area: &Area, margin: usize, step: usize, picture: Size) -> Area {
    let moved = |span: &Range<usize>, side: usize| {
        let lack = |gap: usize| margin.saturating_sub(gap).next_multiple_of(step);
        let start = (span.start + lack(span.start)).saturating_sub(lack(side - span.end));
        let fits = start >= margin && start + span.len() + margin <= side;
        if fits { start..start + span.len() } else { span.clone() }
    };
    Area { columns: moved(&area.columns, picture.columns), rows: moved(&area.rows, picture.rows) }
}

impl Layer {
    fn coloring(&self) -> Coloring {
        match self.source {
            Source::Logo(_) => Coloring::Own,
            _ if self.invert_mask => Coloring::Inverse,
            _ => Coloring::Stencil,
        }
    }

    fn own_size(&self) -> Option<Size> {
        self.source.artwork().source.own_size(self.coloring(), self.cutout)
    }
}
