//! A record as one JSON object, in the lowest version that can hold it.

use std::fmt::{self, Display};
use std::num::NonZeroU32;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::fields::{FIELDS, Field, Json, Missing};
use super::spelling::Spelled;
use super::{Content, Record};
use crate::engine::error::in_backticks;
use crate::engine::recipe::Recipe;
use crate::engine::settings::{Setting, Settings};
use crate::read::{ReadError, excerpt};
use crate::write::formats::ascii_json;

const NEWEST: u64 = 2;

/// The longest that the cause of a fault is quoted.
const LONGEST_FAULT: usize = 400;

/// The fields that hold no setting, and the first version that has each.
const VERSION: (&str, u64) = ("version", 1);
const SHEET_COLUMNS: (&str, u64) = ("sheet_columns", 1);
const SHEET_PADDING: (&str, u64) = ("sheet_padding", 2);
pub(super) const FRAME: (&str, u64) = ("frame", 1);
const PINNED: (&str, u64) = ("pinned", 2);
const BEFORE_BUDGET: (&str, u64) = ("before_budget", 2);

/// The settings that a byte budget may change. Anything else that differs follows from these.
const BUDGETED: [Setting; 3] = [Setting::Scale, Setting::Colors, Setting::PhotoColors];

/// An object's members, in order.
#[derive(Clone)]
pub(crate) struct Stored(Vec<(String, Value)>);

impl Stored {
    /// The recipe's own settings differ from `before_budget` where a budget has changed them.
    pub(crate) fn new(recipe: &Recipe, content: Content, before_budget: &Settings) -> Self {
        let of_fields = |fields: &'static [Field]| {
            fields
                .iter()
                .map(|field| ((field.name, field.since), written(field, recipe.settings())))
        };
        let pinned: Vec<_> =
            recipe.pinned().into_iter().map(|setting| Field::of(setting).name).collect();
        let asked = recipe.to_settings();
        let budgeted =
            BUDGETED.iter().filter(|&&setting| asked.differs_from(before_budget, setting));
        let budgeted: Map<_, _> = budgeted
            .map(|&setting| Field::of(setting))
            .map(|field| (field.name.into(), (field.get)(before_budget).map(typed(field)).into()))
            .collect();
        let (columns, padding, frame) = match content {
            Content::Animation => (None, 0, None),
            Content::Frame(number) => (None, 0, Some(number)),
            Content::Sheet { columns, padding } => (Some(columns), padding, None),
        };
        let of_the_file = [
            (PINNED, (!pinned.is_empty()).then(|| json!(pinned))),
            (BEFORE_BUDGET, (!budgeted.is_empty()).then(|| budgeted.into())),
            (SHEET_COLUMNS, columns.map(|columns| json!(columns))),
            (SHEET_PADDING, (padding > 0).then(|| json!(padding))),
            (FRAME, frame.map(|number| json!(number.to_string()))),
        ];

        // People read the short fields, so the long ones go last.
        let (short, long) = FIELDS
            .split_at(FIELDS.iter().take_while(|field| field.setting != Setting::Palette).count());
        let members = of_fields(short).chain(of_the_file).chain(of_fields(long));
        let members: Vec<_> = members.filter_map(|(name, value)| Some((name, value?))).collect();
        let version = members.iter().map(|((_, since), _)| *since).max();
        let members = [(VERSION, json!(version))].into_iter().chain(members);
        Self(members.map(|((name, _), value)| (name.into(), value)).collect())
    }

    /// The JSON on one line of ASCII, with `later` added to the number of any frame that it
    /// names. That saves encoding pictures again for each frame of a sequence.
    pub(crate) fn to_label(&self, later: usize) -> String {
        let mut stored = self.clone();
        if let Some((_, number)) = stored.0.iter_mut().find(|(name, _)| name == FRAME.0) {
            let first = number.as_str().and_then(|first| u64::read(first).ok()).unwrap_or(0);
            *number = json!(first.wrapping_add(later as u64).to_string());
        }
        ascii_json(&stored)
    }

    pub(super) fn to_pretty_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data")
    }

    /// Removes a member, if the version has it and it is not null.
    fn take(&mut self, (name, since): (&str, u64), version: u64) -> Option<Value> {
        let at = self.0.iter().position(|(member, _)| member == name && since <= version)?;
        Some(self.0.remove(at).1).filter(|value| !value.is_null())
    }

    fn take_as<T: Spelled>(
        &mut self,
        field: (&str, u64),
        version: u64,
    ) -> Result<Option<T>, ReadError> {
        let read = |value| T::read(&spelling(field.0, &value)?).map_err(in_field(field.0));
        self.take(field, version).map(read).transpose()
    }
}

fn written(field: &Field, settings: &Settings) -> Option<Value> {
    let is_implied = |text: &String| matches!(field.missing, Missing::Means(same) if same == text);
    (field.get)(settings).filter(|text| !is_implied(text)).map(typed(field))
}

fn typed(field: &Field) -> impl Fn(String) -> Value {
    |text| match field.json {
        Json::Text => text.into(),
        _ => text.parse().expect("numbers and switches are spelled as in JSON"),
    }
}

