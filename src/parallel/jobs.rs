//! Sharing independent jobs among threads.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

use super::threads::{cores, spawn_apart};

/// The result of `work` for each job, in the jobs' order, using all cores.
pub(crate) fn map<T, U: Send>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    map_on(cores, jobs, work)
}

/// Like [`map`], on at most this many `threads`. Counting them can be slow, so one job does not ask.
pub(crate) fn map_on<T, U: Send>(
    threads: impl FnOnce() -> NonZeroUsize,
    jobs: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    if jobs.len() < 2 {
        return jobs.map(work).collect();
    }
    let threads = threads().get().min(jobs.len());
    let queue = Mutex::new(jobs.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || Vec::from_iter(iter::from_fn(next).map(|(at, job)| (at, work(job))));
    let mut results = thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let helpers: Vec<_> = (1..threads).flat_map(|_| spawn_apart(scope, drain)).collect();
        let mut results = drain();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
