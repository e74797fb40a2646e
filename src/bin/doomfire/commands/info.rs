//! `doomfire info`.

use std::io::{self, Write};
use std::path::Path;

use doomfire::{Content, Format, Fuel, Record, Setting, Settings};

use crate::args::{flags, open_record};
use crate::command_line::{self, CommandLine};
use crate::failure::Outcome;
use crate::terminal;

pub(crate) fn run(path: &Path, json: bool) -> Outcome {
    let record = open_record(path)?;
    if json {
        return Ok(writeln!(io::stdout(), "{}", printable_json(&record.to_json()))?);
    }
    for (name, value) in facts(&record) {
        terminal::print(format_args!("{name:14} {value}"))?;
    }
    terminal::print("")?;
    Ok(terminal::print(command(&record, path))?)
}

/// JSON escapes only some of what a terminal acts on. The rest can only lie in strings.
fn printable_json(json: &str) -> String {
    let escape = |letter: char| match letter != '\n' && terminal::is_unprintable(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.into(),
    };
    json.chars().map(escape).collect()
}

/// What the file holds, then every setting that is not off, under its flag's name.
fn facts(record: &Record) -> impl Iterator<Item = (String, String)> {
    let (recipe, settings) = (&record.recipe, record.recipe.settings());
    let content = match record.content {
        Content::Frame(number) => format!("frame {number}"),
        Content::Sheet { columns, .. } => format!("a sprite sheet, {columns} frames across"),
        _ => "an animation".into(),
    };
    let is_given = |setting| recipe.to_settings().differs_from(&Settings::default(), setting);
    let fact = move |&setting: &Setting| {
        let value = match (setting, settings.text_of(setting)) {
            (Setting::Width | Setting::Height, _) => None,
            (Setting::Fuel, None) => Some(stored_fuel(&settings.fuel)),
            (_, text) => text.filter(|text| text != "false" || is_given(setting)),
        };
        Some((flags::long_name(setting.name()), value?))
    };
    let size = format!("{}×{}", recipe.width(), recipe.height());
    let of_the_file = [("holds".into(), content), ("size".into(), size)];
    of_the_file.into_iter().chain(Setting::ALL.iter().filter_map(fact))
}

fn stored_fuel(fuel: &Fuel) -> String {
    match fuel {
        Fuel::Text(text) => {
            format!("{:?} in {}", text.words(), text.font_name().unwrap_or("the built-in font"))
        }
        Fuel::Logo(_) => "a stored logo".into(),
        Fuel::Map(_) => "a stored map".into(),
        _ => "a stored shape".into(),
    }
}

fn command(record: &Record, path: &Path) -> CommandLine {
    let mut command = match record.content {
        Content::Frame(number) => CommandLine::new(&["frame", &number.to_string()]),
        _ => CommandLine::new(&["render"]),
    };
    if let Content::Sheet { columns, padding, .. } = record.content {
        command.option("--format", "sheet");
        command.option("--columns", columns.to_string());
        if padding > 0 || record.recipe.clips().is_some() {
            command.option("--padding", padding.to_string());
        }
    }
    match command_line::can_spell(&record.recipe) {
        true => command.settings(&record.recipe, &Settings::default()),
        false => command.option("--from", path),
    }
    if record.recipe.lacks_photo() {
        command.option("--backdrop", "PHOTO");
    }
    let named = Format::of_path(path);
    let format = match named {
        _ if path.is_dir() => Some(Format::Png),
        Some(Format::Png) => Some(Format::Apng),
        named => named,
    };
    match (record.content, named) {
        (Content::Animation, _) => command.output("again", format, &record.recipe),
        (Content::Frame(_), Some(still @ (Format::Gif | Format::Webp))) => {
            command.option("-o", format!("again.{still}"));
        }
        _ => command.option("-o", "again.png"),
    }
    command
}
