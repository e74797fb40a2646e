//! What is replaced, what never is, and what a replaced file keeps.

use std::fs;
use std::os::unix::fs::MetadataExt;

use super::sandbox::Sandbox;
use crate::support::project_path;

#[test]
fn somebody_elses_frames_are_never_replaced_or_removed() {
    let sandbox = Sandbox::new();
    for stranger in
        ["cp logo.png", "touch", "echo text >", "ln -s ../logo.png", "ln -s none", "mkfifo"]
    {
        for (name, arguments) in [
            ("frame_0000.png", "render --frames 3 -o f/"),
            ("frame_0002.png", "frame 2 -o f/"),
            ("frame_0007.png", "render --frames 3 --clean -o f/"),
            ("frame_0007.png", "render --frames 3 -o f/"),
            ("a1.png", "render --frames 3 --clean -o f/a%d.png"),
        ] {
            sandbox.ok(&format!("rm -rf f; mkdir f; {stranger} f/{name}"));
            sandbox.fails(&format!("doomfire {arguments}"), 2, &format!("f/{name} is in the way"));
        }
    }
}

#[test]
fn only_our_own_style_sheet_or_atlas_is_replaced() {
    let sandbox = Sandbox::new();
    let render = "doomfire render --frames 3 --format sheet --css a.css --atlas a.json -o a.png";
    let first_release = |name| fs::read(project_path("golden/version-1").join(name)).unwrap();
    for (name, fixture) in [("a.css", "sheet.css"), ("a.json", "atlas.json")] {
        fs::write(sandbox.path(name), first_release(fixture)).unwrap();
    }
    sandbox.ok(&format!("{render}; {render} --plays 2; {render}"));
    let (css, atlas) = (String::from_utf8(sandbox.read("a.css")).unwrap(), sandbox.read("a.json"));
    for ours in [String::new(), format!("\u{feff}{}", css.replace('\n', "\r\n"))] {
        fs::write(sandbox.path("a.css"), ours).unwrap();
        sandbox.ok(render);
        assert_eq!(sandbox.read("a.css"), css.as_bytes());
    }
    let edits = [
        ("a.css", "body { color: red }".into()),
        ("a.css", format!("{css}h1 {{ margin: 0 }}")),
        ("a.css", format!("/* mine */\n{css}")),
        ("a.css", css.replace("no-repeat;", "no-repeat; opacity: 0.5;")),
        ("a.json", r#"{"name":"site"}"#.into()),
        ("a.json", r#"{"frames":{},"meta":{"app":"another packer"}}"#.into()),
    ];
    for (name, text) in edits {
        fs::write(sandbox.path("a.css"), &css).unwrap();
        fs::write(sandbox.path("a.json"), &atlas).unwrap();
        fs::write(sandbox.path(name), text).unwrap();
        sandbox.fails(render, 2, &format!("{name} is in the way"));
    }
}

#[test]
fn a_replaced_file_keeps_its_other_names() {
    let sandbox = Sandbox::new();
    sandbox.ok("doomfire render --frames 9 -o a.gif; doomfire render --frames 3 -o f/
        ln a.gif twin.gif; ln f/frame_0001.png twin.png
        doomfire render --frames 2 -o a.gif; doomfire render --frames 3 --seed 1 -o f/");
    assert_eq!(
        (sandbox.frames("twin.gif").len(), sandbox.read("twin.gif")),
        (2, sandbox.read("a.gif"))
    );
    assert_eq!(sandbox.read("twin.png"), sandbox.read("f/frame_0001.png"));
    assert_eq!(sandbox.path("a.gif").metadata().unwrap().nlink(), 2);
    sandbox.ok("doomfire verify a.gif f");
    sandbox.fails("ulimit -f 64; doomfire render -o a.gif", 1, "File too large");
}

#[test]
fn a_player_that_somebody_has_added_to_is_theirs() {
    let sandbox = Sandbox::new();
    sandbox.ok("doomfire render -o a.js; doomfire render -o a.html
        { echo '<!doctype html><h1>Mine</h1><script>'; cat a.js; echo '</script>'; } > inlined.html
        { cat a.js; echo 'start();'; } > appended.js
        sed 's/margin: 0/margin: 1em/' a.html > restyled.html");
    for name in ["inlined.html", "appended.js", "restyled.html"] {
        sandbox.fails(&format!("doomfire render -o {name}"), 2, "is not as doomfire writes it");
    }
    for name in ["a.js", "a.html"] {
        let text = String::from_utf8(sandbox.read(name)).unwrap();
        std::fs::write(sandbox.path(name), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")))
            .unwrap();
        sandbox.ok(&format!("doomfire render -o {name}"));
        assert_eq!(sandbox.read(name), text.as_bytes());
    }
}

#[test]
fn a_name_is_no_input_and_a_word_no_pattern() {
    let sandbox = Sandbox::new();
    let render = "doomfire render --frames 2 --fuel flame --format gif -o flame";
    sandbox.ok(&format!(
        "{render}; {render}; doomfire render --frames 2 -o 50%discount.png; test -f 50%discount.png"
    ));
}
