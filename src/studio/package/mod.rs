//! The functions of the npm package. Each gives the bytes that the command line would.

mod options;
mod types;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use self::options::Options;
use super::download::Download;
use super::draft::Values;
use super::files::File;
use super::message::{IsCancelled, Reply};
use super::output::{self, Output};
use super::problem::Problem;
use crate::changes::Change;
use crate::command::{lengthen_to_reach, usual_still};
use crate::engine::settings::{Setting, Spelled};
use crate::error::Error;
use crate::formats::Format;

/// A function's name and its arguments. `options.rs` says how JSON stands for those.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "camelCase")]
pub(super) enum Call {
    Render {
        options: Value,
        format: Option<String>,
    },
    RenderFrame {
        options: Value,
        number: Option<String>,
        format: Option<String>,
    },
    RenderSheet {
        options: Value,
    },
    ReadRecipe {
        file: Value,
    },
    /// The declarations that the package's build writes into it.
    Types,
}

pub(super) fn reply(
    call: &Call,
    attached: &[Arc<File>],
    is_cancelled: IsCancelled,
) -> Result<Reply, Problem> {
    match call {
        Call::Render { options, format } => {
            let mut options = Options::read(options, attached)?;
            options.output.extend(format.clone().map(|format| ("format".into(), format)));
            options.output.insert("atlas".into(), false.to_string());
            animation(&options, is_cancelled)
        }
        Call::RenderSheet { options } => {
            let mut options = Options::read(options, attached)?;
            options.output.insert("format".into(), Format::Sheet.to_string());
            options.output.insert("css".into(), true.to_string());
            animation(&options, is_cancelled)
        }
        Call::RenderFrame { options, number, format } => {
            let number = number.as_deref().map(u64::read).transpose();
            let number = number.map_err(|error| Problem::at("number", error))?;
            let format = output::format_named(format.as_deref())?.unwrap_or(Format::Png);
            frame(&Options::read(options, attached)?, number, format, is_cancelled)
        }
        Call::ReadRecipe { file } => {
            let record = options::record_in("file", file, attached)?;
            Ok(text(record.to_json()))
        }
        Call::Types => Ok(text(types::declarations())),
    }
}

/// Every function's result is some attached files.
fn text(text: String) -> Reply {
    let mut reply = Reply::new(json!({}));
    reply.attach(text);
    reply
}

fn animation(options: &Options, is_cancelled: IsCancelled) -> Result<Reply, Problem> {
    let Options { flags, files, output: values } = options;
    let recipe = flags.settings(files).and_then(|settings| flags.recipe(settings));
    let recipe = recipe.map_err(|error| options.blame(error))?;
    let output = Output::new(values, Some(&recipe))?;
    check_layout(values, output.format)?;
    output.download(flags.export(&recipe)).reply(is_cancelled)
}

fn frame(
    options: &Options,
    number: Option<u64>,
    format: Format,
    is_cancelled: IsCancelled,
) -> Result<Reply, Problem> {
    let Options { flags, files, output: values } = options;
    let sets_length = flags.changes.iter().any(|it| matches!(it, Change::Set(Setting::Frames, _)));
    let recipe = flags.settings(files).and_then(|mut settings| {
        if let Some(number) = number.filter(|_| !sets_length) {
            lengthen_to_reach(number, &mut settings);
        }
        flags.recipe(settings)
    });
    let recipe = recipe.map_err(|error: Error| options.blame(error))?;
    check_layout(values, format)?;
    let number = number.unwrap_or_else(|| usual_still(&recipe, flags.record()));
    let export = flags.export(&recipe).frame(number);
    Download { export, name: output::DEFAULT_NAME.into(), format }.reply(is_cancelled)
}

/// The page keeps a sheet's layout while another format is chosen, but here that is a mistake.
fn check_layout(output: &Values, format: Format) -> Result<(), Problem> {
    let given = output::SHEET_LAYOUT.into_iter().find(|&name| output.contains_key(name));
    let stray = given.filter(|_| format != Format::Sheet);
    stray.map_or(Ok(()), |name| Err(Problem::at(name, "only a sprite sheet has this")))
}
