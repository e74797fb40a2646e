//! What settings are called, outside the library.

/// Who reads a message.
#[derive(Clone, Copy)]
pub(super) enum Audience {
    /// Somebody who sees the page's labels.
    Page,
    /// A programmer who calls the npm package.
    Package,
}

impl Audience {
    /// What the audience's code knows a setting by.
    pub(super) fn key(self, name: &str) -> String {
        match self {
            Self::Page => name.into(),
            Self::Package => camel_case(name),
        }
    }

    /// A setting's name at the start of a message.
    pub(super) fn title(self, name: &str) -> String {
        match self {
            Self::Page => label(name),
            Self::Package => self.mention(name),
        }
    }

    /// A setting's name within a sentence.
    pub(super) fn mention(self, name: &str) -> String {
        match self {
            Self::Page => format!("“{}”", label(name)),
            Self::Package => format!("`{}`", camel_case(name)),
        }
    }
}

/// What the page calls a setting.
pub(super) fn label(name: &str) -> String {
    match name {
        "at" => "Position",
        "backdrop" => "Photo",
        "backdrop_at" => "Photo’s crop",
        "css" => "CSS class",
        "for" => "Destination",
        "fps" => "Frame rate",
        "max_size" => "Size limit",
        "output" => "Format",
        "rise" => "Title screen",
        "scale" => "Cell size",
        "seamless" => "Seamless loop",
        _ => return in_sentence_case(&name.replace("color", "colour")),
    }
    .into()
}

pub(super) fn in_sentence_case(name: &str) -> String {
    let words = name.replace(['_', '-'], " ");
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

pub(super) fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    words.next().map(String::from).into_iter().chain(words.map(in_sentence_case)).collect()
}

/// The library's spelling of a name in camel case, or with dashes.
pub(super) fn snake_case(name: &str) -> String {
    let spell = |letter| match letter {
        'A'..='Z' => format!("_{letter}").to_lowercase(),
        '-' => "_".into(),
        _ => letter.into(),
    };
    name.chars().map(spell).collect()
}
