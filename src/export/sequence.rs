//! A numbered PNG for each frame.

use std::io;
use std::path::PathBuf;

use super::Summary;
use super::job::{Job, count_written};
use crate::error::{Error, Result, Setting};
use crate::output::{Pattern, Staging};

/// Lets the pipeline's own I/O errors and ours travel together.
struct Failure(Error);

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(Error::Write(error))
    }
}

pub(super) fn stage(job: Job, pattern: &Pattern, staging: &mut Staging) -> Result<Summary> {
    for leftover in leftovers(&job, pattern)? {
        staging.check_unprotected(&leftover)?;
    }
    staging.make_folder(&pattern.folder)?;
    let mut bytes = 0;
    job.for_each_still(|number, still, header| {
        let path = pattern.path(number);
        let file = staging.create(&path).map_err(Failure)?;
        let written = count_written(file, |out| still.write(out, header));
        bytes += written.map_err(Error::at(&path)).map_err(Failure)?;
        Ok(())
    })
    .map_err(|Failure(error)| error)?;

    if !staging.place_new_folder() {
        // Another render may have filled the folder in the meantime.
        staging.take_turn_in(&pattern.folder);
        leftovers(&job, pattern)?.iter().try_for_each(|leftover| staging.remove(leftover))?;
    }
    Ok(job.summary(bytes))
}

/// The files to remove, or a refusal if that was not asked for.
fn leftovers(job: &Job, pattern: &Pattern) -> Result<Vec<PathBuf>> {
    if job.export.frame.is_some() {
        return Ok(Vec::new());
    }
    let leftovers = pattern.leftovers(job.frame_count().into())?;
    match leftovers.first() {
        Some(first) if !job.export.clean => Err(Setting::Output.invalid(format!(
            "the new frames would mix with {} left from another sequence, starting at {}; \
             add --clean to remove those",
            leftovers.len(),
            first.display(),
        ))),
        _ => Ok(leftovers),
    }
}
