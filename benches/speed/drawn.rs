//! The targets of words, logos, titles and photos: as small and as quick as the plain fire.

use crate::measure::Bench;
use crate::table::{AtMost, cost, row, size};

pub(crate) fn print(bench: &Bench) {
    bytes(bench);
    times(bench);
}

fn bytes(bench: &Bench) {
    for options in
        ["--text DOOM", "--logo logo.svg", "--logo logo.svg --rise", "--backdrop photo.jpg"]
    {
        let render = format!("doomfire render {options} --frames 40");
        bench.run(&format!("{render} -o ours.gif -o ours.apng -o ours.webp"));
        let peers = [
            ("ours.gif", "gifsicle", bench.gifsicle_bytes("ours.gif"), 1.0),
            ("ours.apng", "ffmpeg", bench.ffmpeg_bytes("ours.apng"), 0.95),
            ("ours.webp", "img2webp", bench.img2webp_bytes("ours.webp"), 1.0),
        ];
        for (name, peer, theirs, most) in peers {
            let work = format!("`{options}`, without its recipe: share of {peer}'s bytes");
            size(&work, [bench.bytes(name) - bench.label_bytes(name), theirs], most);
        }
    }
}

fn times(bench: &Bench) {
    let words = "doomfire render --text GAMEOVER --width 1280 --height 320 --frames 40";
    let [script, webp, gif] = ["js", "webp", "gif"].map(|kind| format!("{words} -o words.{kind}"));
    let [script, webp, gif] = bench.times([&script, &webp, &gif]);
    cost("1280×320 text as a script: time against its GIF", [script, gif], 2.0);
    cost("1280×320 text as WebP: time against its GIF", [webp, gif], 4.0);

    bench.run("ffmpeg -i photo.jpg -vf scale=4000:3000,noise=alls=8 -q:v 3 large.jpg");
    let photo = "doomfire render --backdrop large.jpg --frames 40";
    let free = format!("{photo} -o large.gif");
    bench.run(&free);
    let bytes = bench.bytes("large.gif");
    for percent in [75, 40] {
        let fitted = format!("{photo} --max-size {} -o fitted.gif", bytes as u64 * percent / 100);
        let work =
            format!("a 12-megapixel photo in {percent}% of its bytes: time against no budget");
        cost(&work, bench.times([&fitted, &free]), 2.0);
    }

    let [still] =
        bench.times(["doomfire frame 0 --logo logo.svg --width 480 --height 270 -o a.png"]);
    row("frame 0 of an SVG logo at 480×270", &format!("{still:.1} ms"), "", still, AtMost(8.5));
}
