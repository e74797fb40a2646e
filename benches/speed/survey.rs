//! Cost per pixel in every format, and bytes against the peers, over many shapes and options.

use std::io;

use doomfire::Export;

use crate::measure::{Bench, medians, milliseconds};

const CASES: &[&str] = &[
    "--width 32 --height 32",
    "--width 333 --height 97",
    "--width 40 --height 900 --scale 1",
    "--width 8000 --frames 100",
    "--width 1920 --height 1080 --seamless --frames 30",
    "--width 1920 --height 1080 --scale 1 --seamless --frames 10",
    "--scale 2 --transparent",
    "--width 320 --frames 1000 --extinguish-at 50",
    "--width 320 --style psx --colors 4",
    "--width 320 --text DOOM",
    "--width 1280 --height 720 --text DOOM --frames 40",
    "--logo logo.svg --frames 60",
    "--logo logo.svg --rise",
    "--backdrop photo.jpg --frames 60",
    "--fuel flame --width 128 --height 128 --clips --frames 24",
    "--fuel border --width 1280 --height 720 --transparent --frames 40",
    "--width 500 --fps 50 --speed 1",
    "--logo logo.svg --text HOT --text NOW --at top-right --frames 60",
    "--logo logo.svg --fuel floor --frames 60",
    "--fuel ring --backdrop photo.jpg --transparent --frames 40",
    "--logo moving.gif --frames 48",
    "--text LIT --width 128 --height 128 --transparent --seamless --frames 54",
];

/// Prints the cases whose options hold the text `only`.
pub(crate) fn print(bench: &Bench, only: &str) {
    bench.run(
        "doomfire render --fuel flame --scale 2 --transparent --seamless --frames 24 -o moving.gif",
    );
    println!(
        "| options | GIF, ms | GIF | library | APNG | WebP | PNGs | sheet | `verify` | GIF bytes | APNG bytes | WebP bytes |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for options in CASES.iter().filter(|options| options.contains(only)) {
        let render = |output: &str| format!("doomfire render {options} -o {output}");
        let [gif, apng, webp, stills, sheet, verify] = bench.times([
            &render("ours.gif"),
            &render("ours.apng"),
            &render("ours.webp"),
            &render("ours/"),
            &render("sheet.png").replace(" -o", " --format sheet -o"),
            "doomfire verify ours.gif",
        ]);
        let recipe = bench.recipe("ours.gif");
        let [library] =
            medians(|_| milliseconds(|| Export::new(&recipe).write(io::sink()).unwrap()));
        let pixels = [recipe.width(), recipe.height(), recipe.frame_count()].map(f64::from);
        let costs = [gif, library, apng, webp, stills, sheet, verify]
            .map(|time| format!("{:.2}", 1e6 * time / pixels.iter().product::<f64>()));
        let peers = [
            ("ours.gif", bench.gifsicle_bytes("ours.gif")),
            ("ours.apng", bench.ffmpeg_bytes("ours.apng")),
            ("ours.webp", bench.img2webp_bytes("ours.webp")),
        ];
        let shares = peers.map(|(name, theirs)| {
            format!("{:.3}", (bench.bytes(name) - bench.label_bytes(name)) / theirs)
        });
        println!("| `{options}` | {gif:.1} | {} | {} |", costs.join(" | "), shares.join(" | "));
    }
    println!();
}
