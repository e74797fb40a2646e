//! The members that say what was asked for. People may edit these.

use sha2::{Digest, Sha256};

use super::members::{Members, fault, missing};
use super::pictures::{drawing_members, put_bitmap, read_drawing, take_bitmap, take_size};
use crate::engine::art::{Artwork, Drawing, Map, Text};
use crate::engine::base::MAX_LAYERS;
use crate::engine::scene::{PlacedLayer, Scene, Subject};
use crate::engine::settings::{Fuel, Layer, RecipeError, Setting, Settings, Source, hex};
use crate::read::ReadError;

/// Pictures are stored as the `scene` has them, and not as the files that they came from.
pub(super) fn write(settings: &Settings, scene: Option<&Scene>) -> Members {
    let mut members = Members::default();
    Setting::ALL
        .iter()
        .for_each(|&setting| members.put_setting(setting, settings.text_of(setting)));
    if let Fuel::Map(Map { bitmap, own_size }) = &settings.fuel {
        let mut map = Members::default();
        map.put("size", Some([own_size.columns, own_size.rows]));
        match scene.and_then(Scene::fuel) {
            Some(PlacedLayer { subject: Subject::Map(heats), .. }) => put_bitmap(&mut map, heats),
            _ => put_bitmap(&mut map, bitmap),
        }
        members.put("map", Some(map));
    }
    let mut drawings =
        scene.into_iter().flat_map(Scene::figures).map(|(_, figure)| &figure.drawing);
    let layer = |layer: &Layer| {
        write_layer(layer, drawings.next().or(layer.source.artwork().stored.as_ref()))
    };
    let layers: Vec<_> = settings.layers.iter().map(layer).collect();
    members.put("layers", (!layers.is_empty()).then_some(layers));
    members
}

fn write_layer(layer: &Layer, drawing: Option<&Drawing>) -> Members {
    let (mut members, drawing) = (Members::default(), drawing.map(drawing_members));
    Setting::ALL.iter().for_each(|&setting| members.put_setting(setting, layer.text_of(setting)));
    match &layer.source {
        Source::Text(text) => {
            members.put("text", Some(text.words()));
            members.put("font", text.font_name());
            members.put("check", Some(check_of_words(text.words(), text.font_name())));
            members.put("letters", drawing);
        }
        _ => members.put(layer.added_by().name(), drawing),
    }
    members
}

/// Takes the members that [`write()`] makes.
pub(super) fn read(members: &mut Members) -> Result<Settings, ReadError> {
    let mut settings = Settings::default();
    for &setting in Setting::ALL {
        members.take_setting(setting, |text| settings.set(setting, text))?;
    }
    if let Some(mut map) = members.take::<Members>("map")? {
        (settings.fuel == Fuel::Auto).ok_or_else(|| fault("it has both `fuel` and `map`"))?;
        settings.fuel = Fuel::Map(Map {
            own_size: take_size(&mut map, "size")?,
            bitmap: take_bitmap(&mut map)?,
        });
        map.finish()?;
    }
    let layers: Vec<Members> = members.take("layers")?.unwrap_or_default();
    (layers.len() <= MAX_LAYERS).ok_or_else(|| fault(RecipeError::TooManyLayers))?;
    settings.layers = layers.into_iter().map(read_layer).collect::<Result<_, _>>()?;
    Ok(settings)
}

fn read_layer(mut members: Members) -> Result<Layer, ReadError> {
    let mut drawing = |name| members.take(name)?.map(read_drawing).transpose();
    let source = match (drawing("logo")?, drawing("mask")?, drawing("letters")?) {
        (Some(logo), None, None) => Source::Logo(Artwork::from_drawing(logo)),
        (None, Some(mask), None) => Source::Mask(Artwork::from_drawing(mask)),
        (None, None, letters) => {
            let words = members.take_text("text")?.ok_or_else(|| missing("text"))?;
            let (font, check) = (members.take_text("font")?, members.take_text("check")?);
            Source::Text(stored_text(words, font, check.zip(letters)))
        }
        _ => return Err(fault("a layer has more than one picture")),
    };
    let mut layer = Layer::new(source);
    for &setting in Setting::ALL {
        members.take_setting(setting, |text| layer.set(setting, text))?;
    }
    members.finish().map(|()| layer)
}

/// Words, with their drawing unless its check shows that they or their font have been edited.
pub(super) fn stored_text(
    words: String,
    font: Option<String>,
    letters: Option<(String, Drawing)>,
) -> Text {
    let letters = letters.filter(|(check, _)| *check == check_of_words(&words, font.as_deref()));
    Text::stored(words, font, letters.map(|(_, drawing)| drawing))
}

fn check_of_words(words: &str, font: Option<&str>) -> String {
    short_digest(&format!("{}\n{words}", font.unwrap_or_default()))
}

/// It is only for noticing an edit.
pub(super) fn short_digest(text: &str) -> String {
    hex(&Sha256::digest(text)[..4])
}
