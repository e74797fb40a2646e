//! The command line: arguments, messages and exit codes, over the public library.

mod args;
mod command_line;
mod failure;
mod fire_args;
mod info;
mod manual;
mod palettes;
mod preview;
mod progress;
mod render;
mod signals;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Render(args) => render::run(&args, None),
        Command::Frame { number, args } => render::run(&args, Some(number)),
        Command::Preview(fire) => preview::run(&fire),
        Command::Info { file, json } => info::run(&file, json),
        Command::Verify { files, quiet } => return verify::run(&files, quiet),
        Command::Palettes => palettes::run(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
