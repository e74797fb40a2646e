//! What can be wrong with the bytes of a file.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

/// Why a font, a picture, a palette or a recipe could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum ReadError {
    /// It is in none of the expected formats.
    #[error("not {expected}")]
    Unsupported { expected: &'static str },
    /// It is in a well-known format that has no decoder here.
    #[error(
        "it is {kind}, which doomfire does not read; convert it with a command such as: {command}"
    )]
    NeedsConverting { kind: &'static str, command: &'static str },
    /// It ends too soon.
    #[error("the file is truncated")]
    Truncated,
    /// It breaks its format's rules.
    #[error("the file is damaged: {cause}")]
    Damaged { cause: String },
    /// It is over one of the stated limits.
    #[error("{what} is over the limit of {limit}")]
    OverLimit { what: String, limit: String },
    /// It is well formed, but does not hold what is needed.
    #[error("{reason}")]
    Unusable { reason: String },
    /// doomfire did not write it.
    #[error("it has no recipe: {cause}")]
    NoRecipe { cause: &'static str },
    /// Its recipe is malformed, or breaks a limit.
    #[error("bad recipe: {cause}")]
    BadRecipe { cause: String },
    /// A later release wrote it.
    #[error(
        "the recipe is version {version}, newer than the version {newest} that this doomfire \
         reads; upgrade doomfire"
    )]
    NewerRecipe { version: u64, newest: u64 },
    /// Reading it failed.
    #[error(transparent)]
    Io(io::Error),
}

impl ReadError {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged { cause: cause.to_string() }
    }

    pub(crate) fn unusable(reason: impl Display) -> Self {
        Self::Unusable { reason: reason.to_string() }
    }

    pub(crate) fn blank() -> Self {
        Self::unusable("the picture is empty: nothing stands out from its background")
    }

    pub(crate) fn over_limit(what: impl Display, limit: impl Display) -> Self {
        Self::OverLimit { what: what.to_string(), limit: limit.to_string() }
    }
}

/// Runs another crate's reader, for those that are known to panic on some damaged files.
pub(super) fn catching_panics<T>(cause: &str, read: impl FnOnce() -> T) -> Result<T, ReadError> {
    panic::catch_unwind(AssertUnwindSafe(read)).map_err(|_| ReadError::damaged(cause))
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Io(error) }
    }
}

/// A [`ReadError`] in a file that was opened by its path.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: ReadError,
}

impl FileError {
    /// For `map_err`: adds the path to an error.
    pub(crate) fn at<E: Into<ReadError>>(path: &Path) -> impl Fn(E) -> Self {
        |cause| Self { path: path.into(), cause: cause.into() }
    }
}
