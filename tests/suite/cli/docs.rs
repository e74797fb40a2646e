//! The commands that the docs and the help show all run.

use std::collections::BTreeSet;
use std::fs;

use super::pty::Pty;
use super::sandbox::Sandbox;
use crate::support::{assert_says, project_path};

/// Runs the `doomfire` commands among some lines, in order, and counts them.
/// What follows a pipe is left to the checks that have other programs.
fn run_commands<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let sandbox = Sandbox::new();
    let commands: Vec<_> = lines.filter(|line| line.starts_with("doomfire ")).collect();
    for command in &commands {
        if command.starts_with("doomfire preview") {
            let mut pty = Pty::run(&sandbox, command, 100, 30);
            pty.wait_for_text("q quit");
            pty.press("q");
            pty.wait_for_text("doomfire render");
        } else {
            sandbox.ok(command.split(" | ").next().unwrap());
        }
    }
    commands.len()
}

#[test]
fn the_commands_in_the_docs_run() {
    let pages = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([project_path("README.md")])
    {
        let text = fs::read_to_string(page).unwrap().replace("\\\n", "");
        let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
        count += run_commands(blocks.flat_map(str::lines));
    }
    assert!(count > 20, "{count}");
}

#[test]
fn the_gallery_is_small_and_made_by_the_commands_beside_it() {
    let (sandbox, readme) =
        (Sandbox::new(), fs::read_to_string(project_path("README.md")).unwrap());
    let rows = readme.lines().filter(|line| line.starts_with("| !["));
    for command in rows.map(|row| row.split('`').nth(1).unwrap()) {
        sandbox.ok(command);
        let name = command.rsplit(' ').next().unwrap();
        let shown = fs::read(project_path("docs/gallery").join(name)).unwrap();
        assert!(sandbox.frames(name) == crate::support::decode::frames(&shown), "{name}");
    }
    let files = fs::read_dir(project_path("docs/gallery")).unwrap();
    let sizes: Vec<_> = files.map(|entry| entry.unwrap().metadata().unwrap().len()).collect();
    assert!(sizes.len() > 6 && sizes.iter().sum::<u64>() <= 2_000_000, "{sizes:?}");
}

#[test]
fn short_help_is_short_and_its_examples_run() {
    let help = Sandbox::new().ok("doomfire render -h");
    assert!(help.lines().count() <= 40, "{help}");
    assert_eq!(run_commands(help.lines().map(str::trim)), 5);
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
    words.filter(|word| word.starts_with("--") && word.len() > 2 && *word != "--help").collect()
}

#[test]
fn the_reference_man_page_and_completions_cover_every_flag() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("doomfire render --help");
    let flags = flags_in(&help);
    assert!(flags.len() > 30);
    assert_says(sandbox.ok("doomfire man"), "Remove the leftover frames");
    let shells = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| sandbox.ok(&format!("doomfire completions {shell}")));
    let reference = fs::read_to_string(project_path("docs/commands.md")).unwrap();
    let first_cells =
        reference.lines().filter_map(|row| row.strip_prefix("| ")?.split(" | ").next());
    let reference = first_cells.collect::<Vec<_>>().join(" ");
    let man = sandbox.ok("doomfire man").replace("\\-", "-").replace("\\fB", " ");
    let man =
        man.split(".TP\n").filter_map(|entry| entry.lines().next()).collect::<Vec<_>>().join(" ");
    for text in shells.into_iter().chain([man, reference]) {
        // fish writes `-l name` where the others write `--name`.
        let text = text.replace(" -l ", " --");
        let listed = flags_in(&text);
        assert_eq!(flags.difference(&listed).next(), None, "{text:.80}");
    }
}
