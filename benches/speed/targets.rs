//! Each stated target, beside what it is measured against.

use std::fs::File;
use std::io::BufReader;

use doomfire::Recipe;
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::measure::{Bench, medians, milliseconds};
use crate::table::{AtLeast, AtMost, cost, row, size, speedup};
use crate::{baseline, drawn, features, layers};

const HEADLINE: &str = "doomfire render --width 320 --frames 300";

pub(crate) fn print(bench: &Bench) {
    println!("| work | ours | against | figure | target | met |\n|---|--:|--:|--:|--:|---|");
    gif(bench);
    png(bench);
    ticks(bench);
    web_options(bench);
    art_options(bench, "--width 320 --frames 300", "320×84");
    features::print(bench);
    layers::print(bench);
    drawn::print(bench);
    verifying(bench);
    scaling(bench);
    println!();
}

fn gif(bench: &Bench) {
    for (columns, scale, most_bytes) in
        [(160, 1, 0.93), (320, 1, 0.93), (1920, 1, 1.0), (160, 4, 1.0)]
    {
        let work = format!("GIF, {columns}×84 cells at scale {scale}");
        let width = columns * scale;
        let times = bench.times([
            &format!("doomfire render --width {width} --scale {scale} --frames 300 -o ours.gif"),
            &format!("baseline {columns} {scale} 300 plain.gif"),
        ]);
        if width > 160 {
            speedup(
                &format!("{work}: times as fast as the baseline"),
                times,
                if width == 320 { 16.0 } else { 10.0 },
            );
        }
        bench.run("gifsicle -O3 plain.gif -o gifsicle.gif");
        let bytes = ["ours.gif", "gifsicle.gif"].map(|name| bench.bytes(name));
        size(&format!("{work}: share of gifsicle's bytes"), bytes, most_bytes);
    }
}

fn png(bench: &Bench) {
    let times = bench.times([&format!("{HEADLINE} -o ours/"), "baseline 320 1 300 plain/"]);
    speedup("PNG sequence: times as fast as the baseline", times, 5.0);
    let again = [format!("{HEADLINE} -o ours/"), "baseline 320 1 300 plain/".into()];
    let times = medians(|n| milliseconds(|| bench.run(&again[n])));
    speedup("PNG sequence over its earlier self: times as fast as the baseline", times, 5.0);
    let bytes = ["ours", "plain"].map(|name| bench.bytes(name));
    size("PNG sequence: share of the baseline's bytes", bytes, 0.25);

    let times =
        bench.times([&format!("{HEADLINE} -o ours.apng"), &format!("{HEADLINE} -o ours.gif")]);
    cost("APNG: time against our GIF", times, 3.0);
    let ours = bench.bytes("ours.apng");
    size("APNG: share of gifsicle's bytes", [ours, bench.gifsicle_bytes("ours.gif")], 0.8);
    size("APNG: share of ffmpeg's bytes", [ours, bench.ffmpeg_bytes("ours.apng")], 1.0);
}

fn ticks(bench: &Bench) {
    let gif = format!("{HEADLINE} -o ours.gif");
    let far = "doomfire frame 1000000000 --width 320 -o far.png";
    cost("frame 10⁹: time against the GIF", bench.times([far, &gif]), 1.0);
    let tall = |rows| {
        format!("doomfire frame 1000000 --height {rows} --scale 1 --flame-height native -o far.png")
    };
    cost(
        "frame 10⁶ of native flames: time at 16384 rows against 1638",
        bench.times([&tall(16_384), &tall(1638)]),
        12.0,
    );
    let recipe = bench.recipe("ours.gif");
    let times = medians(|n| match n {
        0 => milliseconds(|| recipe.frames().nth(299)),
        _ => milliseconds(|| baseline::ticks_alone(320, 300)),
    });
    cost("ticks alone, in the library: time against the plain loop", times, 0.1);
}

fn web_options(bench: &Bench) {
    let plain = &format!("{HEADLINE} -o ours.gif");
    let with = |option: &str| bench.times([&format!("{HEADLINE} {option} -o other.gif"), plain]);
    cost("`--seamless`: time against none", with("--seamless"), 1.5);
    for budget in ["256KB", "1MB"] {
        let times = with(&format!("--max-size {budget}"));
        cost(&format!("`--max-size {budget}`: time against none"), times, 6.0);
    }

    let (gifsicle, exact) = (bench.gifsicle_bytes("ours.gif"), bench.recipe("ours.gif"));
    bench.run(&format!("{HEADLINE} --colors 16 -o few.gif"));
    bench.run("gifsicle -O3 --lossy=80 plain.gif -o lossy.gif");
    let few = bench.bytes("few.gif");
    size("`--colors 16`: share of gifsicle's bytes", [few, gifsicle], 0.68);
    size("`--colors 16`: share of `--lossy=80`'s bytes", [few, bench.bytes("lossy.gif")], 1.0);
    let [ours, lossy] = ["few.gif", "lossy.gif"].map(|name| psnr(bench, name, &exact));
    let work = "`--colors 16`: PSNR, beside `--lossy=80`'s";
    row(work, &format!("{ours:.1} dB"), &format!("{lossy:.1} dB"), ours, AtLeast(37.0));
}

