//! CSS values in terms that the renderer knows: variables filled in, and colours in hex.

use std::collections::HashMap;

use super::budget::Budget;
use super::css::{self, Call};
use crate::read::ReadError;

const COLOR_PROPERTIES: [&str; 7] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"];

/// Variables and functions are followed to this depth. Only a cycle of variables goes deeper.
const MAX_DEPTH: usize = 32;

/// What a declaration does to its property.
pub(super) enum Effect {
    Set(String),
    /// It cancels the declarations before it, as an undefined variable does.
    Unset,
    /// It is invalid, so the declarations before it stand.
    Ignored,
}

/// The custom properties that an element declares, and those that it inherits.
pub(super) struct Scope<'a> {
    pub variables: HashMap<&'a str, &'a str>,
    pub parent: Option<&'a Self>,
    pub budget: &'a Budget,
}

/// Whether an attribute's value may need [`Scope::effect`]. Others are not CSS, or are fine as is.
pub(super) fn needs_resolving(name: &str, value: &str) -> bool {
    COLOR_PROPERTIES.contains(&name) || name == "filter" || name != "href" && value.contains("var(")
}

impl Scope<'_> {
    /// Whether any variable is set below the root element.
    pub(super) fn has_local_variables(&self) -> bool {
        self.parent.is_some_and(|parent| !self.variables.is_empty() || parent.has_local_variables())
    }

    pub(super) fn effect(&self, property: &str, value: &str) -> Result<Effect, ReadError> {
        let Some(resolved) = self.resolve(value, 0)? else { return Ok(Effect::Unset) };
        let resolved = resolved.trim();
        Ok(match (property, resolved.to_lowercase().as_str()) {
            ("fill" | "color", "initial") => Effect::Set("black".into()),
            ("stroke", "initial") => Effect::Set("none".into()),
            (_, "unset" | "revert") => Effect::Unset,
            ("font", _) => Effect::Set(without_line_height(resolved)),
            _ if !COLOR_PROPERTIES.contains(&property) => Effect::Set(resolved.into()),
            (_, "currentcolor") => Effect::Set("currentColor".into()),
            (_, "none") => Effect::Set("none".into()),
            _ if svgtypes::Paint::from_str(resolved).is_ok() => Effect::Set(resolved.into()),
            (_, mixed) if mixed.contains("color-mix(") => {
                let reason = "its color-mix() cannot be drawn; export it with plain colours";
                return Err(ReadError::unusable(reason));
            }
            _ if value.contains("var(") => Effect::Unset,
            _ => Effect::Ignored,
        })
    }

    /// `None` if the value needs a variable that is not defined.
    fn resolve(&self, mut value: &str, depth: usize) -> Result<Option<String>, ReadError> {
        self.budget.spend(value.len() + 1)?;
        if depth > MAX_DEPTH {
            return Ok(None);
        }
        let mut resolved = String::new();
        while let Some(call) = css::first_call(value) {
            let Some(result) = self.evaluate(&call, depth + 1)? else { return Ok(None) };
            resolved.extend([call.before, &result]);
            value = call.after;
        }
        Ok(Some(resolved + value))
    }

    fn evaluate(&self, call: &Call, depth: usize) -> Result<Option<String>, ReadError> {
        let Call { name, arguments, .. } = *call;
        match name.to_lowercase().as_str() {
            "url" => Ok(Some(format!("url({arguments})"))),
            "var" => {
                let (name, fallback) = arguments.split_once(',').unzip();
                match (self.variable(name.unwrap_or(arguments).trim(), depth)?, fallback) {
                    (None, Some(fallback)) => self.resolve(fallback.trim(), depth),
                    (value, _) => Ok(value),
                }
            }
            "light-dark" => self.resolve(css::split(arguments, ',').next().unwrap_or(""), depth),
            // A colour for print follows the sRGB colour that stands for it on a screen.
            "icc-color" | "icc-named-color" | "device-cmyk" => Ok(Some(String::new())),
            _ => Ok(self.resolve(arguments, depth)?.map(|arguments| {
                let call = format!("{name}({arguments})");
                color(&call).map_or(call, |rgba| format!("#{:08x}", u32::from_be_bytes(rgba)))
            })),
        }
    }

    fn variable(&self, name: &str, depth: usize) -> Result<Option<String>, ReadError> {
        match (self.variables.get(name), self.parent) {
            (Some(value), _) => self.resolve(value, depth),
            (None, Some(parent)) => parent.variable(name, depth),
            (None, None) => Ok(None),
        }
    }
}

/// Any CSS colour as sRGB with alpha. The renderer's parser goes first, since it rounds its own way.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    match text.parse() {
        Ok(svgtypes::Color { red, green, blue, alpha }) => Some([red, green, blue, alpha]),
        Err(_) => csscolorparser::parse(text).ok().map(|color| color.to_rgba8()),
    }
}

/// The renderer cannot parse the slash in `font: 20px/1.2 serif`.
fn without_line_height(font: &str) -> String {
    let parts = || {
        let (up_to_size, rest) = font.split_once('/')?;
        Some(format!("{up_to_size} {}", rest.trim_start().split_once(' ')?.1))
    };
    parts().unwrap_or_else(|| font.into())
}
