//! Refusing an SVG that would take too long to draw, before any of it is drawn.

use resvg::tiny_skia::{PathSegment, Point, Rect};
use resvg::usvg::{Group, Node, Path, Tree, roxmltree};

use super::extent;
use crate::read::ReadError;

pub(super) const MAX_NESTING: u32 = 64;
const MAX_FILTER_STEPS: usize = 24;

/// Characters in one `text`. Laying them out takes time that grows as their square.
const MAX_TEXT: usize = 50_000;

/// The most that each of these attributes of a filter may be.
const MAX_FILTER_WORK: [(&str, f32); 2] = [("numOctaves", 8.0), ("order", 9.0)];

/// Work is counted in coats. One coat is the work of painting the whole picture once.
const MAX_COATS: f32 = 2000.0;
const COATS_PER_FILTER_STEP: f32 = 2.0;

/// An embedded picture is decoded each time that it is used.
const COATS_PER_PIXEL: f32 = 1e-5;

/// A path that runs across itself this many times costs a coat, and twice as many cost four.
const PASSES_PER_COAT: f32 = 300.0;

/// What a shape costs however small it is, in coats.
const LEAST_COATS: f32 = 0.01;

/// The renderer keeps a layer within this many times the picture's area.
const LARGEST_LAYER: f32 = 25.0;

pub(super) fn too_nested() -> ReadError {
    let limit = format_args!("{MAX_NESTING} levels and a million elements");
    ReadError::over_limit("the SVG's nesting or repetition", limit)
}

/// Refuses a text or a filter that is over a limit. Returns the steps in the longest filter.
pub(super) fn check_elements(xml: &roxmltree::Document) -> Result<usize, ReadError> {
    for text in xml.descendants().filter(|node| node.has_tag_name("text")) {
        let parts = text.descendants().filter(|it| it.is_text()).filter_map(|it| it.text());
        (parts.flat_map(|part| part.trim().chars()).count() <= MAX_TEXT).ok_or_else(|| {
            ReadError::over_limit("a text element", format_args!("{MAX_TEXT} characters"))
        })?;
    }
    let mut most_steps = 1;
    for filter in xml.descendants().filter(|node| node.has_tag_name("filter")) {
        let steps = || filter.children().filter(roxmltree::Node::is_element);
        most_steps = most_steps.max(steps().count());
        if most_steps > MAX_FILTER_STEPS {
            return Err(ReadError::over_limit(
                "a filter",
                format_args!("{MAX_FILTER_STEPS} steps"),
            ));
        }
        for (name, most) in MAX_FILTER_WORK {
            let numbers = steps()
                .filter_map(|step| step.attribute(name))
                .flat_map(|list| list.split([' ', ',']));
            if numbers.filter_map(|number| number.parse().ok()).any(|number: f32| number > most) {
                return Err(ReadError::over_limit(format_args!("a filter's {name}"), most));
            }
        }
    }
    Ok(most_steps)
}

/// Refuses a tree whose `content` would take too much work or memory to paint.
pub(super) fn check_tree(tree: &Tree, content: Rect, filter_steps: usize) -> Result<(), ReadError> {
    let mut coats = 0.0;
    count_coats(tree.root(), content.width() * content.height(), filter_steps, &mut coats);
    if coats > MAX_COATS {
        let limit = format_args!("painting the picture {MAX_COATS} times over");
        return Err(ReadError::over_limit(
            "the work of its shapes, pictures, layers and filters",
            limit,
        ));
    }
    extent::check(tree, content)
}

/// Stops counting at the limit, because shared masks and patterns can multiply without end.
fn count_coats(group: &Group, area: f32, filter_steps: usize, coats: &mut f32) {
    for node in group.children() {
        if *coats > MAX_COATS {
            return;
        }
        let share = node
            .abs_layer_bounding_box()
            .map_or(0.0, |bounds| bounds.width() * bounds.height() / area);
        *coats += LEAST_COATS;
        match node {
            Node::Group(group) => {
                let steps = group.filters().len() * filter_steps;
                let layers =
                    f32::from(group.should_isolate()) + COATS_PER_FILTER_STEP * steps as f32;
                *coats += layers * share.min(LARGEST_LAYER);
                count_coats(group, area, filter_steps, coats);
            }
            Node::Image(image) => {
                *coats +=
                    share.min(1.0) + COATS_PER_PIXEL * image.size().width() * image.size().height();
            }
            Node::Path(path) => *coats += share.min(1.0) + (passes(path) / PASSES_PER_COAT).powi(2),
            Node::Text(_) => *coats += share.min(1.0),
        }
        node.subroots(|root| count_coats(root, area, filter_steps, coats));
    }
}

/// The length of a path's outline, dashes included, as a multiple of its longer side.
fn passes(path: &Path) -> f32 {
    let (mut pen, mut length) = (Point::zero(), 0.0);
    for segment in path.data().segments() {
        let end = match segment {
            PathSegment::MoveTo(start) => {
                pen = start;
                start
            }
            PathSegment::LineTo(end)
            | PathSegment::QuadTo(_, end)
            | PathSegment::CubicTo(.., end) => end,
            PathSegment::Close => pen,
        };
        length += std::mem::replace(&mut pen, end).distance(end);
    }
    if let Some(stroke) = path.stroke()
        && let Some(dashes) = stroke.dasharray()
    {
        length += length / dashes.iter().sum::<f32>() * dashes.len() as f32 * stroke.width().get();
    }
    let bounds = path.stroke_bounding_box().unwrap_or(path.data().bounds());
    length / bounds.width().max(bounds.height()).max(f32::MIN_POSITIVE)
}
