//! Working on many files at once, which a disk does in little more time than on one.

use std::{io, thread};

use crate::error::{Error, Result};

const MOST_THREADS: usize = 8;
const FEWEST_FILES_PER_THREAD: usize = 32;

/// Gives the error of the first file that has one.
pub(crate) fn for_each_file<T: Send>(
    files: &mut [T],
    work: impl Fn(&mut T) -> Result<()> + Sync,
) -> Result<()> {
    let work_on = |share: &mut [T]| share.iter_mut().try_for_each(&work);
    let share = files.len().div_ceil(MOST_THREADS).max(FEWEST_FILES_PER_THREAD);
    let mut shares = files.chunks_mut(share);
    thread::scope(|scope| {
        let first = shares.next().unwrap_or_default();
        let spawn = |share| thread::Builder::new().spawn_scoped(scope, move || work_on(share));
        let others = shares.map(spawn).collect::<io::Result<Vec<_>>>().map_err(Error::Write)?;
        work_on(first)?;
        others.into_iter().try_for_each(|other| other.join().expect("the work does not panic"))
    })
}
