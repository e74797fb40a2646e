//! Finding the record in a file of any format.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek};
use std::path::Path;

use super::stored::Record;
use crate::formats::{Container, Input, LABEL_LIMIT};
use crate::read::{ReadError, file};

/// How much of a file's start tells what it is.
const HEAD_BYTES: usize = 1 << 16;

/// A longer stream is copied to a temporary file.
const MOST_IN_MEMORY: usize = 8 << 20;

/// A file whose record has been read, back at its start.
pub(crate) struct Opened {
    pub record: Record,
    /// `None` for bare JSON.
    pub container: Option<&'static Container>,
    pub source: Input,
    /// Where the picture ends. Only another file would come after it.
    pub end: u64,
}

impl Opened {
    pub(crate) fn path(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        if file.metadata()?.is_file() { Self::seekable(file) } else { Self::stream(file) }
    }

    /// Decoders seek, so the stream is copied first, once its start shows that to be of use.
    pub(crate) fn stream(mut stream: impl Read) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        stream.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let most = container_of(&head)?.map_or(LABEL_LIMIT.bytes() as u64 + 1, |_| u64::MAX);
        let mut spool = tempfile::spooled_tempfile(MOST_IN_MEMORY);
        io::copy(&mut head.chain(stream).take(most), &mut spool)?;
        spool.rewind()?;
        Self::seekable(spool)
    }

    pub(crate) fn seekable(file: impl Read + Seek + Send + 'static) -> Result<Self, ReadError> {
        let mut source = Input::with_capacity(HEAD_BYTES, Box::new(file));
        let container = container_of(source.fill_buf()?)?;
        let label = match container {
            Some(container) => (container.find_label)(&mut source)?.ok_or(ReadError::NoRecipe {
                cause: "doomfire did not make it, or another tool removed it",
            })?,
            None => LABEL_LIMIT.read(&mut source)?,
        };
        let end = source.stream_position()?;
        source.rewind()?;
        Ok(Self { record: Record::from_json(&file::text(&label))?, container, source, end })
    }
}

fn container_of(head: &[u8]) -> Result<Option<&'static Container>, ReadError> {
    // JSON with something before it is still meant as JSON, and its parser can name the fault.
    let is_json = || {
        let text = file::text(head);
        text.trim_start().starts_with('{') || text.contains("\"version\"")
    };
    match Container::of(head) {
        None if !is_json() => Err(ReadError::NoRecipe {
            cause: "it is in no format that doomfire writes, and is not a recipe's JSON",
        }),
        container => Ok(container),
    }
}
