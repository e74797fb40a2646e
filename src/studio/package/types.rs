//! The package's TypeScript types, made from the table of settings.

use super::options::{LAYER_KINDS, takes_only_files};
use crate::command::{SHORTHANDS, Shorthand};
use crate::engine::settings::{Setting, SettingInfo, SettingKind};
use crate::formats::Format;
use crate::studio::names::camel_case;
use crate::studio::{download, output};

/// Unlike `string`, this leaves an editor free to suggest the names beside it.
const ANY_STRING: &str = "(string & {})";

/// What `web/package/index.d.ts` builds on.
pub(super) fn declarations() -> String {
    let members = |is_wanted: &dyn Fn(Setting) -> bool| -> String {
        Setting::ALL.iter().copied().filter(|&setting| is_wanted(setting)).map(member).collect()
    };
    let settings = members(&|setting| !setting.is_per_layer());
    let shorthands: String = SHORTHANDS.iter().map(shorthand).collect();
    let layer_settings = members(&Setting::is_per_layer);
    let layer = |kind: Setting| {
        let others = LAYER_KINDS.into_iter().filter(|&other| other != kind);
        let options = Setting::ALL.iter().copied().filter(|setting| setting.is_per_layer());
        let unsuited = others.chain(options.filter(|it| !it.layers_suited().contains(&kind)));
        let never = unsuited.map(|setting| format!("; {}?: never", camel_case(setting.name())));
        let (name, never) = (kind.name(), never.collect::<String>());
        format!("\n  | (LayerSettings & {{ {name}: {}{never} }})", type_of(kind))
    };
    let layers = LAYER_KINDS.map(layer).concat();
    let formats = |is_wanted: &dyn Fn(Format) -> bool| {
        union(Format::ALL.iter().filter(|&&it| is_wanted(it)).map(|it| quoted(it.name())))
    };
    let animations = formats(&|it| output::offers(it) && download::check(it).is_ok());
    let stills = formats(&|format| format.abilities().single_frame == Some(format));
    format!(
        "// Made from doomfire's table of settings.

/** The bytes of a file. A `Buffer` and a `File` will do. */
export type FileData = ArrayBuffer | ArrayBufferView | Blob;

export type Format = {animations};
export type FrameFormat = {stills};

export interface Settings {{\n{settings}{shorthands}}}

export interface LayerSettings {{\n{layer_settings}}}

/** A logo, a mask or some words, and how they are to appear. */
export type Layer ={layers};
"
    )
}

fn member(setting: Setting) -> String {
    let SettingInfo { name, help, default, .. } = setting.info();
    let default = if default.is_empty() { "".into() } else { format!(" By default: {default}.") };
    declared(&camel_case(name), &format!("{help}.{default}"), &type_of(setting))
}

fn shorthand(Shorthand { name, setting, meanings, .. }: &Shorthand) -> String {
    let word = |word: &str| word.parse::<bool>().map_or(quoted(word), |_| word.into());
    let meaning = meanings[0].1.map_or_default(quoted);
    let help = format!("`true` is short for `{}: {meaning}`.", camel_case(setting.name()));
    declared(name, &help, &union(meanings.iter().map(|&(it, _)| word(it))))
}

fn declared(name: &str, help: &str, values: &str) -> String {
    format!("  /** {help} */\n  {name}?: {values} | null | undefined;\n")
}

fn type_of(setting: Setting) -> String {
    let kind = setting.info().kind;
    let others: &[&str] = match (setting, kind) {
        (_, SettingKind::Switch) => return "boolean".into(),
        _ if takes_only_files(setting) => &["FileData"],
        (Setting::Seed | Setting::Warmup, _) => &["number", "bigint", "`${bigint}`"],
        (Setting::Palette, _) => &[ANY_STRING, "readonly string[]", "FileData"],
        (Setting::Font, _) => &["FileData"],
        (_, SettingKind::Number(..) | SettingKind::Pixels(..)) => &["number"],
        (_, SettingKind::Choice(_)) => &[],
        (_, SettingKind::Color(_)) => &[ANY_STRING],
        (_, SettingKind::File(_)) => &["FileData"],
        (_, SettingKind::Value(_)) => &[ANY_STRING, "number"],
        (_, SettingKind::Words) => &["string"],
    };
    let names = kind.suggestions().iter().map(|name| quoted(name));
    union(names.chain(others.iter().map(|&other| other.into())))
}

fn quoted(name: &str) -> String {
    format!("{name:?}")
}

fn union(types: impl Iterator<Item = String>) -> String {
    types.collect::<Vec<_>>().join(" | ")
}
