//! What a destination decides, and what it refuses.

use doomfire::{
    Artwork, Background, Destination, Disk, Export, Format, Plays, Recipe, Record, Verifier,
};

use crate::support::{asked, assert_says, changes, logo_of};

fn recipe(options: &str) -> doomfire::Result<Recipe> {
    Ok(Recipe::new(asked(options)?)?)
}

/// `tests/outside/video.py` does the same for Telegram, which needs ffmpeg.
#[test]
fn a_logo_a_word_and_a_flame_fit_each_destination_in_twelve_colours() {
    for destination in Destination::ALL {
        for format in destination.formats().into_iter().filter(|&format| format != Format::Webm) {
            for subject in ["--logo logo.svg", "--text LGTM", "--fuel flame"] {
                let recipe = recipe(&format!("{subject} --for {destination}")).unwrap();
                let summary = Export::new(&recipe).format(format).write(std::io::sink()).unwrap();
                assert!(summary.bytes <= destination.budget(), "{destination}: {summary:?}");
                assert!(summary.colors >= 12 && summary.frames >= 27, "{destination}: {summary:?}");
            }
        }
    }
}

#[test]
fn a_shaded_logo_gives_up_colours_to_fit_a_sticker() {
    let shaded = image::RgbaImage::from_fn(400, 400, |x, y| {
        let is_inside = x.abs_diff(200).pow(2) + y.abs_diff(200).pow(2) < 190 * 190;
        [(x * 5 / 8) as u8, (y * 5 / 8) as u8, ((x * y) >> 9) as u8, 255 * u8::from(is_inside)]
            .into()
    });
    let mut file = std::io::Cursor::new(Vec::new());
    shaded.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let mut settings = asked("--for signal --width 256").unwrap();
    settings.layers.push(logo_of(Artwork::from_bytes(file.get_ref()).unwrap()));
    let (recipe, mut sticker) = (Recipe::new(settings).unwrap(), Vec::new());
    let summary = Export::new(&recipe).max_size(100_000).write(&mut sticker).unwrap();
    assert!(summary.logo_colors.is_some() && summary.colors >= 12, "{summary:?}");
    Verifier::default().read(&sticker[..]).unwrap();
}

#[test]
fn it_decides_what_is_left_open() {
    for (options, expected) in [
        ("--for slack", [128, 128, 50]),
        ("--for slack --height 64 --fps 10", [64, 64, 20]),
        ("--for discord-emoji", [128, 128, 54]),
        ("--for discord-sticker --text A --rise", [320, 320, 135]),
        ("--for telegram --height 256 --seamless false", [512, 256, 81]),
        ("--for whatsapp --frames 270", [512, 512, 270]),
        ("--for signal --width 300", [300, 300, 54]),
        ("--for readme --width 400", [400, 120, 54]),
    ] {
        let recipe = recipe(options).unwrap();
        assert_eq!([recipe.width(), recipe.height(), recipe.frame_count()], expected, "{options}");
    }
    assert_eq!(recipe("--for signal --text A --rise").unwrap().plays(), Plays::Forever);
}

#[test]
fn looping_and_transparency_can_be_overridden_and_a_file_remembers_that() {
    for (options, seamless, background) in [
        ("", true, Background::Transparent),
        ("--seamless false", false, Background::Transparent),
        ("--background opaque", true, Background::Opaque),
        ("--extinguish-at 20", false, Background::Transparent),
        ("--backdrop photo.jpg", true, Background::Opaque),
        ("--backdrop photo.jpg --fuel ring", true, Background::Transparent),
    ] {
        let recipe = recipe(&format!("{options} --for slack")).unwrap();
        let record = Record::from_json(&recipe.to_json()).unwrap();
        assert_eq!(record.settings(), recipe.settings());
        for resolved in [recipe.resolved(), record.resolved().unwrap()] {
            assert_eq!((resolved.seamless, resolved.background), (seamless, background));
        }
    }
    let freed =
        asked("--for slack --seamless false").unwrap().changed(&changes("--unset for"), &Disk);
    assert_eq!(freed.unwrap(), asked("").unwrap());
}

#[test]
fn what_the_place_would_reject_is_an_error_that_says_what_it_takes() {
    for (options, message) in [
        ("slack --frames 51", "`frames`: a Slack emoji has at most 50 frames"),
        ("slack --width 100 --height 50", "must be square, and at most 128×128, not 100×50"),
        ("discord-sticker --height 300", "`height`: a Discord sticker must be 320×320"),
        ("telegram --width 500 --height 500", "512 pixels on its longer side"),
        ("telegram --fps 31", "at most 30 frames a second"),
        ("telegram --duration 3.1s", "`duration`: a Telegram sticker lasts at most 3 seconds"),
        ("signal --plays 2", "must play forever"),
        ("myspace", "expected slack, discord-emoji"),
    ] {
        assert_says(recipe(&format!("--for {options}")).unwrap_err(), message);
    }
    let emoji = recipe("--for discord-emoji").unwrap();
    let refusal = |export: Export| export.fitted().unwrap_err();
    assert_says(refusal(Export::new(&emoji).format(Format::Apng)), "must be .gif or .webp");
    assert_says(refusal(Export::new(&emoji).max_size(262_145)), "at most 262144 bytes");
    assert!(Format::Webp.suits(&emoji) && !Format::Apng.suits(&emoji));
    assert!(Export::new(&recipe("--for readme").unwrap()).max_size(5_000_000).fitted().is_ok());
}

#[test]
fn a_writer_gets_the_best_format_and_a_still_any() {
    let sticker = recipe("--for whatsapp --frames 3").unwrap();
    let format = |export: Export| export.write(std::io::sink()).unwrap().format;
    assert_eq!(format(Export::new(&sticker)), Format::Webp);
    assert_eq!(format(Export::new(&sticker).frame(0)), Format::Png);
}

#[test]
fn a_new_destination_drops_what_an_old_file_had_and_it_rejects() {
    let (old, mut file) = (recipe("--width 300 --frames 90 --wind 20").unwrap(), Vec::new());
    Export::new(&old).max_size(900_000).write(&mut file).unwrap();
    let record = Record::read(&file[..]).unwrap();
    let settings = record.settings().changed(&changes("--for slack"), &Disk).unwrap();
    let emoji = record.recipe_with(settings).unwrap();
    assert_eq!(emoji, recipe("--wind 20 --for slack").unwrap());
    let summary = Export::new(&emoji).remake(&record).write(std::io::sink()).unwrap();
    assert_eq!(summary.budget, Some(128_000));
}
