//! Cost per pixel and bytes against the peers, over many shapes and options.

use std::io;

use doomfire::Export;

use crate::measure::{Bench, medians, milliseconds};

const CASES: [&str; 29] = [
    "--width 32 --height 32",
    "--width 128 --height 128 --seamless --frames 60",
    "--width 37",
    "--width 320",
    "--width 333 --height 97",
    "--width 320 --height 168",
    "--width 40 --height 900",
    "--width 640 --height 480 --frames 100",
    "--width 8000 --frames 100",
    "--width 1920 --height 1080 --seamless --frames 30",
    "--width 3840 --height 2160 --seamless --frames 10",
    "--scale 2",
    "--scale 2 --transparent",
    "--scale 3",
    "--width 128 --height 128 --scale 4",
    "--scale 8 --frames 100",
    "--scale 12 --frames 80",
    "--width 1920 --height 1080 --scale 6 --frames 60",
    "--width 320 --warmup 100 --frames 1",
    "--frames 3000",
    "--width 320 --frames 1000 --extinguish-at 50",
    "--width 320 --style psx",
    "--width 320 --wind 60",
    "--width 320 --palette blue",
    "--width 320 --colors 4",
    "--width 320 --transparent",
    "--width 320 --background white",
    "--width 320 --text DOOM",
    "--width 1280 --height 720 --text DOOM --frames 60",
];

/// Prints the cases whose options hold the text `only`.
pub(crate) fn print(bench: &Bench, only: &str) {
    println!(
        "| options | GIF, ms | GIF | library | APNG | PNGs | sheet | `verify` | GIF bytes | APNG bytes |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for options in CASES.into_iter().filter(|options| options.contains(only)) {
        let render = |output: &str| format!("doomfire render {options} -o {output}");
        let [gif, apng, stills, sheet, verify] = bench.times([
            &render("ours.gif"),
            &render("ours.apng"),
            &render("ours/"),
            &render("sheet.png").replace(" -o", " --format sheet -o"),
            "doomfire verify ours.gif",
        ]);
        let recipe = bench.recipe("ours.gif");
        let [library] =
            medians(|_| milliseconds(|| Export::new(&recipe).write(io::sink()).unwrap()));
        let pixels = [recipe.width(), recipe.height(), recipe.settings().frames].map(f64::from);
        let costs = [gif, library, apng, stills, sheet, verify]
            .map(|time| format!("{:.2}", 1e6 * time / pixels.iter().product::<f64>()));
        let gif_share = bench.bytes("ours.gif") / bench.gifsicle_bytes("ours.gif");
        let apng_share = bench.bytes("ours.apng") / bench.ffmpeg_bytes("ours.apng");
        let costs = costs.join(" | ");
        println!("| `{options}` | {gif:.1} | {costs} | {gif_share:.3} | {apng_share:.3} |");
    }
    println!();
}
