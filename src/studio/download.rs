//! Making a file, and any companions, in memory.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use serde_json::json;

use super::message::{IsCancelled, Reply};
use super::problem::{IS_NATIVE, Problem};
use crate::error::Error;
use crate::export::{Export, Written};
use crate::formats::{Encode, Format};

/// A file is held in memory, several times over.
const MOST_BYTES: usize = 500_000_000;

/// A file that is yet to be written.
pub(super) struct Download<'a> {
    pub export: Export<'a>,
    pub name: String,
    pub format: Format,
}

/// Refuses a format that this build cannot write.
pub(super) fn check(format: Format) -> Result<(), Problem> {
    let is_video = matches!(format.abilities().encode, Encode::Video(_));
    (IS_NATIVE || !is_video).ok_or_else(|| Problem::needs_ffmpeg(format))
}

impl Download<'_> {
    pub(super) fn write(
        self,
        out: &mut dyn Write,
        is_cancelled: IsCancelled,
    ) -> Result<Written, Problem> {
        check(self.format)?;
        let export =
            self.export.on_progress(|_| if is_cancelled() { Break(()) } else { Continue(()) });
        export.write_as(self.name.as_ref(), self.format, out).map_err(|error| match error {
            // Nothing is written to a disk, so the fault lies with the format, such as a lack of ffmpeg.
            Error::Write(cause) => Problem::at("format", cause),
            error => error.into(),
        })
    }

    /// The name and bytes of the file, and then of each companion.
    pub(super) fn reply(self, is_cancelled: IsCancelled) -> Result<Reply, Problem> {
        let (name, mut reply, mut buffer) =
            (self.name.clone(), Reply::default(), Buffer(Vec::new()));
        let Written { companions, .. } = self.write(&mut buffer, is_cancelled)?;
        let companions = companions.into_iter().map(|(name, text)| (name, text.into_bytes()));
        let files = [(name, buffer.0)].into_iter().chain(companions);
        let files: Vec<_> = files.map(|(name, bytes)| (name, reply.attach(bytes))).collect();
        Ok(reply.saying(json!({ "files": files })))
    }
}

struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            return Err(io::Error::other(format!(
                "the file is over the limit of {} MB; only `doomfire render` writes larger ones",
                MOST_BYTES / 1_000_000
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
