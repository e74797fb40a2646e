//! Writing files out of sight, then putting them all in place together.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use super::litter::{Item, Litter};
use crate::error::{Error, Result, Setting};

const MAX_SYMLINKS: usize = 40;

/// Files that replace their targets on [`commit`](Self::commit). Dropping it leaves no trace.
pub(crate) struct Staging {
    /// Inputs, which must never be replaced or removed.
    protected: Vec<Handle>,
    folders: Vec<Folder>,
    litter: Vec<Item>,
    lock: Option<File>,
}

/// The changes to one folder. As a rename cannot cross devices, its scratch lies
/// inside it or, if it is new, beside it.
struct Folder {
    path: PathBuf,
    scratch: PathBuf,
    changes: Vec<(Change, OsString)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Write,
    Remove,
}

impl Staging {
    pub(crate) fn new(protected: &[PathBuf]) -> Self {
        let files = protected.iter().filter(|path| path.is_file());
        let protected = files.filter_map(|path| Handle::from_path(path).ok()).collect();
        Self { protected, folders: Vec::new(), litter: Vec::new(), lock: None }
    }

    /// Prepares to write into a folder that may not exist. Its missing parents are
    /// made now, and go again unless something is committed to them.
    pub(crate) fn make_folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |path: &&Path| *path != Path::new("") && path.symlink_metadata().is_err();
        let is_new = is_missing(&path) && path.file_name().is_some();
        let home = if is_new { folder_of(path) } else { path };
        let mut litter = Litter::lock();
        for folder in home.ancestors().take_while(is_missing).collect::<Vec<_>>().into_iter().rev()
        {
            self.litter.push(litter.add(Item::NewFolder(folder.into())));
        }
        let made = fs::create_dir_all(home).and_then(|()| self.add_folder(&mut litter, path, home));
        made.map_err(Error::at(path))
    }

    /// Puts the folder that was prepared in place with one rename, if there is still none there.
    pub(crate) fn place_new_folder(&mut self) -> bool {
        let _signals_wait = Litter::lock();
        let place = |folder: &mut Folder| {
            !folder.path.exists() && fs::rename(folder.waiting(), &folder.path).is_ok()
        };
        self.folders.pop_if(place).is_some()
    }

    /// The file to write in place of `path`. A FIFO or device is opened directly.
    pub(crate) fn create(&mut self, path: &Path) -> Result<File> {
        let (target, old) = match fs::symlink_metadata(path) {
            Ok(link) if link.is_symlink() => (follow_symlinks(path), fs::metadata(path)),
            old => (path.into(), old),
        };
        let old = match old {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            // A link such as /dev/stdout can lead to a file that no path names.
            Ok(old)
                if old.is_file()
                    && (target == path || is_same_file(path, &target).unwrap_or(false)) =>
            {
                Some(old)
            }
            _ => return open_directly(path),
        };
        if old.is_some() {
            self.check_unprotected(path)?;
            // A rename would ignore the file's write protection.
            let refusal = File::options().write(true).open(path).err();
            if let Some(error) = refusal.filter(|error| error.kind() == ErrorKind::PermissionDenied)
            {
                return Err(Error::at(path)(error));
            }
        }
        let mut litter = Litter::lock();
        let staged = self.stage(&mut litter, Change::Write, &target).map_err(Error::at(path))?;
        let file = File::create_new(staged).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Setting::Output.invalid(format!("two outputs would both be {}", path.display()))
            }
            _ => Error::at(path)(error),
        })?;
        if let Some(old) = old {
            file.set_permissions(old.permissions()).map_err(Error::at(path))?;
        }
        Ok(file)
    }

    /// Removes `path` on commit.
    pub(crate) fn remove(&mut self, path: &Path) -> Result<()> {
        self.check_unprotected(path)?;
        self.stage(&mut Litter::lock(), Change::Remove, path).map(drop).map_err(Error::at(path))
    }

    pub(crate) fn check_unprotected(&self, path: &Path) -> Result<()> {
        let is_input = |file| self.protected.contains(&file);
        if !self.protected.is_empty()
            && path.is_file()
            && Handle::from_path(path).is_ok_and(is_input)
        {
            let path = path.display();
            return Err(Setting::Output
                .invalid(format!("{path} is an input of this fire; write somewhere else")));
        }
        Ok(())
    }

    /// Waits for other renders to finish committing to `folder`, so that their
    /// files and ours cannot interleave. Not every file system can lock.
    pub(crate) fn take_turn_in(&mut self, folder: &Path) {
        self.lock = File::open(folder).ok().filter(|folder| folder.lock().is_ok());
    }

    /// Notes a change, and gives the path at which its new file waits.
    fn stage(&mut self, litter: &mut Litter, change: Change, target: &Path) -> io::Result<PathBuf> {
        let name = target.file_name().ok_or(ErrorKind::InvalidFilename)?;
        let path = folder_of(target);
        let known = self.folders.iter().position(|folder| {
            folder.path == path || is_same_file(&folder.path, path).unwrap_or(false)
        });
        if known.is_none() {
            self.add_folder(litter, path, path)?;
        }
        let index = known.unwrap_or(self.folders.len() - 1);
        self.folders[index].changes.push((change, name.into()));
        Ok(self.folders[index].waiting().join(name))
    }

    fn add_folder(&mut self, litter: &mut Litter, path: &Path, home: &Path) -> io::Result<()> {
        // The system's error says it better than one that names the scratch folder.
        let scratch = tempfile::Builder::new().prefix(".doomfire-").tempdir_in(home);
        let scratch = scratch.map_err(|error| error.kind())?.keep();
        self.litter.push(litter.add(Item::Scratch(scratch.clone())));
        let folder = Folder { path: path.components().collect(), scratch, changes: Vec::new() };
        fs::create_dir(folder.waiting()).map(|()| self.folders.push(folder))
    }

    /// Makes every change or, if one fails, none.
    pub(crate) fn commit(mut self) -> Result<()> {
        let mut litter = Litter::lock();
        let changes = self.folders.iter().flat_map(|folder| {
            folder.changes.iter().enumerate().map(move |(index, _)| (folder, index))
        });
        let count = changes.clone().count();
        for (done, (folder, index)) in changes.clone().enumerate() {
            if let Err(error) = folder.apply(index, done + 1 < count) {
                for (undone, (folder, index)) in changes.take(done + 1).enumerate() {
                    if folder.undo(index, undone < done).is_err() {
                        // Litter is better than losing the earlier file.
                        self.litter
                            .extract_if(.., |item| item.is_scratch(&folder.scratch))
                            .for_each(|item| litter.keep(&item));
                    }
                }
                return Err(Error::at(&folder.target(index))(error));
            }
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut litter = Litter::lock();
        self.litter.iter().rev().for_each(|item| litter.remove(item));
    }
}

