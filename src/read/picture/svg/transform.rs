//! CSS's `transform` in the syntax of the attribute, which has no units. The renderer knows only that.

use super::css::{self, Call};
use crate::engine::base::excerpt;
use crate::read::ReadError;

/// `is_about_own_box` says that the origin is in the element's own box, which the renderer lacks.
pub(super) fn plain(value: &str, is_about_own_box: bool) -> Result<String, ReadError> {
    let refusal = || {
        ReadError::unusable(format_args!(
            "its CSS transform {} cannot be drawn; export it as a PNG",
            excerpt(value)
        ))
    };
    let (mut rest, mut calls) = (value, Vec::new());
    while let Some(call) = css::first_call(rest) {
        let (name, numbers) = plain_call(&call).ok_or_else(refusal)?;
        let has_no_effect = |&number: &f64| match name {
            "scale" => number == 1.0,
            _ => number % 360.0 == 0.0,
        };
        if is_about_own_box && name != "translate" && !numbers.iter().all(has_no_effect) {
            return Err(refusal());
        }
        calls.push(format!(
            "{name}({})",
            Vec::from_iter(numbers.iter().map(f64::to_string)).join(" ")
        ));
        rest = call.after;
    }
    Ok(if calls.is_empty() { "translate(0)".into() } else { calls.join(" ") })
}

fn plain_call(call: &Call) -> Option<(&'static str, Vec<f64>)> {
    let words = call.arguments.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Vec<_> = words.map(number).collect::<Option<_>>()?;
    Some(match (&*call.name.to_lowercase(), &numbers[..]) {
        ("matrix", _) => ("matrix", numbers),
        ("translate" | "translatex", _) => ("translate", numbers),
        ("translatey", &[y]) => ("translate", vec![0.0, y]),
        ("translatez", _) => ("translate", vec![0.0]),
        ("translate3d", &[x, y, _]) => ("translate", vec![x, y]),
        ("scale", _) => ("scale", numbers),
        ("scalex", &[x]) => ("scale", vec![x, 1.0]),
        ("scaley", &[y]) => ("scale", vec![1.0, y]),
        ("scale3d", &[x, y, _]) => ("scale", vec![x, y]),
        ("rotate" | "rotatez", _) => ("rotate", numbers),
        ("rotatex", &[angle]) => ("scale", vec![1.0, libm::cos(angle.to_radians())]),
        ("rotatey", &[angle]) => ("scale", vec![libm::cos(angle.to_radians()), 1.0]),
        ("skew" | "skewx", &[_]) => ("skewX", numbers),
        ("skewy", _) => ("skewY", numbers),
        _ => return None,
    })
}

/// A plain number, a length in pixels or an angle in degrees.
fn number(word: &str) -> Option<f64> {
    let word = word.trim();
    if let Ok(angle) = word.parse::<svgtypes::Angle>() {
        return Some(angle.to_degrees());
    }
    let length: svgtypes::Length = word.parse().ok()?;
    (length.unit == svgtypes::LengthUnit::Px || length.number == 0.0).then_some(length.number)
}
