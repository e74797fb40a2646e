//! The columns of the table of settings.

/// All that a command line, a form or a manual needs to know about a [`Setting`](crate::Setting).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SettingInfo {
    /// Its name in a recipe, such as `flame_height`. Its flag has dashes for the underscores.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
    /// The heading that it is listed under.
    pub group: Group,
    /// Whether a short list should have it.
    pub prominence: Prominence,
    /// What it does, in a line.
    pub help: &'static str,
    /// What happens without it, in a few words. It is empty if it is simply off.
    pub default: &'static str,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SettingKind {
    /// `true` or `false`.
    Switch,
    /// A whole number from the first to the second.
    Number(i32, i32),
    /// Like a number, and people may follow it with `px`.
    Pixels(i32, i32),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// One of these names, or a CSS colour.
    Color(&'static [&'static str]),
    /// One of these names, or a file.
    File(&'static [&'static str]),
    /// Something with a spelling of its own. These are examples.
    Value(&'static [&'static str]),
    /// Any text.
    Words,
}

impl SettingKind {
    /// The names or examples to offer.
    pub fn suggestions(self) -> &'static [&'static str] {
        match self {
            Self::Switch => &["true", "false"],
            Self::Choice(names) | Self::Color(names) | Self::File(names) | Self::Value(names) => {
                names
            }
            Self::Number(..) | Self::Pixels(..) | Self::Words => &[],
        }
    }
}

/// The heading that a setting is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`title` says what each holds")]
pub enum Group {
    Content,
    Layer,
    Size,
    Fire,
    Color,
    Output,
}

impl Group {
    /// The heading's text.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Content => "Words and pictures",
            Self::Layer => "For one text, logo or mask (put these after it)",
            Self::Size => "Size and time",
            Self::Fire => "Fire",
            Self::Color => "Colour",
            Self::Output => "Output",
        }
    }
}

/// How many people need a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prominence {
    /// Most, so it is shown first.
    Common,
    /// Few.
    Rare,
}
