//! `doomfire verify`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::terminal;

/// Checks every file, even after one fails.
pub(crate) fn run(files: &[PathBuf], quiet: bool) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for file in files {
        match doomfire::verify(file) {
            Ok(_) if quiet => {}
            // The exit code is the answer, so a closed pipe must not cut the checking short.
            Ok(count) => drop(terminal::print(format_args!(
                "{}: ok, {}",
                file.display(),
                terminal::frames(count)
            ))),
            Err(error) => {
                terminal::note(format_args!("error: {error}"));
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}
