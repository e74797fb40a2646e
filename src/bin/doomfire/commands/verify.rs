//! `doomfire verify`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::args::is_pipe;
use crate::progress::Bar;
use crate::terminal;

/// Checks every file, even after one fails.
pub(crate) fn run(files: &[PathBuf], quiet: bool) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for file in files {
        let bar = Bar::new(!quiet);
        let verdict = match is_pipe(file) {
            true => doomfire::verify_stream(io::stdin().lock()),
            false => doomfire::verify(file),
        };
        drop(bar);
        match verdict {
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
