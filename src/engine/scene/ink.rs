//! The colours that a figure is given so that it stands out: its ink and its outline.

use super::parts::{Figure, Line};
use super::surroundings::Surroundings;
use super::{old_outline, outline};
use crate::engine::base::Area;
use crate::engine::color::{Background, Color};
use crate::engine::settings::{Layer, Resolved, Settings};
use crate::engine::values::{Look, Outline};

/// The colour of letters or a mask.
pub(super) fn ink(layer: &Layer, resolved: &Resolved) -> Color {
    let [coldest, .., hottest] = resolved.palette.colors;
    layer.text_color.unwrap_or(match resolved.background {
        Background::Color(behind) => behind.most_unlike(hottest, coldest),
        _ => hottest,
    })
}

/// The outline of the layer at this index, which is this figure and covers `area`.
pub(super) fn outline(
    settings: &Settings,
    resolved: &Resolved,
    index: usize,
    figure: &Figure,
    area: &Area,
) -> Option<Line> {
    let layer = &settings.layers[index];
    let given = match layer.outline {
        Outline::None => return None,
        Outline::Color(color) => Some(color),
        Outline::Auto => None,
    };
    let around = Surroundings::of(settings, resolved, index, area);
    if resolved.look == Look::V0_2 {
        let needed =
            || old_outline::color(settings, resolved, layer, (figure, area), around.plain());
        Some(old_outline::line(given.or_else(needed)?, around.canvas.size()))
    } else {
        outline::line(figure, given, &around)
    }
}
