//! A scratch folder with a shell that has `doomfire` on its path.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use image::RgbaImage;
use tempfile::TempDir;

use crate::support::{assert_says, decode, project_path};

/// The options that send a render to each kind of output.
#[cfg(unix)]
pub(super) const OUTPUTS: [&str; 5] = [
    "-o out.gif",
    "-o out.apng",
    "-o out.webp",
    "-o out/",
    "--format sheet --atlas out.json --css out.css -o out.png",
];

pub(super) struct Sandbox(TempDir);

impl Sandbox {
    /// It starts with `logo.png`, `logo.svg`, `photo.jpg` and `colors.hex`.
    pub(super) fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::copy(project_path("golden/logo.png"), sandbox.path("logo.png")).unwrap();
        fs::copy(project_path("golden/logo.svg"), sandbox.path("logo.svg")).unwrap();
        fs::copy(project_path("golden/photo.jpg"), sandbox.path("photo.jpg")).unwrap();
        fs::write(sandbox.path("colors.hex"), "100820\nc83c14\nf0aa30\nfffae0\n").unwrap();
        sandbox
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn search_path() -> OsString {
        let own = Path::new(env!("CARGO_BIN_EXE_doomfire")).parent().unwrap().into();
        env::join_paths([own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap()
    }

    pub(super) fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0).env("PATH", Self::search_path());
        shell
    }

    pub(super) fn run(&self, script: &str) -> Output {
        self.shell(script).output().unwrap()
    }

    /// Gives what the script printed, on stdout and then stderr.
    #[track_caller]
    pub(super) fn ok(&self, script: &str) -> String {
        let output = self.run(script);
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        assert!(output.status.success(), "{script}\n{printed}");
        printed
    }

    /// Asserts the exit code, the message, and that no file changed.
    #[track_caller]
    pub(super) fn fails(&self, script: &str, code: i32, cause: &str) {
        let before = self.snapshot();
        let output = self.run(script);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{script}\n{message}");
        assert_says(message, cause);
        assert!(self.snapshot() == before, "{script} changed files");
    }

    pub(super) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    pub(super) fn frames(&self, name: &str) -> Vec<RgbaImage> {
        decode::frames(&self.read(name))
    }

    pub(super) fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every file's bytes, and every folder.
    pub(super) fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut found, mut folders) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                folders.extend(path.is_dir().then(|| path.clone()));
                let bytes = path.is_file().then(|| fs::read(&path).unwrap());
                found.insert(path, bytes);
            }
        }
        found
    }
}
