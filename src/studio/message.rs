//! Messages as bytes: some JSON, and then files.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// The most bytes in a file. No picture or font may have more.
pub(super) const LARGEST_FILE: usize = 128_000_000;

/// The most bytes in a message.
pub(super) const LONGEST_MESSAGE: usize = LARGEST_FILE + 2_000_000;

/// The most files in a message. That is more than any fire can use.
const MOST_FILES: usize = 64;

/// Says whether nobody wants the reply any more.
pub(super) type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// Why some bytes are not a request.
#[derive(Debug, thiserror::Error)]
pub(super) enum BadMessage {
    #[error("the request is over the limit of {} MB", LONGEST_MESSAGE / 1_000_000)]
    TooLong,
    #[error("the request has more than {MOST_FILES} files")]
    TooManyFiles,
    #[error("the request is cut short")]
    CutShort,
    #[error("bad request: {0}")]
    Json(#[from] serde_json::Error),
}

/// A request, and the files that are attached to it.
pub(super) fn read<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<(T, Vec<&[u8]>), BadMessage> {
    (bytes.len() <= LONGEST_MESSAGE).ok_or(BadMessage::TooLong)?;
    let (json, mut files) = (take_part(&mut bytes).ok_or(BadMessage::CutShort)?, Vec::new());
    while !bytes.is_empty() {
        (files.len() < MOST_FILES).ok_or(BadMessage::TooManyFiles)?;
        files.push(take_part(&mut bytes).ok_or(BadMessage::CutShort)?);
    }
    Ok((serde_json::from_slice(json)?, files))
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    bytes.split_off(..length as usize)
}

/// Some JSON, which refers to the attached parts by their numbers.
#[derive(Default)]
pub(super) struct Reply {
    json: Value,
    parts: Vec<Vec<u8>>,
}

impl Reply {
    pub(super) fn new(json: Value) -> Self {
        Self { json, parts: Vec::new() }
    }

    /// Returns the part's number, from 0.
    pub(super) fn attach(&mut self, bytes: impl Into<Vec<u8>>) -> usize {
        self.parts.push(bytes.into());
        self.parts.len() - 1
    }

    pub(super) fn saying(self, json: Value) -> Self {
        Self { json, ..self }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        let json = self.json.to_string().into_bytes();
        let parts: Vec<_> = [json].into_iter().chain(self.parts).collect();
        let mut bytes = Vec::with_capacity(parts.iter().map(|part| 4 + part.len()).sum());
        for part in parts {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes
    }
}
