//! The one error that each floor's own errors turn into.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::error::{Naming, RecipeError, in_backticks};
use crate::read::{ReadError, TextError};
#[cfg(feature = "write")]
use crate::write::ExportError;

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a recipe could not be made, read, written or verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or does not go with another one.
    Recipe(#[from] RecipeError),
    /// Some text cannot be drawn.
    Text(#[from] TextError),
    /// An export cannot be made as it was asked for.
    #[cfg(feature = "write")]
    Export(#[from] ExportError),
    /// Some bytes cannot be used.
    Read(#[from] ReadError),
    /// A file could be read, but not used.
    BadFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: ReadError,
    },
    /// A file could not be read or written.
    Io {
        /// The file.
        path: PathBuf,
        /// The system's error.
        source: io::Error,
    },
    /// A writer given by the caller failed.
    Write(#[source] io::Error),
    /// A file does not hold the pixels that its recipe makes.
    Mismatch {
        /// The file, or a sequence's folder.
        path: PathBuf,
        /// The first frame that differs.
        frame: u64,
        /// How it differs.
        difference: String,
    },
    /// The progress callback broke off. Nothing was saved.
    Cancelled,
}

impl Error {
    /// The message, with the caller's own words for settings.
    pub fn describe(&self, naming: Naming) -> String {
        match self {
            Self::Recipe(error) => error.describe(naming),
            Self::Text(error @ TextError::NoFont { .. }) => format!("{}: {error}", naming("font")),
            Self::Text(error) => format!("{}: {error}", naming("text")),
            #[cfg(feature = "write")]
            Self::Export(error) => error.describe(naming),
            Self::Read(error) => error.to_string(),
            Self::BadFile { path, source } => format!("{}: {source}", path.display()),
            Self::Io { path, source } => format!("{}: {source}", path.display()),
            Self::Write(source) => format!("cannot write the output: {source}"),
            Self::Mismatch { path, frame, difference } => {
                format!("{}: frame {frame} {difference}", path.display())
            }
            Self::Cancelled => "it was cancelled".into(),
        }
    }

    /// For `map_err`: blames an I/O error on a path, unless it only carries one of ours.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| error.downcast().unwrap_or_else(|source| Self::Io { path: path.into(), source })
    }

    /// For `map_err`: blames on a path what was wrong with its bytes.
    pub(crate) fn in_file(path: &Path) -> impl Fn(ReadError) -> Self {
        |error| match error {
            ReadError::Io(source) => Self::Io { path: path.into(), source },
            source => Self::BadFile { path: path.into(), source },
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(&in_backticks))
    }
}
