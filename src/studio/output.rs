//! The file that a draft is saved as.

use std::num::NonZeroU32;
use std::path::Path;
use std::str::FromStr;

use bytesize::ByteSize;

use super::download::Download;
use super::draft::{Draft, Values};
use super::problem::Problem;
use crate::command::CommandLine;
use crate::engine::recipe::Recipe;
use crate::export::Export;
use crate::formats::Format;
use crate::record::{Content, Record};

pub(super) const DEFAULT_NAME: &str = "fire";

/// The names of the values that lay a sprite sheet out.
pub(super) const SHEET_LAYOUT: [&str; 2] = ["columns", "padding"];

/// The names of all the values that an output can have.
pub(super) const NAMES: [&str; 7] =
    ["name", "format", "max_size", "columns", "padding", "atlas", "css"];

/// A PNG sequence is not offered, as it is a folder.
pub(super) fn offers(format: Format) -> bool {
    format != Format::Png
}

pub(super) fn formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|&format| offers(format))
}

pub(super) fn format_named(name: Option<&str>) -> Result<Option<Format>, Problem> {
    name.map(|name| name.trim().parse()).transpose().map_err(|error| Problem::at("format", error))
}

/// The values that make another file like this one.
pub(super) fn like(name: &str, record: &Record) -> Values {
    let format = match record.content {
        Content::Sheet { .. } => Some(Format::Sheet),
        _ => Format::of_path(name).map(|it| if it == Format::Png { Format::Apng } else { it }),
    };
    let stem = Path::new(name).file_stem().map(|stem| stem.display().to_string());
    let has_no_atlas = matches!(record.content, Content::Sheet { padding: 0, .. });
    let values = [
        ("name", stem.filter(|stem| is_good_name(stem))),
        ("format", format.map(|format| format.name().into())),
        ("max_size", record.max_size().map(|bytes| bytes.to_string())),
        ("columns", record.choices.columns.map(|columns| columns.to_string())),
        ("padding", record.choices.padding.map(|padding| padding.to_string())),
        ("atlas", has_no_atlas.then(|| "false".into())),
    ];
    values.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}

/// Browsers save such a name unchanged, and it needs no escaping in HTML.
fn is_good_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || " -_.@()".contains(letter))
}

/// The byte budget among an output's values. Returns `None` if there is none.
pub(super) fn max_size(values: &Values) -> Result<Option<u64>, Problem> {
    let expected = "a size such as 256KB (of 1000 bytes) or 128KiB (of 1024)";
    match parsed::<ByteSize>(values, "max_size", expected)?.map(|size| size.as_u64()) {
        Some(0 | u64::MAX) => Err(Problem::at("max_size", format!("expected {expected}"))),
        bytes => Ok(bytes),
    }
}

fn parsed<T: FromStr>(values: &Values, name: &str, expected: &str) -> Result<Option<T>, Problem> {
    let value = values.get(name).map(|value| value.trim().parse());
    value.transpose().map_err(|_| Problem::at(name, format!("expected {expected}")))
}

pub(super) struct Output {
    pub stem: String,
    pub format: Format,
    /// `None` if it is not a sprite sheet.
    sheet: Option<Sheet>,
}

struct Sheet {
    columns: Option<NonZeroU32>,
    padding: Option<u16>,
    has_atlas: bool,
    has_css: bool,
}

impl Output {
    /// Without a recipe to go by, a format that is left open is GIF.
    pub(super) fn new(values: &Values, recipe: Option<&Recipe>) -> Result<Self, Problem> {
        let stem = values.get("name").map_or(DEFAULT_NAME, |name| name.trim()).to_owned();
        let bad_name = || Problem::at("name", "use letters, digits, spaces, dots and dashes");
        is_good_name(&stem).ok_or_else(bad_name)?;
        let format = format_named(values.get("format").map(String::as_str))?;
        let format = format.or_else(|| recipe.map(usual_format)).unwrap_or(Format::Gif);
        let sequence = || {
            Problem::at(
                "format",
                "only `doomfire render` writes a PNG sequence; apng is an animated PNG",
            )
        };
        offers(format).ok_or_else(sequence)?;

        let switch = |name| parsed(values, name, "true or false");
        let sheet = || -> Result<_, Problem> {
            Ok(Sheet {
                columns: parsed(values, "columns", "a whole number, from 1")?,
                padding: parsed(values, "padding", "a whole number of pixels")?,
                has_atlas: switch("atlas")?.unwrap_or(true)
                    || recipe.and_then(Recipe::clips).is_some(),
                has_css: switch("css")?.unwrap_or(false),
            })
        };
        let sheet = (format == Format::Sheet).then(sheet).transpose()?;
        Ok(Self { stem, format, sheet })
    }

    /// The command line refuses to replace a picture that the fire is made from.
    pub(super) fn apart_from_inputs(mut self, draft: &Draft) -> Self {
        while draft.uses(&self.name()) && draft.from != Some(self.name()) {
            self.stem += "-fire";
        }
        self
    }

    pub(super) fn name(&self) -> String {
        self.named(self.format.extension().unwrap_or("png"))
    }

    fn named(&self, extension: &str) -> String {
        format!("{}.{extension}", self.stem)
    }

    pub(super) fn download<'a>(&self, export: Export<'a>) -> Download<'a> {
        Download { export: self.apply(export), name: self.name(), format: self.format }
    }

    fn apply<'a>(&self, mut export: Export<'a>) -> Export<'a> {
        let Some(sheet) = &self.sheet else { return export };
        export = sheet.columns.into_iter().fold(export, Export::columns);
        export = sheet.padding.into_iter().fold(export, Export::padding);
        export = if sheet.has_atlas { export.atlas(self.named("json")) } else { export };
        if sheet.has_css { export.css(self.named("css")) } else { export }
    }

    pub(super) fn added_to(&self, mut command: CommandLine) -> CommandLine {
        if let Some(sheet) = &self.sheet {
            let options = [
                ("--format", Some(self.format.to_string())),
                ("--columns", sheet.columns.map(|columns| columns.to_string())),
                ("--padding", sheet.padding.map(|padding| padding.to_string())),
                ("--atlas", sheet.has_atlas.then(|| self.named("json"))),
                ("--css", sheet.has_css.then(|| self.named("css"))),
            ];
            for (flag, value) in options {
                value.into_iter().for_each(|value| command.option(flag, value));
            }
        }
        command.option("-o", self.name());
        command
    }

    /// The HTML that plays it. Returns `None` unless it is a script.
    pub(super) fn snippet(&self) -> Option<String> {
        let (name, stem) = (self.name(), &self.stem);
        (self.format == Format::Js).then(|| {
            format!(
                "<script src=\"{name}\" defer></script>\n<doom-fire name=\"{stem}\"></doom-fire>"
            )
        })
    }
}

/// The destination's best format, or else the plainest, that can hold the fire.
fn usual_format(recipe: &Recipe) -> Format {
    let offered = match recipe.settings().destination {
        Some(destination) => destination.formats(),
        None if recipe.clips().is_some() => vec![Format::Sheet],
        None => formats().collect(),
    };
    offered.iter().copied().find(|format| format.suits(recipe)).unwrap_or(offered[0])
}