pub(super) fn parse(json: &str) -> Result<Record, ReadError> {
    let mut stored: Stored = serde_json::from_str(json).map_err(|error| not_json(json, error))?;
    let version = match stored.take_as(VERSION, 1)?.ok_or_else(|| missing(VERSION.0))? {
        0 => return Err(fault("there is no version 0")),
        version @ 1..=NEWEST => version,
        version => return Err(ReadError::NewerRecipe { version, newest: NEWEST }),
    };
    let values: Vec<_> =
        FIELDS.iter().map(|field| stored.take((field.name, field.since), version)).collect();
    let content = take_content(&mut stored, version)?;
    let [pinned, budgeted] = [PINNED, BEFORE_BUDGET].map(|field| stored.take(field, version));
    if let Some((name, _)) = stored.0.first() {
        return Err(fault(format_args!("unknown field `{name}` for version {version}")));
    }

    let mut settings = Settings::default();
    for (field, value) in FIELDS.iter().zip(values) {
        match (value, field.missing) {
            (Some(value), _) => read_field(field, &value, &mut settings)?,
            (None, Missing::Means(text)) => read_field(field, &text.into(), &mut settings)?,
            (None, Missing::Refused) => return Err(missing(field.name)),
            (None, Missing::Off) => {}
        }
    }
    let pinned: Vec<String> = shaped(PINNED.0, pinned)?;
    let pinned = pinned.iter().map(|name| Ok(named(PINNED.0, name)?.setting));
    let recipe = Recipe::from_resolved(&settings, &pinned.collect::<Result<Vec<_>, ReadError>>()?)
        .map_err(|error| fault(error.describe(&field_name)))?;
    if recipe.settings().frames != settings.frames {
        return Err(fault(
            "`duration` and `fps` do not come to `frames`; correct that, or remove `duration`",
        ));
    }
    let budgeted = read_budgeted(shaped(BEFORE_BUDGET.0, budgeted)?)?;
    Ok(Record { recipe, content, budgeted, origin: None })
}

fn take_content(stored: &mut Stored, version: u64) -> Result<Content, ReadError> {
    let columns = stored.take_as(SHEET_COLUMNS, version)?.map(NonZeroU32::new);
    match (stored.take_as(FRAME, version)?, columns, stored.take_as(SHEET_PADDING, version)?) {
        (None, None, None) => Ok(Content::Animation),
        (Some(number), None, None) => Ok(Content::Frame(number)),
        (None, Some(Some(columns)), padding) => {
            Ok(Content::Sheet { columns, padding: padding.unwrap_or(0) })
        }
        (Some(_), ..) => Err(fault("it is both one frame and a sheet")),
        (None, ..) => Err(fault("a sheet needs `sheet_columns` of 1 or more")),
    }
}

fn read_budgeted(members: Map<String, Value>) -> Result<(Vec<Setting>, Settings), ReadError> {
    let (mut changed, mut before) = (Vec::new(), Settings::default());
    for (name, value) in members {
        let field = named(BEFORE_BUDGET.0, &name)?;
        match (BUDGETED.contains(&field.setting), value) {
            (true, Value::Null) => changed.push(field.setting),
            (true, value) => {
                read_field(field, &value, &mut before)?;
                changed.push(field.setting);
            }
            (false, Value::Null) => {}
            (false, _) => {
                return Err(in_field(BEFORE_BUDGET.0)(format!("no budget changes `{name}`")));
            }
        }
    }
    Ok((changed, before))
}

fn read_field(field: &Field, value: &Value, settings: &mut Settings) -> Result<(), ReadError> {
    field.read(settings, &spelling(field.name, value)?).map_err(in_field(field.name))
}

fn spelling(name: &str, value: &Value) -> Result<String, ReadError> {
    /// Above this, a number with a point or an exponent may have been rounded.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match (value, value.as_f64()) {
        (Value::String(text), _) => Ok(text.clone()),
        (_, Some(number)) if value.is_f64() && number.abs() < EXACT => Ok(number.to_string()),
        (_, Some(number)) if value.is_f64() => Ok(format!("{number:e}")),
        (Value::Number(_) | Value::Bool(_), _) => Ok(value.to_string()),
        _ => Err(in_field(name)("expected one value")),
    }
}

fn shaped<T: Default + for<'a> Deserialize<'a>>(
    name: &str,
    value: Option<Value>,
) -> Result<T, ReadError> {
    value.map_or(Ok(T::default()), serde_json::from_value).map_err(in_field(name))
}

fn named(within: &str, name: &str) -> Result<&'static Field, ReadError> {
    let unknown = || in_field(within)(format!("{} is no setting", excerpt(name)));
    FIELDS.iter().find(|field| field.name == name).ok_or_else(unknown)
}

fn field_name(setting_name: &str) -> String {
    let field = FIELDS.iter().find(|field| field.setting.name() == setting_name);
    in_backticks(field.map_or(setting_name, |field| field.name))
}

fn not_json(json: &str, error: serde_json::Error) -> ReadError {
    let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    match line.as_bytes().get(error.column().saturating_sub(1)) {
        _ if error.is_eof() => fault("it is truncated"),
        Some(b'/' | b'#' | b';') if error.is_syntax() => {
            fault(format_args!("line {} has a comment, which JSON does not allow", error.line()))
        }
        _ => fault(error),
    }
}

fn missing(name: &str) -> ReadError {
    fault(format_args!("missing field `{name}`"))
}

fn in_field<E: Display>(name: &str) -> impl Fn(E) -> ReadError {
    move |cause| fault(format_args!("`{name}`: {cause}"))
}

fn fault(cause: impl Display) -> ReadError {
    ReadError::BadRecipe { cause: cause.to_string().chars().take(LONGEST_FAULT).collect() }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

/// `serde_json`'s own map would let the last of two members of one name win silently.
impl<'de> Visitor<'de> for Stored {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        let mut names = std::collections::HashSet::new();
        while let Some((name, value)) = members.next_entry::<String, _>()? {
            if !names.insert(name.clone()) {
                return Err(serde::de::Error::custom(format_args!("duplicate field `{name}`")));
            }
            self.0.push((name, value));
        }
        Ok(self)
    }
}
