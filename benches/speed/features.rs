//! The targets of pictures, fuels, the budget and WebP.

use doomfire::{Fuel, LiveFire, Recipe, Settings};

use crate::measure::{Bench, medians, milliseconds};
use crate::table::{AtLeast, AtMost, cost, row, size, speedup};

pub(crate) fn print(bench: &Bench) {
    pictures(bench);
    fuels(bench);
    budget(bench);
    webp(bench);
}

fn pictures(bench: &Bench) {
    let logo = |flag| format!("doomfire render --width 480 --height 270 {flag} logo.svg -o a.gif");
    cost(
        "`--logo` at 480×270: time against `--mask`",
        bench.times([&logo("--logo"), &logo("--mask")]),
        2.0,
    );

    let sticker = "doomfire render --width 320 --height 320 --frames 40 --seamless";
    let ours = format!("{sticker} --backdrop photo.jpg -o sticker.gif");
    bench.run(&format!("{sticker} --flame-height 30% -o plain.gif"));
    bench.run(&format!("{sticker} --flame-height 30% --transparent=soft -o flames.apng"));
    let overlay = "[0]scale=320:320:force_original_aspect_ratio=increase,crop=320:320[photo];\
        [photo][1]overlay=format=rgb,split[a][b];[a]palettegen[table];[b][table]paletteuse";
    let times = bench.times([
        &ours,
        &format!("ffmpeg -i photo.jpg -i flames.apng -filter_complex {overlay} peer.gif"),
    ]);
    speedup(
        "a 320×320, 40-frame sticker over a photo: times as fast as ffmpeg's overlay",
        times,
        10.0,
    );
    let bytes = bench.bytes("sticker.gif");
    size("that sticker: share of ffmpeg's bytes", [bytes, bench.bytes("peer.gif")], 0.75);
    bench.run("doomfire frame 999 --width 320 --height 320 --extinguish-at 1 --backdrop photo.jpg -o still.gif");
    let apart = bench.bytes("plain.gif") + bench.bytes("still.gif");
    size("that sticker: share of the plain fire and a still of the photo", [bytes, apart], 1.25);

    bench.run("doomfire frame 999 --extinguish-at 1 --backdrop photo.jpg -o still.png");
    let [shown, own] =
        ["still.png", "photo.jpg"].map(|name| image::open(bench.path(name)).unwrap().into_rgb8());
    assert_eq!(shown.dimensions(), own.dimensions(), "the photo should fit in 640×480");
    let error: f64 =
        shown.iter().zip(own.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    let psnr = 10.0 * (255.0 * 255.0 * own.len() as f64 / error).log10();
    row("the photo where no flame is: PSNR", &format!("{psnr:.1} dB"), "", psnr, AtLeast(33.0));
}

type Change<'a> = &'a dyn Fn(&mut Settings);

/// Each runs the same number of ticks on the same grid.
fn fuels(bench: &Bench) {
    const TICKS: u32 = 2000;
    let map = Fuel::open_map(bench.path("logo.svg")).unwrap();
    let cases: [(&str, u32, Change); 6] = [
        ("`--fuel flame`", 128, &|settings| settings.fuel = Fuel::Flame),
        ("`--fuel border`", 128, &|settings| settings.fuel = Fuel::Border),
        ("`--fuel FILE`", 128, &|settings| settings.fuel = map.clone()),
        ("a loop of 8 frames", 128, &|own| (own.seamless, own.frames) = (true, Some(8))),
        ("16 rows", 16, &|_| ()),
        ("`--speed 1` at 60 a second", 128, &|own| {
            (own.fps, own.speed) = ("60".parse().unwrap(), "1".parse().ok())
        }),
    ];
    for (name, height, change) in cases {
        let mut usual = Settings::default();
        (usual.width, usual.height, usual.stir) = (Some(128), Some(height), Some(false));
        let mut own = usual.clone();
        own.stir = None;
        change(&mut own);
        let frames = [own.speed.map_or(TICKS, |_| TICKS * 60 / 27), TICKS];
        let mut fires = [own, usual].map(|settings| LiveFire::new(&Recipe::new(settings).unwrap()));
        let times = medians(|n| milliseconds(|| (0..frames[n]).for_each(|_| fires[n].advance())));
        cost(&format!("{name}: time per cell and tick against the default"), times, 2.0);
    }
}

fn budget(bench: &Bench) {
    let banner = "doomfire render --width 1440 --height 200 --frames 40 --seamless";
    let times = bench.times([
        &format!("{banner} --max-size 200KB -o hero.apng"),
        &format!("{banner} -o all.apng"),
    ]);
    cost("a 1440×200 APNG in 200 kB: time against no budget", times, 6.0);
    let recipe = bench.recipe("hero.apng");
    let (colors, scale) = (recipe.resolved().colors, recipe.resolved().scale);
    row("that banner: colours", &colors.to_string(), "", colors.into(), AtLeast(12.0));
    row("that banner: scale", &scale.to_string(), "", scale.into(), AtMost(5.0));
}

fn webp(bench: &Bench) {
    let cases = [
        ("--width 320 --frames 300", 0.85),
        ("--scale 2", 1.05),
        ("--scale 4", 1.05),
        ("--transparent=soft", 1.05),
    ];
    for (index, (options, most)) in cases.into_iter().enumerate() {
        let ours = format!("doomfire render {options} -o ours.webp");
        bench.run(&ours);
        if index == 0 {
            speedup(
                "WebP: times as fast as `img2webp -lossless -m 4`",
                bench.times([&ours, &bench.img2webp_line("ours.webp")]),
                30.0,
            );
        }
        let bytes = [bench.bytes("ours.webp"), bench.img2webp_bytes("ours.webp")];
        size(&format!("WebP, `{options}`: share of `img2webp`'s bytes"), bytes, most);
    }
}
