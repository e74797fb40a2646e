//! Writing files out of sight, then putting them all in place together.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use same_file::is_same_file;

use super::change::{FileChange, Way};
use super::folder::{Folder, State};
use super::many_files::for_each_file;
use super::paths::{folder_of, follow_symlinks};
use crate::error::{Error, ExportError, Result};
use crate::parallel::threads::cores;

const LOCK_POLL: Duration = Duration::from_millis(2);

/// A disk syncs many files at once in little more time than one.
const SYNCING_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// Files that replace their targets on [`commit`](Self::commit). Dropping it leaves no trace.
#[derive(Default)]
pub(crate) struct Staging {
    folders: Vec<Folder>,
    changes: Vec<FileChange>,
    /// Folders made for the output, outermost first. They are removed if they stay empty.
    made: Vec<PathBuf>,
    locks: Vec<File>,
    /// How many names have been given out for backups.
    backups: usize,
}

impl Staging {
    /// Prepares to write into a folder that may not exist. Its missing parents are made now.
    pub(crate) fn make_folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |path: &&Path| *path != Path::new("") && path.symlink_metadata().is_err();
        let is_new = is_missing(&path) && path.file_name().is_some();
        let home = if is_new { folder_of(path) } else { path };
        let missing: Vec<_> = home.ancestors().take_while(is_missing).collect();
        self.made.extend(missing.into_iter().rev().map(Into::into));
        fs::create_dir_all(home).map_err(Error::at(path))?;
        if is_new && self.folders.iter().all(|folder| folder.path != path) {
            let folder = Folder::new(path, home, Way::Rename).map_err(Error::at(path))?;
            self.folders.push(Folder { state: State::New, ..folder });
        }
        Ok(())
    }

    /// Puts a new folder in place with one rename, unless something else has appeared there.
    /// Returns whether the folder is in place. Without a commit, it is taken away again.
    pub(crate) fn place_new_folder(&mut self, path: &Path) -> bool {
        let Some(folder) = self.folders.iter_mut().find(|folder| folder.path == path) else {
            return false;
        };
        let waiting = folder.waiting();
        if folder.state == State::New
            && !folder.path.exists()
            && fs::rename(&waiting, &folder.path).is_ok()
        {
            folder.state = State::Placed;
            self.changes.retain(|change| change.new.as_deref().map(folder_of) != Some(&waiting));
        }
        folder.state == State::Placed
    }

    /// The file to write in place of `path`. A FIFO or device is opened directly.
    pub(crate) fn create(&mut self, path: &Path) -> Result<File> {
        let (target, old) = match fs::symlink_metadata(path) {
            Ok(link) if link.is_symlink() => (follow_symlinks(path), fs::metadata(path)),
            old => (path.into(), old),
        };
        // A link such as /dev/stdout can lead to a file that no path names.
        let is_named = || target == path || is_same_file(path, &target).unwrap_or(false);
        let exists = match old {
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Ok(old) if old.is_file() && is_named() => {
                check_is_not_write_protected(&old).map_err(Error::at(path))?;
                true
            }
            _ => return open_directly(path),
        };
        if exists {
            // A lack of rights is better found now than after the render.
            let refusal = File::options().write(true).open(path).err();
            let refusal = refusal.filter(|error| error.kind() != ErrorKind::NotFound);
            refusal.map_or(Ok(()), Err).map_err(Error::at(path))?;
        }
        let name = target.file_name().ok_or(ErrorKind::InvalidFilename.into());
        let name = name.map_err(Error::at(path))?;
        let backup = self.backup_name();
        let folder = self.folder(folder_of(&target), exists).map_err(Error::at(path))?;
        let (new, way) = (folder.waiting().join(name), folder.way);
        let backup = folder.scratch.path().join(backup);
        let file = File::create_new(&new).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ExportError::SamePath { path: path.into() }.into(),
            _ => Error::at(path)(error),
        })?;
        self.changes.push(FileChange::new(target, Some(new), backup, way));
        Ok(file)
    }

    /// Removes `path` on commit.
    pub(crate) fn remove(&mut self, path: &Path) -> Result<()> {
        if let Ok(old) = fs::metadata(path) {
            check_is_not_write_protected(&old).map_err(Error::at(path))?;
        }
        let backup = self.backup_name();
        let folder = self.folder(folder_of(path), false).map_err(Error::at(path))?;
        let backup = folder.scratch.path().join(backup);
        self.changes.push(FileChange::new(path.into(), None, backup, Way::Rename));
        Ok(())
    }

    /// Waits until no other render is committing to our folders, and keeps others out until this
    /// is dropped, so that their files and ours cannot mix. An error from `go_on` ends the wait.
    /// A folder that cannot be locked is passed over.
    pub(crate) fn lock_folders(&mut self, go_on: impl Fn() -> Result<()>) -> Result<()> {
        let unplaced = self.folders.iter().filter(|folder| folder.state != State::Placed);
        // Every render locks in the same order, so two can never wait for each other.
        let paths: BTreeSet<_> = unplaced.flat_map(|folder| folder.path.canonicalize()).collect();
        for lock in paths.iter().flat_map(File::open) {
            while let Err(TryLockError::WouldBlock) = lock.try_lock() {
                go_on()?;
                thread::sleep(LOCK_POLL);
            }
            self.locks.push(lock);
        }
        Ok(())
    }

    /// Whether a commit takes several steps, between which another render could get in.
    pub(crate) fn has_several_changes(&self) -> bool {
        self.changes.len() > 1
    }

    fn backup_name(&mut self) -> String {
        self.backups += 1;
        format!("old-{}", self.backups)
    }

    fn folder(&mut self, path: &Path, may_overwrite: bool) -> io::Result<&Folder> {
        let known = self.folders.iter().position(|folder| {
            (folder.path == path || is_same_file(&folder.path, path).unwrap_or(false))
                && (folder.way == Way::Rename || may_overwrite)
        });
        if known.is_none() {
            let folder = Folder::new(path, path, Way::Rename).or_else(|error| {
                let is_read_only = matches!(
                    error.kind(),
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
                );
                match is_read_only && may_overwrite {
                    true => Folder::new(path, &env::temp_dir(), Way::Overwrite),
                    false => Err(error),
                }
            });
            self.folders.push(folder?);
        }
        Ok(&self.folders[known.unwrap_or(self.folders.len() - 1)])
    }

    /// Makes every change or, if one fails, none.
    pub(crate) fn commit(mut self) -> Result<()> {
        for_each_file(
            &mut self.changes,
            || SYNCING_THREADS,
            |change| change.prepare().map_err(Error::at(&change.target)),
        )?;
        if let Err(error) = self.apply() {
            self.roll_back();
            return Err(error);
        }
        self.folders.iter_mut().for_each(|folder| folder.state = State::Existing);
        // Threads remove many backups sooner. Any that are left go with the scratch folder.
        let _ = for_each_file(&mut self.changes, cores, |change| {
            change.drop_backup().map_err(Error::Write)
        });
        Ok(())
    }

    fn apply(&mut self) -> Result<()> {
        let count = self.changes.len();
        self.changes.iter_mut().enumerate().try_for_each(|(done, change)| {
            change.apply(done + 1 == count).map_err(Error::at(&change.target))
        })
    }

    fn roll_back(&mut self) {
        for change in &self.changes {
            if change.undo().is_err() {
                // Leaving the backups behind is better than losing the earlier files.
                self.folders.iter_mut().for_each(|folder| folder.scratch.disable_cleanup(true));
            }
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for folder in self.folders.drain(..).filter(|folder| folder.state == State::Placed) {
            let _ = fs::rename(&folder.path, folder.waiting());
        }
        self.made.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// Refuses a file that nobody has the right to write, though the system would let root.
fn check_is_not_write_protected(file: &Metadata) -> io::Result<()> {
    let refusal = || io::Error::new(ErrorKind::PermissionDenied, "the file is write-protected");
    (!file.permissions().readonly()).ok_or_else(refusal)
}

fn open_directly(path: &Path) -> Result<File> {
    let file = File::options().write(true).open(path).map_err(Error::at(path))?;
    if file.is_terminal() {
        return Err(ExportError::Terminal { path: path.into() }.into());
    }
    Ok(file)
}
