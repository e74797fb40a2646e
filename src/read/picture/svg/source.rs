//! An SVG's bytes as XML: unzipped, decoded as the file declares, and parsed within limits.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::GzDecoder;
use resvg::usvg::roxmltree::{self, Document, ParsingOptions};

use crate::read::ReadError;
use crate::read::file::{self, Megabytes};

/// An SVGZ must be within this when it is unzipped.
const LIMIT: Megabytes = Megabytes(16);
const MAX_NODES: u32 = 200_000;
/// What its entities could come to, if every `&` stood for the longest.
const MAX_EXPANSION: Megabytes = Megabytes(1000);
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// The text of an SVG or SVGZ file. `None` if the bytes are not markup.
pub(super) fn markup(bytes: &[u8]) -> Result<Option<String>, ReadError> {
    let bytes =
        if bytes.starts_with(&GZIP_SIGNATURE) { unzip(bytes)?.into() } else { Cow::from(bytes) };
    let start = file::text(&bytes[..bytes.len().min(1024)]);
    if !start.trim_start().starts_with('<') {
        return Ok(None);
    }
    LIMIT.check(&bytes)?;
    Ok(Some(declared_encoding(&start).unwrap_or(UTF_8).decode(&bytes).0.into()))
}

pub(super) fn xml(text: &str) -> Result<Document<'_>, ReadError> {
    let entities = text.split("<!ENTITY").skip(1).filter_map(|rest| rest.split(['"', '\'']).nth(1));
    let longest = entities.map(str::len).max().unwrap_or(0);
    if longest.saturating_mul(text.matches('&').count()) > MAX_EXPANSION.bytes() {
        let limit = format_args!("{} MB", MAX_EXPANSION.0);
        return Err(ReadError::over_limit("the SVG with its entities written out", limit));
    }
    let limits = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    Document::parse_with_options(text, limits).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            ReadError::over_limit("the SVG", format_args!("{MAX_NODES} nodes"))
        }
        other => ReadError::damaged(other),
    })
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    LIMIT.read(GzDecoder::new(bytes)).map_err(|error| match error {
        ReadError::Io(cause) => ReadError::damaged(cause),
        other => other,
    })
}

fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let (declaration, _) = text.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    // Real UTF-16 starts with a byte order mark, which overrides this. Mislabelled files are UTF-8.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}
