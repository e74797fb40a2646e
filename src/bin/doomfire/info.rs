//! `doomfire info`.

use std::io::{self, Write};
use std::path::Path;

use doomfire::{Content, Fuel, Record, Settings};

use crate::command_line::{self, CommandLine};
use crate::failure::Outcome;
use crate::terminal;

pub(crate) fn run(path: &Path, json: bool) -> Outcome {
    let record = Record::open(path)?;
    if json {
        return Ok(writeln!(io::stdout(), "{}", record.to_json())?);
    }
    for (name, value) in facts(&record) {
        terminal::print(format_args!("{name:13} {value}"))?;
    }
    terminal::print("")?;
    Ok(terminal::print(command(&record, path))?)
}

fn facts(record: &Record) -> impl Iterator<Item = (&'static str, String)> {
    let (recipe, settings) = (&record.recipe, record.recipe.settings());
    let content = match record.content {
        Content::Frame(number) => format!("frame {number}"),
        Content::Sheet { columns } => format!("a sprite sheet, {columns} frames across"),
        _ if settings.seamless => "a seamless loop".into(),
        _ => "an animation".into(),
    };
    let fuel =
        if matches!(settings.fuel, Fuel::Floor) { "the bottom row" } else { "a stored shape" };
    let cut = settings.extinguish.map(|when| when.frame(settings.frames));
    let facts = [
        ("holds", Some(content)),
        (
            "size",
            Some(format!("{}×{} at scale {}", recipe.width(), recipe.height(), settings.scale)),
        ),
        ("frames", Some(format!("{} at {} a second", settings.frames, settings.fps))),
        ("plays", Some(settings.plays.to_string())),
        ("seed", Some(settings.seed.to_string())),
        ("warmup", Some(settings.warmup.to_string())),
        ("style", Some(settings.style.to_string())),
        ("flame height", settings.flame_height.map(|height| height.to_string())),
        ("wind", settings.wind.map(|wind| wind.to_string())),
        ("fuel", Some(fuel.into())),
        ("cut at", cut.map(|frame| format!("frame {frame}"))),
        ("relit at", settings.reignite_at.map(|frame| format!("frame {frame}"))),
        ("palette", Some(settings.palette.to_string())),
        ("colours", Some(settings.colors.to_string())),
        ("background", Some(settings.background.to_string())),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

fn command(record: &Record, path: &Path) -> CommandLine {
    let is_png = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("png") || end.eq_ignore_ascii_case("apng"));
    let (mut command, ending) = match record.content {
        Content::Frame(number) => {
            (CommandLine::new(&["frame", &number.to_string()]), ".png".into())
        }
        Content::Sheet { columns } => (
            CommandLine::new(&["render", "--format", "sheet", "--columns", &columns.to_string()]),
            ".png".into(),
        ),
        _ if path.is_dir() => (CommandLine::new(&["render"]), "/".into()),
        _ if is_png => (CommandLine::new(&["render"]), ".apng".into()),
        _ => {
            (CommandLine::new(&["render"]), format!(".{}", command_line::extension(&record.recipe)))
        }
    };
    match record.recipe.settings().fuel {
        Fuel::Floor => command.settings(&record.recipe, &Settings::default()),
        // No flag can spell a shape.
        _ => command.option("--from", path),
    }
    command.option("-o", format!("again{ending}"));
    command
}
