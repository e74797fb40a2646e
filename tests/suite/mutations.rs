//! Damaged input is refused or read, and never panics.

use std::fmt::Debug;
use std::fs;
use std::str::FromStr;

use doomfire::{
    Artwork, Backdrop, Content, FlameHeight, Font, Format, Fps, Fuel, Layer, MaskPart, Palette,
    PaletteOrder, Record, Settings, Shape, Source, Text,
};

use crate::palette_files::FILES;
use crate::support::dice::{Dice, assert_mixed, mutants};
use crate::support::{
    COMPOSITIONS, EXAMPLES, assert_says, composed, decode, encoded, made, project_path, stored,
    try_recipe,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn mutated(dice: &mut Dice, original: &[u8]) -> Vec<u8> {
    const INSERTS: [&str; 14] = [
        "0",
        "9",
        "99999999999999999999",
        "-",
        ".",
        "e9",
        "%",
        "/",
        "#",
        ",",
        "\"",
        "\n",
        "é",
        "火",
    ];
    let mut bytes = original.to_vec();
    for _ in 0..dice.roll(1..=3) {
        let start = dice.roll(0..=bytes.len() as u32) as usize;
        let end = bytes.len().min(start + dice.roll(0..=2) as usize);
        let insert = if dice.one_in(4) {
            vec![dice.roll(0..=255) as u8]
        } else {
            dice.pick(&INSERTS).into()
        };
        bytes.splice(start..end, insert);
    }
    bytes
}

#[test]
fn palette_files() {
    let (mut dice, folder) = (Dice::new(6), tempfile::tempdir().unwrap());
    assert_mixed((0..3000).map(|_| {
        let (name, text) = dice.pick(&FILES);
        fs::write(folder.path().join(name), mutated(&mut dice, text.as_bytes())).unwrap();
        Palette::open(folder.path().join(name), PaletteOrder::Brightness).is_ok()
    }));
}

#[test]
fn files_with_recipes() {
    let (mut dice, file) = (Dice::new(7), tempfile::NamedTempFile::new().unwrap());
    let names = ["fire.gif", "fire.apng", "sheet.png", "fire.gif.json", "frame.png.json"];
    let originals =
        names.map(|name| fs::read(project_path("golden/version-1").join(name)).unwrap());
    let mut confirmed = 0;
    assert_mixed((0..2000).map(|n| {
        fs::write(&file, mutated(&mut dice, &originals[n % names.len()])).unwrap();
        // Whatever the damage, a file that is confirmed must show its recipe's pixels.
        let (record, is_confirmed) = (Record::open(&file), doomfire::verify(&file).is_ok());
        if is_confirmed && let Ok(record @ Record { content: Content::Animation, .. }) = &record {
            let recipe = record.recipe().unwrap();
            let mut shown = decode::frames(&fs::read(&file).unwrap());
            let mut expected: Vec<_> = recipe.frames().map(decode::picture).collect();
            [&mut shown, &mut expected].into_iter().for_each(Vec::dedup);
            assert!(shown == expected, "mutant {n}");
            confirmed += 1;
        }
        record.is_ok()
    }));
    assert!(confirmed > 0);
}

#[test]
fn a_png_whose_palette_ends_mid_colour_is_refused_everywhere() {
    let recipe = Record::open(project_path("golden/version-1/frame.png")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut encoder = png::Encoder::new(&file, 48, 84);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![9; 7]);
    encoder.add_text_chunk("doomfire".into(), recipe.to_json()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0; 48 * 84]).unwrap();
    assert_says(Palette::open(&file, PaletteOrder::Keep).unwrap_err(), "damaged");
    assert_says(Shape::open(&file, MaskPart::Logo).unwrap_err(), "damaged");
    assert_says(doomfire::verify(&file).unwrap_err(), "damaged");
}

fn assert_round_trips<T: FromStr<Err: Debug> + ToString + PartialEq + Debug>(samples: &[&str]) {
    let mut dice = Dice::new(8);
    assert_mixed((0..3000).map(|n| {
        let text = mutated(&mut dice, samples[n % samples.len()].as_bytes());
        let value = String::from_utf8_lossy(&text).parse::<T>();
        value.inspect(|value| assert_eq!(&value.to_string().parse::<T>().unwrap(), value)).is_ok()
    }));
}

