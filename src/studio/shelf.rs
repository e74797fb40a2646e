//! The files that the page has sent, so that it need not send them again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::draft::Draft;
use super::files::{File, NamedFiles};
use super::problem::Problem;

/// How many files are kept besides the draft's own. They make undoing quick.
const SPARE_FILES: usize = 3;

/// The least recently used file comes first.
#[derive(Debug, Default)]
pub(super) struct Shelf(Mutex<Vec<Arc<File>>>);

impl Shelf {
    pub(super) fn put(&self, bytes: &[u8]) -> Arc<File> {
        self.keep(Arc::new(File::new(bytes)))
    }

    /// Returns the copy that was already here, if there is one, as that may have been decoded.
    pub(super) fn keep(&self, file: Arc<File>) -> Arc<File> {
        let mut files = self.files();
        let known = files.extract_if(.., |known| known.digest == file.digest).next();
        files.push_mut(known.unwrap_or(file)).clone()
    }

    /// The files that a draft uses. Once they are all here, old ones are dropped.
    pub(super) fn files_of(&self, draft: &Draft) -> Result<NamedFiles, Problem> {
        let mut named = NamedFiles::default();
        for (name, digest) in draft.files.iter().filter(|(name, _)| draft.uses(name)) {
            let file = match digest {
                Some(digest) => self.find(digest).ok_or_else(|| Problem::missing(name, digest))?,
                None => File::stand_in(),
            };
            named.insert(name, file);
        }
        self.tidy(|file| named.iter().any(|(_, used)| Arc::ptr_eq(file, used)));
        Ok(named)
    }

    /// Drops all but a few of the files that are not in use.
    pub(super) fn tidy(&self, is_used: impl Fn(&Arc<File>) -> bool) {
        let mut files = self.files();
        files.sort_by_key(&is_used);
        let unused = files.partition_point(|file| !is_used(file));
        files.drain(..unused.saturating_sub(SPARE_FILES));
    }

    fn find(&self, digest: &str) -> Option<Arc<File>> {
        self.files().iter().find(|file| file.digest == digest).cloned()
    }

    fn files(&self) -> MutexGuard<'_, Vec<Arc<File>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_files_in_use_and_a_few_others_are_kept() {
        let (shelf, mut draft) = (Shelf::default(), Draft::default());
        draft.settings.insert("backdrop".into(), "photo".into());
        draft.files.insert("photo".into(), Some(shelf.put(b"photo").digest.clone()));
        for byte in 0..20 {
            shelf.put(&[byte]);
            assert!(shelf.files_of(&draft).is_ok());
        }
        assert_eq!(shelf.0.lock().unwrap().len(), 1 + SPARE_FILES);
    }
}
