//! Putting a dropped file where it belongs in a draft.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageDecoder, ImageFormat, ImageReader};
use serde::Deserialize;

use super::draft::{Draft, DraftLayer};
use super::files::{File, NamedFiles};
use super::message::Reply;
use super::opening::Opening;
use super::problem::{Problem, setting_named};
use super::spell::ABSENT_PHOTO;
use crate::engine::color::Palette;
use crate::engine::settings::Setting;
use crate::read::{PaletteOrder, ReadError};

/// An opaque picture with this many pixels on each side is taken for a photo.
const PHOTO_SIDE: u32 = 1000;

/// A file that somebody has dropped or chosen.
#[derive(Deserialize)]
pub(super) struct Addition {
    draft: Draft,
    name: String,
    /// What to use it as. With `None`, it becomes whatever it seems to be.
    setting: Option<String>,
    /// The file that a link lacks, if this one was chosen in its place.
    replaces: Option<String>,
    /// The selected layer.
    layer: Option<usize>,
}

enum Role {
    /// It is one that a link lacks, under this name.
    Lacking(String),
    Setting(Setting),
    /// doomfire wrote it, so it takes the draft's place.
    WholeFire,
}

pub(super) fn reply(addition: &Addition, file: &Arc<File>) -> Result<Reply, Problem> {
    let Addition { name, setting, replaces, layer, .. } = addition;
    let mut draft = addition.draft.clone();
    draft.forget_unused_files();
    let lacking = draft.lacking().into_iter().find(|it| it == replaces.as_ref().unwrap_or(name));
    let role = match (setting, lacking) {
        (Some(setting), _) => Role::Setting(setting_named(setting)?),
        (None, Some(lacking)) => Role::Lacking(lacking),
        (None, None) => role_of(file, name, &draft)
            .map_err(|cause| Problem::general(format!("{name}: {cause}")))?,
    };
    if let Role::Lacking(old) = &role {
        draft.files.remove(old);
    }
    let name = unused_name(name, file, &draft);
    let mut files = NamedFiles::default();
    files.insert(&name, file.clone());
    draft.files.insert(name.clone(), Some(file.digest.clone()));
    let (layer, opening) = match role {
        Role::Lacking(old) => {
            draft.rename(&old, &name);
            (*layer, Opening { draft, files })
        }
        Role::Setting(setting) => {
            (place(&mut draft, setting, name, *layer), Opening { draft, files })
        }
        Role::WholeFire => (None, Opening::new(Some(&name), &[], files)?),
    };
    let mut reply = Reply::default();
    let mut json = opening.attach_to(&mut reply);
    json["layer"] = layer.into();
    Ok(reply.saying(json))
}

/// What a file seems to be.
fn role_of(file: &File, name: &str, draft: &Draft) -> Result<Role, ReadError> {
    match file.record() {
        Ok(_) => return Ok(Role::WholeFire),
        Err(error @ ReadError::NewerRecipe { .. }) => return Err(error),
        Err(error @ ReadError::BadRecipe { .. }) if name.ends_with(".json") => return Err(error),
        Err(_) => {}
    }
    let picture = Header::of(&file.bytes);
    let awaits_photo = draft.settings.values().any(|value| value == ABSENT_PHOTO);
    let is_photo = picture.is_some_and(|picture| awaits_photo || picture.is_photo());
    let may_be_palette = picture.is_none_or(Header::may_be_swatches);
    Ok(Role::Setting(if file.font().is_ok() {
        Setting::Font
    } else if is_photo {
        Setting::Backdrop
    } else if may_be_palette && Palette::from_bytes(&file.bytes, PaletteOrder::Auto).is_ok() {
        Setting::Palette
    } else {
        file.artwork().map(|_| Setting::Logo)?
    }))
}

/// What can be told about a raster picture without decoding it.
#[derive(Clone, Copy)]
struct Header {
    width: u32,
    height: u32,
    is_jpeg: bool,
    has_alpha: bool,
}

impl Header {
    fn of(bytes: &[u8]) -> Option<Self> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
        let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
        let decoder = reader.into_decoder().ok()?;
        let (width, height) = decoder.dimensions();
        Some(Self { width, height, is_jpeg, has_alpha: decoder.color_type().has_alpha() })
    }

    fn is_photo(self) -> bool {
        self.is_jpeg || (self.width.min(self.height) >= PHOTO_SIDE && !self.has_alpha)
    }

    /// Palettes are shared as one row of squares, each of 1, 8 or 32 pixels.
    fn may_be_swatches(self) -> bool {
        let Self { width, height, .. } = self;
        [1, 8, 32].contains(&height) && width.is_multiple_of(height) && width >= 4 * height
    }
}

/// Browsers call every pasted picture `image.png`, so a second becomes `image-2.png`.
fn unused_name(name: &str, file: &File, draft: &Draft) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem}-{number}{extension}"));
    let is_free =
        |name: &String| draft.files.get(name).is_none_or(|it| it.as_ref() == Some(&file.digest));
    [name.into()].into_iter().chain(numbered).find(is_free).expect("the numbers never end")
}

/// Returns the layer to select.
fn place(draft: &mut Draft, setting: Setting, name: String, layer: Option<usize>) -> Option<usize> {
    let Draft { layers, settings, .. } = draft;
    match setting {
        Setting::Logo | Setting::Mask => {
            layers.push(DraftLayer::new(setting, name));
            Some(layers.len() - 1)
        }
        // The font is for the selected words, or else the first, or else some new ones.
        Setting::Font => {
            let is_text = |layer: &DraftLayer| layer.kind == Setting::Text.name();
            let index = layer.filter(|&index| layers.get(index).is_some_and(is_text));
            let index = index.or(layers.iter().position(is_text)).unwrap_or_else(|| {
                layers.push(DraftLayer::new(Setting::Text, "FIRE"));
                layers.len() - 1
            });
            layers[index].settings.insert(setting.name().into(), name);
            Some(index)
        }
        _ => {
            // A photo hides the background, unless it only fills a ring.
            let is_ring = settings.get(Setting::Fuel.name()).is_some_and(|fuel| fuel == "ring");
            if setting == Setting::Backdrop && !is_ring {
                settings.remove(Setting::Background.name());
            }
            settings.insert(setting.name().into(), name);
            layer
        }
    }
}