impl Folder {
    /// Where the new files wait.
    fn waiting(&self) -> PathBuf {
        self.scratch.join("new")
    }

    fn target(&self, index: usize) -> PathBuf {
        self.path.join(&self.changes[index].1)
    }

    fn backup(&self, index: usize) -> PathBuf {
        self.scratch.join(format!("old-{index}"))
    }

    /// A change that nothing can fail after needs no backup, and so is atomic.
    fn apply(&self, index: usize, more_follow: bool) -> io::Result<()> {
        let (change, name) = &self.changes[index];
        let target = self.target(index);
        if (more_follow || *change == Change::Remove)
            && target.symlink_metadata().is_ok_and(|old| !old.is_dir())
        {
            fs::rename(&target, self.backup(index))?;
        }
        match change {
            Change::Write => fs::rename(self.waiting().join(name), target),
            Change::Remove => Ok(()),
        }
    }

    fn undo(&self, index: usize, was_applied: bool) -> io::Result<()> {
        if self.backup(index).symlink_metadata().is_ok() {
            fs::rename(self.backup(index), self.target(index))
        } else if was_applied && self.changes[index].0 == Change::Write {
            fs::remove_file(self.target(index))
        } else {
            Ok(())
        }
    }
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// Where a write to `path` ends up, even if nothing is there yet.
fn follow_symlinks(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_SYMLINKS + 1).last().unwrap_or_default()
}

fn open_directly(path: &Path) -> Result<File> {
    let file = File::options().write(true).open(path).map_err(Error::at(path))?;
    if file.is_terminal() {
        return Err(Setting::Output.invalid(format!("{} is a terminal", path.display())));
    }
    Ok(file)
}
