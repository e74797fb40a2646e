//! Chunks, and the file around them.

use std::io::{self, ErrorKind, Seek, Write};

use tempfile::SpooledTempFile;

pub(super) const MAGIC: &[u8; 4] = b"RIFF";
pub(super) const FORM: &[u8; 4] = b"WEBP";

/// The largest size that the RIFF header may give.
const MAX_SIZE: u32 = u32::MAX - 9;

/// A file with more bytes than this is buffered on disk, which WebAssembly does not have.
const MOST_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 8 << 20 };

/// A file starts with its size, so its chunks wait here until the last is made.
pub(super) struct Riff {
    spool: SpooledTempFile,
    size: u32,
}

impl Riff {
    pub(super) fn new() -> Self {
        Self { spool: SpooledTempFile::new(MOST_IN_MEMORY), size: FORM.len() as u32 }
    }

    pub(super) fn add(&mut self, chunk: &[u8]) -> io::Result<()> {
        let size = u32::try_from(chunk.len()).ok().and_then(|more| self.size.checked_add(more));
        self.size = size.filter(|&size| size <= MAX_SIZE).ok_or_else(|| {
            let cause = "a WebP holds at most 4 GiB; use fewer frames, larger cells or APNG";
            io::Error::new(ErrorKind::FileTooLarge, cause)
        })?;
        // The message will name the output, but the fault is in the temporary folder.
        self.spool.write_all(chunk).map_err(|error| {
            io::Error::other(format!("a large WebP needs room in the temporary folder: {error}"))
        })
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all([*MAGIC, self.size.to_le_bytes(), *FORM].as_flattened())?;
        self.spool.rewind()?;
        io::copy(&mut self.spool, out).map(drop)
    }
}

/// A whole chunk, padded to an even length.
pub(super) fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let size: usize = parts.iter().map(|part| part.len()).sum();
    let (head, padding) = ([*name, (size as u32).to_le_bytes()], &[0][..size % 2]);
    [&[head.as_flattened()], parts, &[padding]].concat().concat()
}

pub(super) fn u24(value: usize) -> [u8; 3] {
    let [low, middle, high, ..] = value.to_le_bytes();
    [low, middle, high]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_4_gib_is_refused() {
        let mut riff = Riff { size: MAX_SIZE - 8, ..Riff::new() };
        riff.add(&[0; 8]).unwrap();
        for bytes in [2, 100] {
            assert!(riff.add(&vec![0; bytes]).unwrap_err().to_string().contains("4 GiB"));
        }
    }
}
