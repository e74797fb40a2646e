//! What unfinished outputs have put on disk. The list is global because a
//! signal ends the process without running destructors.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static LITTER: Mutex<Litter> = Mutex::new(Litter(Vec::new()));

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    /// A hidden folder, and all that is in it.
    Scratch(PathBuf),
    /// A folder made for the output, which goes only if it is empty.
    NewFolder(PathBuf),
}

impl Item {
    /// Errors are dropped: something else has already gone wrong, or nothing is left to do.
    fn remove(&self) {
        let _ = match self {
            Self::Scratch(path) => fs::remove_dir_all(path),
            Self::NewFolder(path) => fs::remove_dir(path),
        };
    }

    pub(super) fn is_scratch(&self, folder: &Path) -> bool {
        matches!(self, Self::Scratch(path) if path == folder)
    }
}

pub(super) struct Litter(Vec<Item>);

impl Litter {
    /// Hold this while changing the disk, so that a signal comes wholly before or after.
    pub(super) fn lock() -> MutexGuard<'static, Self> {
        LITTER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&mut self, item: Item) -> Item {
        self.0.push(item.clone());
        item
    }

    pub(super) fn keep(&mut self, item: &Item) {
        self.0.retain(|listed| listed != item);
    }

    pub(super) fn remove(&mut self, item: &Item) {
        item.remove();
        self.keep(item);
    }
}

/// Removes every trace of the saves in progress, and blocks them for good.
///
/// Call it, on any thread, just before ending the process on a signal. A save
/// that is already putting its files in place finishes first.
pub fn abandon_unfinished_outputs() {
    let litter = Litter::lock();
    litter.0.iter().rev().for_each(Item::remove);
    std::mem::forget(litter);
}
