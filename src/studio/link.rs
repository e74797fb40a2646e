//! A draft as the end of an address, such as `text=HOT&at=top&width=320`.
//!
//! Its fields are a command's flags, in their order. It carries no file, but a `file` field names
//! each that it lacks. People keep links, so what an earlier release wrote must still open.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;

use super::draft::{Draft, DraftLayer};
use super::output;
use super::problem::Problem;
use crate::command::long_name;
use crate::engine::base::excerpt;
use crate::engine::settings::Setting;

const FILE: &str = "file";
/// That is more than any fire can use.
const MOST_FIELDS: usize = 1000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Serialize)]
pub(super) struct Link {
    /// What follows the `#`.
    fragment: String,
    /// The files that must be sent along with it.
    lacks: Vec<String>,
}

pub(super) fn to(draft: &Draft) -> Link {
    // The draft spells out all that it took from its original, so a link can do without that file.
    let mut draft = Draft { from: None, ..draft.clone() };
    draft.forget_unused_files();
    // An empty fragment would open an example.
    if draft.layers.is_empty() && draft.settings.is_empty() && draft.output.is_empty() {
        draft.output.insert("name".into(), output::DEFAULT_NAME.into());
    }
    let layers = draft.layers.iter();
    let fields = layers
        .flat_map(|layer| [(&layer.kind, &layer.source)].into_iter().chain(&layer.settings))
        .chain(&draft.settings)
        .chain(&draft.output)
        .map(|(name, value)| (long_name(name), value))
        .chain(draft.files.keys().map(|name| (FILE.into(), name)))
        .map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
    Link {
        fragment: fields.collect::<Vec<_>>().join("&"),
        lacks: draft.files.into_keys().collect(),
    }
}

/// A bad value is kept, so that the page can show it beside its control.
pub(super) fn read(fragment: &str) -> Result<Draft, Problem> {
    let too_long = || format!("The link cannot be opened: it has over {MOST_FIELDS} settings.");
    (fragment.split('&').count() <= MOST_FIELDS).ok_or_else(|| Problem::general(too_long()))?;
    let mut draft = Draft::default();
    for field in fragment.split('&').filter(|field| !field.is_empty()) {
        let (flag, value) = field.split_once('=').unwrap_or((field, "true"));
        let name = flag.replace('-', "_");
        let value = percent_decode_str(value).decode_utf8_lossy().into_owned();
        let refusal = |fault| {
            Problem::general(format!("The link cannot be opened: {} {fault}.", excerpt(flag)))
        };
        let values = match Setting::named(&name) {
            Some(kind) if kind.adds_layer() => {
                draft.layers.push(DraftLayer::new(kind, value));
                continue;
            }
            None if name == FILE => {
                draft.files.insert(value, None);
                continue;
            }
            Some(setting) if setting.is_per_layer() => {
                &mut draft.layers.last_mut().ok_or_else(|| refusal("follows no layer"))?.settings
            }
            Some(_) => &mut draft.settings,
            None if output::NAMES.contains(&&*name) => &mut draft.output,
            None => return Err(refusal("is not a setting")),
        };
        values.insert(name, value);
    }
    Ok(draft)
}
