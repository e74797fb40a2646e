//! Reaching a setting by its name, and its value as text.

use alloc::string::String;

use super::info::{Group, SettingKind};
use super::source::Source;
use super::spelling::Spelled;
use super::table::{Layer, Setting, Settings};
use crate::engine::art::Shape;
use crate::engine::base::ParseError;

/// A destination decides these, but their types have no value that means "left open".
const WITHOUT_OPEN_VALUE: [Setting; 2] = [Setting::Seamless, Setting::Background];

impl Setting {
    /// Its name in a recipe, such as `flame_height`.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The setting of this [`name`](Self::name). Returns `None` if there is no such setting.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|setting| setting.name() == name)
    }

    /// Whether each layer has its own.
    pub fn is_per_layer(self) -> bool {
        self.info().group == Group::Layer
    }

    /// Whether it adds a layer, as `Text`, `Logo` and `Mask` do.
    pub fn adds_layer(self) -> bool {
        matches!(self, Self::Text | Self::Logo | Self::Mask)
    }

    /// The layers that a per-layer setting can act on, by the settings that add them.
    pub fn layers_suited(self) -> &'static [Self] {
        match self {
            Self::Font => &[Self::Text],
            Self::InvertMask => &[Self::Mask],
            Self::TextColor => &[Self::Text, Self::Mask],
            Self::Cutout => &[Self::Logo, Self::Mask],
            _ => &[Self::Text, Self::Logo, Self::Mask],
        }
    }

    /// The text without spaces or a unit round it, if any number in it is in the setting's range.
    pub(crate) fn checked(self, text: &str) -> Result<&str, ParseError> {
        let text = text.trim();
        let (number, least, most) = match self.info().kind {
            SettingKind::Number(least, most) => (text, least, most),
            SettingKind::Pixels(least, most) => {
                (text.trim_suffix("px").trim_suffix("PX").trim(), least, most)
            }
            _ => return Ok(text),
        };
        let (sign, digits) = number.strip_prefix('-').map_or((1, number), |digits| (-1, digits));
        match u32::read(digits).map(|size| sign * i64::from(size)) {
            Ok(value) if (least.into()..=most.into()).contains(&value) => Ok(number),
            _ => {
                Err(ParseError::new(format_args!("expected a whole number from {least} to {most}")))
            }
        }
    }
}

impl Settings {
    /// Whether a setting differs from its default, in any layer if each has its own.
    pub fn has(&self, setting: Setting) -> bool {
        self.differs(setting) || self.layers.iter().any(|layer| layer.has(setting))
    }

    /// Whether a setting of the whole picture is left for its default or the destination to decide.
    pub(crate) fn leaves_open(&self, setting: Setting) -> bool {
        !self.differs(setting) && !self.insisted.contains(&setting)
    }

    /// One setting as people type it. Returns `None` if it is left to its default, or is a picture
    /// or a layer's own.
    pub fn text_of(&self, setting: Setting) -> Option<String> {
        (!self.leaves_open(setting)).then(|| self.spell(setting))?
    }

    /// Sets one setting from text such as [`text_of`](Self::text_of) gives. If there is already a
    /// [destination](crate::Destination), even `false` or `opaque` overrules it.
    ///
    /// # Errors
    ///
    /// If the text is not one of its values, or the setting is a layer's own or names a file.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), ParseError> {
        let elsewhere = || Err(ParseError::new("it is not a value of the whole picture"));
        self.read(setting, setting.checked(text)?).unwrap_or_else(elsewhere)?;
        self.insisted.remove(&setting);
        let may_overrule = self.destination.is_some() && WITHOUT_OPEN_VALUE.contains(&setting);
        self.insisted.extend((may_overrule && !self.differs(setting)).then_some(setting));
        Ok(())
    }

    /// Takes one setting back to its default, in every layer if each has its own. To unset
    /// `Text`, `Logo` or `Mask` removes those layers.
    pub fn unset(&mut self, setting: Setting) {
        self.reset(setting);
        self.insisted.retain(|&insisted| insisted != setting && self.destination.is_some());
        self.layers.retain(|layer| layer.added_by() != setting);
        self.layers.iter_mut().for_each(|layer| layer.unset(setting));
    }
}

impl Layer {
    /// The setting that adds such a layer: `Text`, `Logo` or `Mask`.
    pub fn added_by(&self) -> Setting {
        match self.source {
            Source::Text(_) => Setting::Text,
            Source::Logo(_) => Setting::Logo,
            Source::Mask(_) => Setting::Mask,
        }
    }

    /// Whether a per-layer setting can act on it.
    pub fn takes(&self, setting: Setting) -> bool {
        setting.layers_suited().contains(&self.added_by())
    }

    fn has(&self, setting: Setting) -> bool {
        self.differs(setting) || self.added_by() == setting
    }

    /// One of its options as people type it. Returns `None` if that has its default.
    pub fn text_of(&self, setting: Setting) -> Option<String> {
        self.differs(setting).then(|| self.spell(setting))?
    }

    /// Sets one of its options from text such as [`text_of`](Self::text_of) gives.
    ///
    /// # Errors
    ///
    /// If the text is not one of its values, or the setting is not a layer's option.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), ParseError> {
        let elsewhere = || Err(ParseError::new("it is not an option of a layer"));
        self.read(setting, setting.checked(text)?).unwrap_or_else(elsewhere)
    }

    /// Takes one of its options back to its default.
    pub fn unset(&mut self, setting: Setting) {
        self.reset(setting);
    }
}

impl From<Shape> for Layer {
    fn from(shape: Shape) -> Self {
        Self { blocky: true, ..Self::new(Source::Mask(shape.into())) }
    }
}
