//! `cargo bench` prints the figures of `docs/performance.md`, as Markdown.
//!
//! `cargo bench -- targets` and `cargo bench -- survey` print one table each. It
//! needs gifsicle, ffmpeg and img2webp, and a machine that is doing nothing else.

mod baseline;
#[path = "../../tests/suite/plain/contract.rs"]
mod contract;
mod drawn;
mod features;
mod layers;
mod measure;
mod survey;
mod table;
mod targets;

use std::env;

use crate::measure::Bench;

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The benchmark runs itself in these two roles, to have a whole process to measure.
        ["baseline", ref args @ ..] => baseline::run(args),
        ["peak-memory", ref command @ ..] => measure::print_peak_memory(command),
        ["targets"] => targets::print(&Bench::new()),
        ["survey"] => survey::print(&Bench::new(), ""),
        ["survey", only] => survey::print(&Bench::new(), only),
        [] => {
            targets::print(&Bench::new());
            survey::print(&Bench::new(), "");
        }
        _ => panic!("expected targets, or survey and perhaps part of a row's name"),
    }
}