fn psnr(bench: &Bench, name: &str, exact: &Recipe) -> f64 {
    let gif = GifDecoder::new(BufReader::new(File::open(bench.path(name)).unwrap())).unwrap();
    let (mut error, mut channels) = (0, 0);
    for (found, exact) in gif.into_frames().zip(exact.frames()) {
        let (found, exact) = (found.unwrap().into_buffer(), exact.to_rgba());
        error +=
            found.iter().zip(&exact).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum::<u64>();
        channels += exact.len() / 4 * 3;
    }
    10.0 * (255.0 * 255.0 * channels as f64 / error as f64).log10()
}

fn art_options(bench: &Bench, shape: &str, name: &str) {
    // One logo fills a banner, and the other leaves most of it dark.
    for (name, rings) in [("wide.png", 5), ("square.png", 1)] {
        let radius =
            |x: u32, y: u32| ((x % 200).abs_diff(100).pow(2) + y.abs_diff(100).pow(2)).isqrt();
        let ring = |x, y| [255 * u8::from((55..95).contains(&radius(x, y)))].into();
        image::GrayImage::from_fn(200 * rings, 200, ring).save(bench.path(name)).unwrap();
    }

    let burning = |name: &str| {
        let frames = bench.recipe(name).frames().map(|frame| frame.to_indices());
        frames.map(|pixels| pixels.iter().filter(|&&index| index > 0).count() as f64).sum::<f64>()
    };
    for option in [
        "--style psx",
        "--wind 60",
        "--palette blue",
        "--text DOOM",
        "--mask wide.png",
        "--mask square.png",
    ] {
        let [with, without] = bench.times([
            &format!("doomfire render {shape} {option} -o other.gif"),
            &format!("doomfire render {shape} -o ours.gif"),
        ]);
        let [with, without] = [with / burning("other.gif"), without / burning("ours.gif")];
        let shown = |cost: f64| format!("{:.2} ns", cost * 1e6);
        let work = format!("`{option}` at {name}: time per burning pixel against none");
        row(&work, &shown(with), &shown(without), with / without, AtMost(2.0));
    }
}

fn verifying(bench: &Bench) {
    let [render, verify] =
        bench.times([&format!("{HEADLINE} -o ours.gif"), "doomfire verify ours.gif"]);
    cost("`verify`: time against rendering the GIF", [verify, render], 3.0);
    for scale in [92, 1] {
        let render = bench.peak_megabytes(&format!(
            "render --width 16384 --height 16384 --scale {scale} --frames 3 -q -o huge.gif"
        ));
        let verify = bench.peak_megabytes("verify -q huge.gif");
        let work = format!(
            "`verify` of three 16384×16384 frames at scale {scale}: peak memory against rendering them"
        );
        row(
            &work,
            &format!("{verify:.1} MB"),
            &format!("{render:.1} MB"),
            verify / render,
            AtMost(1.0),
        );
    }
}

fn scaling(bench: &Bench) {
    let full_hd = "--width 1920 --height 1080 --scale 1";
    let shown = |megabytes: f64| format!("{megabytes:.1} MB");
    for (format, output) in [("GIF", "ours.gif"), ("APNG", "ours.apng"), ("PNG sequence", "hd/")] {
        let [short, long] = [100, 1000].map(|frames| {
            bench.peak_megabytes(&format!("render {full_hd} --frames {frames} -q -o {output}"))
        });
        let work = format!("{format}, 1920×1080: peak MB at 1000 frames, beside 100");
        row(&work, &shown(long), &shown(short), long, AtMost(64.0));
    }
    let burning = "doomfire render --width 320 --seamless";
    let times = [30_000, 3000].map(|frames| format!("{burning} --frames {frames} -o ours.gif"));
    cost("30,000 frames: time against 3000", bench.times([&times[0], &times[1]]), 11.0);
    for (name, shape) in [
        ("320×84, 10,000", "--width 320 --frames 10000"),
        ("1920×1080, 300", &format!("{full_hd} --frames 300")),
    ] {
        let lines = [2, 1]
            .map(|threads| format!("doomfire render {shape} --threads {threads} -o ours.gif"));
        let work = format!("{name} frames: times as fast on two threads as on one");
        speedup(&work, bench.times([&lines[0], &lines[1]]), 1.85);
    }
}
