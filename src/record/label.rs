//! A record as the JSON that a file is labelled with. `docs/recipe.md` specifies it.

use serde_json::{Map, Value};

use super::content::{Content, ExportChoices, FRAME};
use super::members::{Members, fault, missing};
use super::{asked, decided, migrate};
use crate::engine::scene::Scene;
use crate::engine::settings::{Settings, Spelled};
use crate::formats::ascii_json;
use crate::read::ReadError;

const VERSION: u64 = 3;

#[derive(Clone)]
pub(crate) struct Label(Members);

impl Label {
    pub(crate) fn new(
        settings: &Settings,
        choices: ExportChoices,
        scene: Option<&Scene>,
        content: Content,
    ) -> Self {
        let (mut members, mut asked) = (Members::default(), asked::write(settings, scene));
        choices.put(&mut asked);
        let decided = scene.map(|scene| {
            let mut decided = decided::write(settings, scene);
            decided.put("check", Some(check_of(&asked)));
            decided
        });
        members.put("version", Some(VERSION));
        content.put(&mut members);
        members.0.extend(asked.0);
        members.put("decided", decided);
        Self(members)
    }

    /// The JSON on one line of ASCII, with `later` added to the number of any frame that it
    /// names. That saves encoding pictures again for each frame of a sequence.
    pub(crate) fn to_line(&self, later: usize) -> String {
        let mut members = self.0.clone();
        if let Some((_, number)) = members.0.iter_mut().find(|(name, _)| name == FRAME) {
            let first = number.as_str().and_then(|first| u64::read(first).ok()).unwrap_or(0);
            *number = first.wrapping_add(later as u64).to_string().into();
        }
        ascii_json(&members)
    }

    pub(super) fn to_pretty_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("it is plain data")
    }
}

/// Reads a label of this or any earlier version. It has no scene if it was edited since.
pub(super) fn parse(
    json: &str,
) -> Result<(Settings, ExportChoices, Option<Scene>, Content), ReadError> {
    let mut members = Members::parse(json)?;
    let version = members.take_spelled("version")?.ok_or_else(|| missing("version"))?;
    match version {
        0 => return Err(fault("there is no version 0")),
        1..VERSION => return migrate::read(members, version),
        VERSION => {}
        _ => return Err(ReadError::NewerRecipe { version, newest: VERSION }),
    }
    let (content, decided) = (Content::take(&mut members)?, members.take::<Members>("decided")?);
    let check = check_of(&members);
    let (settings, choices) = (asked::read(&mut members)?, ExportChoices::take(&mut members)?);
    members.finish()?;
    let mut decided = decided.unwrap_or_default();
    let scene = if decided.take_text("check")? == Some(check) {
        Some(decided::read(decided, &settings)?)
    } else {
        settings.check().map_err(fault)?;
        None
    };
    Ok((settings, choices, scene, content))
}

/// It does not depend on the members' order or spacing.
fn check_of(asked: &Members) -> String {
    asked::short_digest(&Value::from(Map::from_iter(asked.0.clone())).to_string())
}
