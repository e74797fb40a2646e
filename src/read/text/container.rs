//! The files that a font's tables are packed in.
//!
//! The crates that read them reserve whatever memory a header asks for, so that is checked first.

use crate::read::ReadError;
use crate::read::file::Megabytes;

pub(super) const LIMIT: Megabytes = Megabytes(128);

/// A TrueType or OpenType font, or a collection of them.
pub(super) fn unpacked(file: Vec<u8>) -> Result<Vec<u8>, ReadError> {
    match file.first_chunk() {
        Some(b"ttcf") if number(&file, 8..12) > file.len() as u64 / 4 => {
            return Err(ReadError::Truncated);
        }
        Some(b"wOFF") if woff_table_bytes(&file) > LIMIT.bytes() as u64 => {
            return Err(ReadError::over_limit("the unpacked font", format_args!("{} MB", LIMIT.0)));
        }
        Some(b"wOFF") => wuff::decompress_woff1(&file),
        Some(b"wOF2") => wuff::decompress_woff2(&file),
        _ => Ok(file),
    }
    .map_err(|_| ReadError::damaged("its compressed tables do not unpack"))
}

fn woff_table_bytes(file: &[u8]) -> u64 {
    let (count, directory) = (number(file, 12..14), file.get(44..).unwrap_or_default());
    let packed_or_not = |entry| number(entry, 8..12).max(number(entry, 12..16));
    directory.chunks(20).take(count as usize).map(packed_or_not).sum()
}

/// A big-endian field. It is 0 if the bytes end before it does.
fn number(bytes: &[u8], field: std::ops::Range<usize>) -> u64 {
    bytes.get(field).unwrap_or_default().iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}
