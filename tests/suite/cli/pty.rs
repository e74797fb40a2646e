//! A pseudo-terminal, and what a person would see on it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::Screen;

use super::sandbox::Sandbox;

pub(super) struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Pty {
    pub(super) fn run(sandbox: &Sandbox, script: &str, cols: u16, rows: u16) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut shell = CommandBuilder::from_argv(["sh", "-c", script].map(Into::into).into());
        shell.cwd(sandbox.path(""));
        shell.env("PATH", Sandbox::search_path());
        shell.env("TERM", "xterm-256color");
        shell.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(shell).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            keyboard,
            child,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
        }
    }

    pub(super) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(super) fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, is_shown: impl Fn(&Screen) -> bool) -> &Screen {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_shown(self.parser.screen()) {
            let bytes =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            assert!(
                bytes.is_ok() && Instant::now() < deadline,
                "stuck at:\n{}",
                self.parser.screen().contents()
            );
            self.parser.process(&bytes.unwrap());
        }
        self.parser.screen()
    }

    #[track_caller]
    pub(super) fn wait_for_text(&mut self, text: &str) -> &Screen {
        self.wait_for(|screen| screen.contents().contains(text))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
