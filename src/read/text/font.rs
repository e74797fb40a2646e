//! A font: the built-in one, a user's file, or one that is installed.

use std::fmt::{self, Debug};
use std::path::Path;

use resvg::usvg::FontData;
use skrifa::raw::types::NameId;
use skrifa::{FontRef, MetadataProvider};

use super::container::{self, LIMIT};
use super::error::TextError;
use super::installed::{self, BOLD, Face, WEIGHT_AXIS};
use crate::engine::art::Text;
use crate::read::{FileError, ReadError, file};

const NOT_A_FONT: ReadError =
    ReadError::Unsupported { expected: "a TrueType, OpenType, WOFF or WOFF2 font" };

/// A font at one weight. The default is DejaVu Sans Bold, which is built in.
#[derive(Clone)]
pub struct Font {
    pub(crate) data: FontData,
    pub(super) face: skrifa::Font,
    name: String,
    pub(super) is_built_in: bool,
    pub(super) has_colors: bool,
}

impl Font {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is over 128 MB, or for any of that function's reasons.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::open(path.as_ref(), LIMIT, Self::from_bytes)
    }

    /// Reads a TrueType, OpenType, WOFF or WOFF2 font. A collection gives its face that is nearest
    /// to bold, and a variable font is set to bold.
    ///
    /// # Errors
    ///
    /// If the bytes are in another format, damaged, or over 128 MB once unpacked.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        let mut data = FontData::new(container::unpacked(bytes.into())?, 0);
        data.index = installed::index_nearest_to_bold(&data);
        Self::new(data, BOLD).ok_or(NOT_A_FONT)
    }

    /// Finds an installed font, whatever the case and spacing of its name.
    ///
    /// | `name` | gives |
    /// |---|---|
    /// | a family, such as `Inter` | its face that is nearest to bold |
    /// | a family and a style, such as `Inter Light`, `Inter 300` or `Inter Black Italic` | that weight, of a variable font too |
    /// | what [`name`](Self::name) returns | that font |
    ///
    /// # Errors
    ///
    /// If no such font is installed.
    pub fn installed(name: &str) -> Result<Self, TextError> {
        if ["dejavusans", "dejavusansbold"].contains(&installed::plain(name).as_str()) {
            return Ok(Self::default());
        }
        let font = installed::as_typed(name).and_then(Self::load);
        font.ok_or_else(|| TextError::NoFont { name: name.into() })
    }

    /// The installed families, in order, each of which [`installed`](Self::installed) takes.
    pub fn families() -> Vec<String> {
        installed::families()
    }

    /// The font that a [`Text`] names. `None` if that is neither built in nor installed.
    pub fn of(text: &Text) -> Option<Self> {
        Self::with_name(text.font_name())
    }

    /// The font that has exactly this [`name`](Self::name), or the built-in one for `None`.
    pub(crate) fn with_name(name: Option<&str>) -> Option<Self> {
        name.map_or_else(|| Some(Self::default()), |name| Self::load(installed::as_stored(name)?))
    }

    /// Its PostScript name. A variable font's is followed by its weight, as in `Inter@300`,
    /// and by `i` if it is italic.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn postscript_name(&self) -> &str {
        installed::split_weight(&self.name).0
    }

    pub(crate) fn has(&self, letter: char) -> bool {
        self.tables().is_some_and(|tables| tables.charmap().map(letter).is_some())
    }

    /// Whether it has a glyph meant for this character followed by this variation selector.
    pub(super) fn has_variant(&self, letter: char, selector: char) -> bool {
        self.tables().is_some_and(|tables| tables.charmap().map_variant(letter, selector).is_some())
    }

    pub(crate) fn load(face: Face) -> Option<Self> {
        Self::new(face.data()?, face.weight)
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.as_bytes(), self.data.index).ok()
    }

    /// Only a variable font can take the `weight`.
    fn new(data: FontData, weight: u16) -> Option<Self> {
        let tables = FontRef::from_index(data.as_bytes(), data.index).ok()?;
        let name = [NameId::POSTSCRIPT_NAME, NameId::FULL_NAME]
            .into_iter()
            .find_map(|id| tables.localized_strings(id).english_or_first());
        let name = name.map_or("unnamed".into(), |name| name.to_string())
            + &installed::name_suffix(&tables, weight);
        let has_colors = installed::has_colors(&tables);
        let face = skrifa::Font::new(data.data.clone(), data.index)
            .filter(|face| face.units_per_em() > 0)?;
        let face = face.instance_builder().variations([(WEIGHT_AXIS, f32::from(weight))]).build();
        Some(Self { data, face, name, is_built_in: false, has_colors })
    }
}

impl Default for Font {
    fn default() -> Self {
        let font = Self::new(FontData::new(dejavu::sans::bold(), 0), BOLD);
        Self { is_built_in: true, ..font.expect("the built-in font is valid") }
    }
}

impl Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Font").field(&self.name).finish()
    }
}