#[test]
fn values_read_back_as_they_display() {
    assert_round_trips::<Fps>(&["27", "29.97", "30000/1001", "0.01", "999.5"]);
    assert_round_trips::<FlameHeight>(&["native", "62%", "0.01%", "40", "40px"]);
    assert_round_trips::<Palette>(&["doom", "black,#f80,rgb(1, 2, 3)", "hsl(9 50% 9%),red"]);
}

/// Whether the settings make a recipe, which must then make a frame.
fn draws(change: impl FnOnce(&mut Settings)) -> bool {
    let recipe = try_recipe(|settings| {
        (settings.width, settings.height) = (Some(60), Some(40));
        change(settings);
    });
    recipe.inspect(|recipe| assert_eq!(recipe.frame(2).to_rgba().len(), 60 * 40 * 4)).is_ok()
}

fn any_layer(source: Source, dice: &mut Dice) -> Vec<Layer> {
    let mut layer = Layer::new(source);
    layer.blocky = dice.one_in(3);
    vec![layer]
}

#[test]
fn pictures_in_every_role() {
    let mut dice = Dice::new(14);
    let originals =
        ["logo.svg", "logo.png"].map(|name| fs::read(project_path("golden").join(name)).unwrap());
    assert_mixed(mutants(200).map(|n| {
        let bytes = mutated(&mut dice, &originals[usize::from(n % 5 == 0)]);
        if n % 3 == 2 {
            return Fuel::map_from_bytes(&bytes).is_ok_and(|map| draws(|s| s.fuel = map));
        }
        let source = Artwork::from_bytes(&bytes).map([Source::Logo, Source::Mask][n % 3]);
        source.is_ok_and(|source| draws(|s| s.layers = any_layer(source, &mut dice)))
    }));
}

#[test]
fn moving_pictures_in_every_role() {
    let mut dice = Dice::new(23);
    let recipe = made("--fuel flame --background transparent --width 16 --height 16 --frames 3");
    let originals = [Format::Gif, Format::Apng, Format::Webp].map(|kind| encoded(&recipe, kind));
    assert_mixed(mutants(300).map(|n| {
        // Bytes are replaced, as inserting any would seldom get past a chunk's length.
        let mut bytes = originals[n % 3].clone();
        let reach = dice.pick(&[60, bytes.len() as u32 - 1]);
        bytes[dice.roll(0..=reach) as usize] = dice.pick(&[0, 1, 2, 3, 9, 17]);
        match n % 4 {
            0 => Fuel::map_from_bytes(&bytes).is_ok_and(|map| draws(|s| s.fuel = map)),
            1 => Backdrop::from_bytes(&bytes).is_ok_and(|own| draws(|s| s.backdrop = Some(own))),
            role => Artwork::from_bytes(&bytes)
                .map([Source::Logo, Source::Mask][role - 2])
                .is_ok_and(|source| draws(|s| s.layers = any_layer(source, &mut dice))),
        }
    }));
}

#[test]
fn any_small_picture_is_cut_out_or_refused() {
    let mut dice = Dice::new(15);
    assert_mixed(mutants(300).map(|_| {
        let colors = [(); 3].map(|()| [0, 1, 2, 3].map(|_| dice.pick(&[0, 20, 128, 255, 255])));
        let (width, height, rarity) =
            (dice.roll(1..=40), dice.pick(&[1, 2, 3, 40]), dice.pick(&[1, 9, 900]));
        let color = |_, _| if dice.one_in(rarity) { dice.pick(&colors) } else { colors[0] }.into();
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_fn(width, height, color)
            .write_to(&mut file, image::ImageFormat::Png)
            .unwrap();
        let backdrop = Backdrop::from_bytes(file.get_ref()).ok().filter(|_| dice.one_in(4));
        let role = dice.pick::<fn(_) -> _>(&[Source::Logo, Source::Mask]);
        let artwork = Artwork::from_bytes(file.get_ref());
        artwork.is_ok_and(|own| {
            draws(|s| (s.layers, s.backdrop) = (any_layer(role(own), &mut dice), backdrop))
        })
    }));
}

#[test]
fn fonts_and_words() {
    let mut dice = Dice::new(16);
    assert_mixed(mutants(150).map(|_| {
        let mut font = dejavu::serif::regular().to_vec();
        for _ in 0..200 {
            let reach = dice.pick(&[20_000, font.len() as u32 - 1]);
            font[dice.roll(0..=reach) as usize] = dice.roll(0..=255) as u8;
        }
        let words = mutated(&mut dice, "Añ fi\u{200d} שלום, x\u{301}\n\nلا 42".as_bytes());
        let text = Font::from_bytes(font)
            .ok()
            .and_then(|font| Text::new(&String::from_utf8_lossy(&words), font).ok());
        text.is_some_and(|text| draws(|s| s.layers = any_layer(Source::Text(text), &mut dice)))
    }));
}

