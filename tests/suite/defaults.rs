//! The defaults of colour and time that today's look has, and those of 0.2 beside them.

use doomfire::{LiveFire, Palette, Recipe, Speed};

use crate::support::made;

fn visible(recipe: &Recipe, frame: u64) -> Vec<[u8; 4]> {
    let pixels = recipe.frame(frame).to_rgba();
    pixels.as_chunks().0.iter().copied().filter(|pixel| pixel[3] > 0).collect()
}

fn heats(recipe: &Recipe, frame: u32) -> Vec<u8> {
    let mut fire = LiveFire::new(recipe);
    fire.seek(frame.into());
    fire.advance();
    fire.heats().into()
}

fn hottest(recipe: &Recipe, frame: u32) -> u8 {
    heats(recipe, frame).into_iter().max().unwrap()
}

#[test]
fn the_opaque_floor_fire_is_the_original_in_either_look() {
    assert!(made("").frames().eq(made("--look 0.2").frames()));
}

#[test]
fn a_transparent_fire_has_no_soot() {
    let darkest = |options: &str| {
        let pixels = visible(&made(&format!("--background transparent {options}")), 100);
        pixels.iter().map(|&[red, green, blue, _]| red.max(green).max(blue)).min().unwrap()
    };
    // Grey is smoke, and no fire's colour.
    for name in Palette::NAMES.iter().filter(|&&name| name != "grey") {
        for fuel in ["--fuel floor", "--fuel flame", "--text O --outline none", "--colors 6"] {
            let darkest = darkest(&format!("--palette {name} {fuel}"));
            assert!(darkest >= 100, "{name} with {fuel} has {darkest}");
        }
    }
    assert!(darkest("--look 0.2") < 40);
}

#[test]
fn whatever_is_not_a_bare_floor_fire_takes_ember() {
    let palette = |options: &str| made(options).resolved().palette.to_string();
    for options in [
        "--fuel flame",
        "--fuel border",
        "--fuel ring",
        "--fuel logo.png",
        "--text A",
        "--logo logo.svg",
        "--backdrop photo.jpg",
    ] {
        assert_eq!(palette(options), "ember", "{options}");
        assert_eq!(palette(&format!("{options} --look 0.2")), "doom", "{options}");
        assert_eq!(palette(&format!("{options} --palette doom")), "doom", "{options}");
    }
    for options in ["", "--fuel floor", "--background transparent", "--text A --rise"] {
        assert_eq!(palette(options), "doom", "{options}");
    }
}

#[test]
fn flames_from_words_reach_yellow_and_the_words_stay_distinct() {
    let above_the_words = |look: &str| {
        let recipe = made(&format!("--text HOT --palette ember --outline none --look {look}"));
        let (pixels, top) = (visible(&recipe, 100), recipe.layer_areas()[0][1].start);
        let (flames, words) = pixels.split_at((top * recipe.width()) as usize);
        assert!(words.contains(&[255; 4]) && flames.iter().all(|pixel| pixel[2] < 128));
        flames.iter().map(|pixel| pixel[1]).max().unwrap()
    };
    let [old, new] = ["0.2", "0.3"].map(above_the_words);
    assert!(old < 140 && new > 190, "their green is {old} and {new}");
}

#[test]
fn a_title_screen_ends_cold() {
    for options in [
        "",
        "--style psx --width 1280 --height 720",
        "--fps 60 --speed 1",
        "--fps 60",
        "--fps 10",
        "--speed 1 --duration 2s",
        "--speed 0.1",
        "--frames 2",
        "--flame-height 300%",
        "--fade 500",
    ] {
        let recipe = made(&format!("--text DOOM --rise {options}"));
        let last = recipe.frame_count() - 1;
        assert!(hottest(&recipe, last / 3) > 30 && hottest(&recipe, last) == 0, "{options}");
    }
    assert!(hottest(&made("--text DOOM --rise --speed 1 --duration 2s --look 0.2"), 53) > 0);
}

#[test]
fn far_from_27_frames_a_second_the_fire_keeps_its_pace() {
    for (fps, expected) in [
        ("10", Speed::NORMAL),
        ("19.9", Speed::NORMAL),
        ("20", Speed::TICK),
        ("35", Speed::TICK),
        ("36", Speed::NORMAL),
    ] {
        assert_eq!(made(&format!("--fps {fps}")).resolved().speed, expected, "{fps}");
    }
    let usual = made("");
    for (options, frame) in [
        ("--fps 60", 120),
        ("--fps 10", 20),
        ("--fps 60 --speed tick", 54),
        ("--fps 60 --look 0.2", 54),
    ] {
        assert!(made(options).frame(frame) == usual.frame(54), "{options}");
    }
}

#[test]
fn a_torch_grows_from_a_spark() {
    let torch = made("--fuel flame --clips --frames 16");
    let growth = [0, 5, 10, torch.clips().unwrap().burn.start].map(|frame| hottest(&torch, frame));
    assert!(
        (1..=8).contains(&growth[0]) && growth.is_sorted_by(|a, b| a < b) && growth[3] > 30,
        "{growth:?}"
    );
    assert!(hottest(&made("--fuel flame --clips --frames 16 --look 0.2"), 0) > 30);
}
