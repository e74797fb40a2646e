//! Refusing shapes and patterns that are far larger than the picture, which crash the renderer.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Fill, Group, Node, Paint, Path, Stroke, Tree};

use crate::read::ReadError;

/// How far a shape may reach, as a multiple of the picture's longer side.
const MAX_REACH: f32 = 100_000.0;

/// The renderer paints a pattern's whole tile, however little of it shows. Its area may be that of
/// a square with this many times the picture's longer side.
const MAX_TILE: f32 = 20.0;

pub(super) fn check(tree: &Tree, content: Rect) -> Result<(), ReadError> {
    let zoom = content.width().max(content.height()).recip();
    check_group(
        tree.root(),
        Transform::from_scale(zoom, zoom).pre_translate(-content.x(), -content.y()),
    )
}

/// `place` maps to the picture, with its longer side as the unit.
fn check_group(group: &Group, place: Transform) -> Result<(), ReadError> {
    let place = place.pre_concat(group.transform());
    group.children().iter().try_for_each(|node| {
        let (mut outcome, inner_place) = match node {
            Node::Group(group) => (check_group(group, place), place.pre_concat(group.transform())),
            Node::Path(path) => (Ok(()), check_path(path, place)?),
            Node::Image(_) | Node::Text(_) => (Ok(()), place),
        };
        node.subroots(|root| {
            if outcome.is_ok() {
                outcome = check_group(root, inner_place);
            }
        });
        outcome
    })
}

/// Returns the place of what its pattern holds.
fn check_path(path: &Path, place: Transform) -> Result<Transform, ReadError> {
    let too_large =
        |what, most| ReadError::over_limit(what, format_args!("{most} times the picture's size"));
    let is_near = |it: Rect| {
        [it.left(), it.top(), it.right(), it.bottom()].iter().all(|edge| edge.abs() <= MAX_REACH)
    };
    // A background is often a huge rectangle, and that does no harm.
    let corners = path.data().points();
    let is_upright_box = corners.len() == 4
        && corners.array_windows().all(|[a, b]| a.x == b.x || a.y == b.y)
        && !place.has_skew()
        && path.stroke().is_none();
    let bounds = path.stroke_bounding_box().unwrap_or(path.data().bounds());
    (is_upright_box || bounds.transform(place).is_some_and(is_near))
        .ok_or_else(|| too_large("a shape", MAX_REACH))?;

    let mut tile_place = place;
    for paint in [path.fill().map(Fill::paint), path.stroke().map(Stroke::paint)] {
        let Some(Paint::Pattern(pattern)) = paint else { continue };
        tile_place = place.pre_concat(pattern.transform());
        let (tile, (across, down)) = (pattern.rect(), tile_place.get_scale());
        let area = tile.width() * across * tile.height() * down;
        (area <= MAX_TILE.powi(2)).ok_or_else(|| too_large("a pattern's tile", MAX_TILE))?;
    }
    Ok(tile_place)
}
