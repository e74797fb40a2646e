//! Making fire from a palette that was meant for everything.

use crate::engine::color::{Color, Palette};

/// From dark to light, a ramp's tint goes out from grey and back. In a general palette it
/// jumps about, and so travels more than this many times the distance between its extremes.
const MOST_WANDERING: f32 = 3.2;

/// A wrong tint is this much worse than a wrong brightness.
const TINT_WEIGHT: f32 = 1.6;

/// How much bluer and how much redder than grey a colour is.
fn tint(color: Color) -> [f32; 2] {
    let grey = color.brightness() as f32 / 1000.0;
    [0.564 * (f32::from(color.0[2]) - grey), 0.713 * (f32::from(color.0[0]) - grey)]
}

fn tint_distance(a: Color, b: Color) -> f32 {
    let ([a_blue, a_red], [b_blue, b_red]) = (tint(a), tint(b));
    ((a_blue - b_blue).powi(2) + (a_red - b_red).powi(2)).sqrt()
}

/// The colours are in order of brightness.
pub(super) fn is_one_ramp(colors: &[Color]) -> bool {
    /// Each step of a long, smooth ramp wanders by about this much through rounding alone.
    const ROUNDING: f32 = 3.0;
    let step = |pair: &[Color]| (tint_distance(pair[0], pair[1]) - ROUNDING).max(0.0);
    let widest = colors.iter().flat_map(|&a| colors.iter().map(move |&b| tint_distance(a, b)));
    colors.windows(2).map(step).sum::<f32>() <= MOST_WANDERING * widest.fold(16.0, f32::max)
}

/// For each heat, the colour that is nearest to fire's. The cold has the darkest.
pub(super) fn pick(colors: &[Color]) -> Vec<Color> {
    let nearest = |wanted: Color| {
        let error = |color: &&Color| {
            let shade = (color.brightness() as f32 - wanted.brightness() as f32) / 1000.0;
            shade.powi(2) + (TINT_WEIGHT * tint_distance(**color, wanted)).powi(2)
        };
        colors.iter().min_by(|a, b| error(a).total_cmp(&error(b)))
    };
    let fire = Palette::named("ember").expect("it is a preset").colors;
    colors
        .first()
        .into_iter()
        .chain(fire.into_iter().skip(1).filter_map(nearest))
        .copied()
        .collect()
}
