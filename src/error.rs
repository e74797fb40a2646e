//! Everything that can go wrong, with messages written for the person at the keyboard.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a recipe could not be made, read, written or verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or does not go with another one.
    #[error("{setting}: {reason}")]
    Invalid {
        /// The setting to change.
        setting: Setting,
        /// What is wrong with it.
        reason: String,
    },
    /// A file could be read, but not used.
    #[error("{}: {reason}", path.display())]
    BadFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's error.
        source: io::Error,
    },
    /// A writer given by the caller failed.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// Even two colours make a file larger than the budget.
    #[error(
        "--max-size: nothing fits in {budget} bytes; with 2 colours the file is still {smallest}. \
         Try fewer --frames, a smaller --width or --height, or a lower --flame-height"
    )]
    OverBudget {
        /// The most bytes allowed.
        budget: u64,
        /// The size with two colours.
        smallest: u64,
    },
    /// A file does not hold the pixels that its recipe makes.
    #[error("{}: frame {frame} {difference}", path.display())]
    Mismatch {
        /// The file, or a sequence's folder.
        path: PathBuf,
        /// The first frame that differs.
        frame: u64,
        /// How it differs.
        difference: String,
    },
}

impl Error {
    pub(crate) fn bad_file(path: &Path, reason: impl Display) -> Self {
        Self::BadFile { path: path.into(), reason: reason.to_string() }
    }

    /// For `map_err`: blames an I/O error on a path.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }
}

/// A setting that an [`Error::Invalid`] blames. It displays as the command line's flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its flag")]
pub enum Setting {
    Width,
    Height,
    Scale,
    Frames,
    Fps,
    ExtinguishAt,
    ReigniteAt,
    Colors,
    Transparent,
    Text,
    Mask,
    Output,
    Format,
    Columns,
    Atlas,
    Css,
    MaxSize,
}

impl Setting {
    pub(crate) fn invalid(self, reason: impl Display) -> Error {
        Error::Invalid { setting: self, reason: reason.to_string() }
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Width => "--width",
            Self::Height => "--height",
            Self::Scale => "--scale",
            Self::Frames => "--frames",
            Self::Fps => "--fps",
            Self::ExtinguishAt => "--extinguish-at",
            Self::ReigniteAt => "--reignite-at",
            Self::Colors => "--colors",
            Self::Transparent => "--transparent",
            Self::Text => "--text",
            Self::Mask => "--mask",
            Self::Output => "--output",
            Self::Format => "--format",
            Self::Columns => "--columns",
            Self::Atlas => "--atlas",
            Self::Css => "--css",
            Self::MaxSize => "--max-size",
        })
    }
}

/// Why some text or number is not a valid value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

/// The start of some untrusted text, quoted and escaped for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
