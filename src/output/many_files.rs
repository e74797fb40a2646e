//! Working on many files at once, as a sequence needs.

use std::num::NonZeroUsize;

use crate::error::Result;
use crate::parallel::jobs;

/// Fewer files than this are not worth a thread.
const FILES_PER_JOB: usize = 32;

/// Calls `work` on each file, on several threads if there are many. Returns the first error.
pub(crate) fn for_each_file<T: Send>(
    files: &mut [T],
    threads: impl FnOnce() -> NonZeroUsize,
    work: impl Fn(&mut T) -> Result<()> + Sync,
) -> Result<()> {
    let work_on = |share: &mut [T]| share.iter_mut().try_for_each(&work);
    jobs::map_on(threads, files.chunks_mut(FILES_PER_JOB), work_on).into_iter().collect()
}
