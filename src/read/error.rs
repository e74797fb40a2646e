//! What can be wrong with the bytes of a file.

use std::fmt::Display;
use std::io::{self, ErrorKind};

/// Why a font, a picture, a palette or a recipe could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum ReadError {
    /// It is in none of the formats that could serve.
    #[error("not {expected}")]
    Unsupported { expected: &'static str },
    /// It ends too soon.
    #[error("the file is truncated")]
    Truncated,
    /// It breaks its format's rules.
    #[error("the file is damaged: {cause}")]
    Damaged { cause: String },
    /// It is larger than we take.
    #[error("{what} is over the limit of {limit}")]
    OverLimit { what: String, limit: String },
    /// It is well formed, but does not hold what is needed.
    #[error("{reason}")]
    Unusable { reason: String },
    /// It is not one of our files.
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
    /// The bytes did not arrive.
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

    pub(crate) fn over_limit(what: impl Display, limit: impl Display) -> Self {
        Self::OverLimit { what: what.to_string(), limit: limit.to_string() }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Io(error) }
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