/// Whether the record makes a recipe, which must then make frames of its own size.
fn plays(record: &Record) -> bool {
    let Ok(recipe) = record.recipe() else { return false };
    for frame in [1, recipe.frame_count().into()] {
        assert_eq!(recipe.frame(frame).to_indices().len() as u32, recipe.width() * recipe.height());
    }
    true
}

#[test]
fn recipes_of_version_2() {
    let mut dice = Dice::new(17);
    let files =
        project_path("golden/version-2").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|path| path.extension().unwrap() == "json").collect();
    files.sort();
    assert_mixed(mutants(600).map(|_| {
        let json = fs::read(dice.pick(&files)).unwrap();
        let record = Record::read(&mutated(&mut dice, &json)[..]);
        record.is_ok_and(|record| plays(&record))
    }));
}

#[test]
fn recipes_of_version_3() {
    let mut dice = Dice::new(18);
    let originals: Vec<_> =
        COMPOSITIONS.iter().map(|scene| composed(scene, "").to_json()).collect();
    assert_mixed(mutants(400).map(|n| {
        let json = mutated(&mut dice, originals[n % originals.len()].as_bytes());
        Record::read(&json[..]).is_ok_and(|record| plays(&record))
    }));
}

/// Changes one value somewhere inside, or the order or the number of an array's items.
fn edit(dice: &mut Dice, value: &mut Value) {
    let numbers = [0, 1, 2, 3, 7, 30, 60, 61, 62, 96, 97, 98, 255, 300, 65_535, u32::MAX];
    let words = [
        "floor", "flame", "border", "ring", "map", "own", "stencil", "inverse", "cells", "0.2",
        "red",
    ];
    match value {
        Value::Object(members) => {
            let name = dice.pick(&members.keys().cloned().collect::<Vec<_>>());
            edit(dice, &mut members[&name]);
        }
        Value::Array(items) if !items.is_empty() => {
            let at = dice.roll(0..=items.len() as u32 - 1) as usize;
            match dice.roll(1..=12) {
                1 => items.push(items[at].clone()),
                2 => drop(items.remove(at)),
                3 => items.swap(0, at),
                _ => edit(dice, &mut items[at]),
            }
        }
        Value::Bool(switch) => *switch = !*switch,
        Value::Number(_) => *value = dice.pick(&numbers).into(),
        _ => {
            *value = match dice.roll(1..=6) {
                1 => Value::Null,
                2 => json!(["red", dice.pick(&numbers)]),
                _ => dice.pick(&words).into(),
            }
        }
    }
}

/// Damage to the bytes seldom gets past the parser and the check, so these edits keep both happy.
#[test]
fn scenes_that_no_release_would_decide() {
    let mut dice = Dice::new(19);
    let scenes = COMPOSITIONS.iter().chain(&["--text A --blocky --scale 2", "--fuel flame"]);
    let originals: Vec<_> = scenes.map(|scene| stored(&composed(scene, "--frames 12"))).collect();
    let mut panicked = Vec::new();
    assert_mixed(mutants(1000).map(|_| {
        let mut json = dice.pick(&originals);
        for _ in 0..dice.roll(1..=2) {
            match dice.roll(1..=6) {
                1 => {
                    let (setting, value, _) = dice.pick(EXAMPLES);
                    json["decided"][setting.name()] = value.into();
                }
                2 => edit(&mut dice, &mut json["decided"]),
                3 => edit(&mut dice, &mut json["layers"]),
                _ => edit(&mut dice, &mut json["decided"]["layers"]),
            }
        }
        let mut asked = json.as_object().unwrap().clone();
        asked.retain(|name, _| name != "version" && name != "decided");
        let digest = Sha256::digest(Value::from(asked).to_string());
        json["decided"]["check"] =
            format!("{:08x}", u32::from_be_bytes(*digest.first_chunk().unwrap())).into();
        let play = || Record::from_json(&json.to_string()).is_ok_and(|record| plays(&record));
        std::panic::catch_unwind(play).unwrap_or_else(|_| {
            panicked.push(json["decided"].to_string());
            false
        })
    }));
    assert!(panicked.is_empty(), "{}", panicked.join("\n"));
}
