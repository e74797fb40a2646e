//! The page's controls, made from the table of settings. A new setting needs nothing here.

use serde::Serialize;
use serde_json::{Value, json};

use super::names::{in_sentence_case, label};
use super::output;
use super::problem::IS_NATIVE;
use crate::engine::color::Palette;
use crate::engine::settings::{Group, Prominence, Setting, SettingKind};
use crate::engine::values::Destination;
use crate::formats::Format;

/// The settings that change the look most, in the order that they are shown.
const FIRST: [Setting; 5] =
    [Setting::Palette, Setting::FlameHeight, Setting::Wind, Setting::Scale, Setting::Background];

/// A number with more values than this is typed, and has no slider.
const LONGEST_SLIDER: i32 = 300;

#[derive(Serialize)]
struct Control {
    name: &'static str,
    label: String,
    help: &'static str,
    default: &'static str,
    /// Whether it waits behind a click.
    rare: bool,
    /// The kinds of layer, or the formats, that it is for. It is empty if it is for all.
    only: Vec<&'static str>,
    /// The controls that go back to their defaults when this one is set.
    clears: &'static [&'static str],
    #[serde(flatten)]
    widget: Widget,
}

/// A value, and what to call it.
type Choice = (&'static str, String);

#[derive(Serialize)]
#[serde(tag = "widget", rename_all = "snake_case")]
enum Widget {
    Switch,
    /// Any other value can be typed beside it.
    Slider {
        least: i32,
        most: i32,
        unit: &'static str,
    },
    Menu {
        choices: Vec<Choice>,
    },
    Color {
        choices: Vec<Choice>,
    },
    File {
        choices: Vec<Choice>,
    },
    Field {
        examples: &'static [&'static str],
    },
    Font {
        /// Whether the installed fonts can be listed and used.
        installed: bool,
    },
    Palette {
        presets: Vec<(&'static str, Vec<String>)>,
    },
}

fn widget(setting: Setting) -> Widget {
    let choices =
        |names: &[&'static str]| names.iter().map(|&it| (it, in_sentence_case(it))).collect();
    match (setting, setting.info().kind) {
        (Setting::Palette, _) => {
            let colors = |palette: Palette| palette.colors().map(|it| it.to_string()).into();
            let presets = Palette::presets().map(|(name, palette)| (name, colors(palette)));
            Widget::Palette { presets: presets.collect() }
        }
        (Setting::For, _) => {
            let choice = |(&name, place): (_, &Destination)| {
                (name, in_sentence_case(place.title().trim_prefix("a ")))
            };
            let choices = Destination::NAMES.iter().zip(Destination::ALL).map(choice);
            Widget::Menu { choices: choices.collect() }
        }
        (Setting::Font, _) => Widget::Font { installed: IS_NATIVE },
        (Setting::FlameHeight, _) => Widget::Slider { least: 5, most: 120, unit: "%" },
        (Setting::Size, _) => Widget::Slider { least: 4, most: 100, unit: "%" },
        (Setting::Scale, _) => Widget::Slider { least: 1, most: 12, unit: "" },
        // Without a value it is neither on nor off, but follows from the other layers.
        (Setting::Burn, _) => {
            Widget::Menu { choices: vec![("true", "Yes".into()), ("false", "No".into())] }
        }
        (_, SettingKind::Switch) => Widget::Switch,
        (_, SettingKind::Number(least, most)) if most - least <= LONGEST_SLIDER => {
            Widget::Slider { least, most, unit: "" }
        }
        (_, SettingKind::Choice(names)) => Widget::Menu { choices: choices(names) },
        (_, SettingKind::Color(names)) => Widget::Color { choices: choices(names) },
        (_, SettingKind::File(names)) => Widget::File { choices: choices(names) },
        (_, kind) => Widget::Field { examples: kind.suggestions() },
    }
}

/// The values that would otherwise clash with a new value of this setting, or overrule it.
fn superseded_by(setting: Setting) -> &'static [&'static str] {
    match setting {
        #[rustfmt::skip]
        Setting::For => &[
            "width", "height", "scale", "frames", "duration", "fps", "plays", "seamless",
            "background", "format", "max_size",
        ],
        Setting::Frames => &["duration"],
        Setting::Duration => &["frames"],
        Setting::Palette => &["palette_order"],
        _ => &[],
    }
}

impl Control {
    fn new(name: &'static str, help: &'static str, default: &'static str, widget: Widget) -> Self {
        Self {
            name,
            label: label(name),
            help,
            default,
            rare: false,
            only: Vec::new(),
            clears: &[],
            widget,
        }
    }

    fn of(setting: Setting) -> Self {
        let (info, suited) = (setting.info(), setting.layers_suited());
        let only = suited.iter().filter(|_| setting.is_per_layer()).map(|kind| kind.name());
        Self {
            rare: info.prominence == Prominence::Rare,
            only: only.collect(),
            clears: superseded_by(setting),
            ..Self::new(info.name, info.help, info.default, widget(setting))
        }
    }
}

/// A group's controls, the common ones first, without those that are shown elsewhere.
fn controls_in(group: Group) -> Vec<Control> {
    let belongs =
        |&it: &Setting| it.info().group == group && !FIRST.contains(&it) && !it.adds_layer();
    let mut controls: Vec<_> =
        Setting::ALL.iter().copied().filter(belongs).map(Control::of).collect();
    controls.sort_by_key(|control| control.rare);
    controls
}

fn format_label(format: Format) -> String {
    match format {
        Format::Js => "Live script".into(),
        Format::Html => "Web page".into(),
        _ => in_sentence_case(format.title().trim_prefix("a ")),
    }
}

/// The controls for a draft's `output`, which are not settings.
fn file_controls() -> Vec<Control> {
    let field = |examples| Widget::Field { examples };
    let choices = output::formats().map(|format| (format.name(), format_label(format))).collect();
    let for_sheet = |control| Control { rare: true, only: vec![Format::Sheet.name()], ..control };
    let budget = "Fit in this size, by a shorter loop or a plainer fire";
    vec![
        Control::new("format", "The kind of file", "", Widget::Menu { choices }),
        Control::new("max_size", budget, "", field(&["128KB", "256KB", "1MB"])),
        Control {
            rare: true,
            ..Control::new("name", "Without its extension", output::DEFAULT_NAME, field(&[]))
        },
        for_sheet(Control::new("atlas", "For Phaser and PixiJS", "true", Widget::Switch)),
        for_sheet(Control::new("css", "A class that plays the sheet", "", Widget::Switch)),
        for_sheet(Control::new("columns", "Frames in each row", "auto", field(&[]))),
        for_sheet(Control::new("padding", "Pixels round each frame", "auto", field(&[]))),
    ]
}

pub(super) fn to_json() -> Value {
    let mut groups: Vec<_> = Setting::ALL.iter().map(|setting| setting.info().group).collect();
    groups.retain(|group| ![Group::Content, Group::Layer, Group::Output].contains(group));
    groups.sort();
    groups.dedup();
    let section =
        |&group: &Group| json!({ "title": group.title(), "controls": controls_in(group) });
    json!({
        "first": FIRST.map(Control::of),
        "content": controls_in(Group::Content),
        "layer": controls_in(Group::Layer),
        "sections": groups.iter().map(section).collect::<Vec<_>>(),
        "export": controls_in(Group::Output),
        "file": file_controls(),
    })
}
