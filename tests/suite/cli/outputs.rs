//! Where a render goes, and what it is called.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};

use doomfire::Format;
use serde_json::{Value, json};

use super::sandbox::Sandbox;
use crate::support::{assert_says, encoded, recipe};

#[test]
fn the_main_job_writes_the_librarys_bytes_and_one_line() {
    let sandbox = Sandbox::new();
    let line = sandbox.ok("doomfire render --width 320 --frames 300 -o fire.gif");
    assert_eq!(line, "fire.gif: 320×84, 300 frames, 1.7 MB\n");
    assert_eq!(
        sandbox.ok("doomfire render --width 320 --frames 300 --quiet --threads 1 -o - > piped"),
        ""
    );
    let expected = encoded(&recipe(|s| (s.width, s.frames) = (Some(320), Some(300))), Format::Gif);
    assert!(sandbox.read("fire.gif") == expected && sandbox.read("piped") == expected);
}

#[test]
fn the_extension_picks_the_format_unless_overridden() {
    let (sandbox, recipe) = (Sandbox::new(), recipe(|settings| settings.frames = Some(3)));
    let names = [
        ("-o A.GIF", Format::Gif),
        ("-o a.Apng", Format::Apng),
        ("-o a.png", Format::Apng),
        ("--format GIF -o b.png", Format::Gif),
        ("--format sheet -o bare", Format::Sheet),
    ];
    for (options, format) in names {
        sandbox.ok(&format!("doomfire render --frames 3 {options}"));
        assert!(
            sandbox.read(options.rsplit(' ').next().unwrap()) == encoded(&recipe, format),
            "{options}"
        );
    }
}

#[test]
fn an_option_of_sheets_makes_a_png_a_sheet() {
    let sandbox = Sandbox::new();
    for option in ["--columns 2", "--padding 1", "--atlas a.json", "--css a.css"] {
        sandbox.ok(&format!("doomfire render --frames 3 {option} --format sheet -o a.png"));
        let sheet = sandbox.read("a.png");
        sandbox.ok(&format!("rm a.*; doomfire render --frames 3 {option} -o a.png"));
        assert!(sandbox.read("a.png") == sheet, "{option}");
        sandbox.ok("rm a.*");
    }
}

#[test]
fn sequences_are_named_as_ffmpeg_would() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir old");
    let patterns = [
        ("a/b/", "a/b", ["frame_0000.png", "frame_0001.png"]),
        ("./d/./", "d", ["frame_0000.png", "frame_0001.png"]),
        ("e/../g//", "g", ["frame_0000.png", "frame_0001.png"]),
        ("old", "old", ["frame_0000.png", "frame_0001.png"]),
        ("c/fire_%03d.png", "c", ["fire_000.png", "fire_001.png"]),
        ("100%d/5%%_%d.PNG", "100%d", ["5%_0.PNG", "5%_1.PNG"]),
    ];
    for (output, folder, names) in patterns {
        sandbox.ok(&format!("doomfire render --frames 2 -o {output}"));
        assert_eq!(sandbox.names_in(folder), names);
    }
    sandbox.ok("doomfire render --width 1 --height 1 --frames 10001 -o long/");
    assert!(sandbox.names_in("long").iter().all(|name| name.len() == "frame_00000.png".len()));
    sandbox.fails("doomfire render --frames 2 -o long/", 2, "--clean");
}

#[test]
fn leftovers_are_refused_and_clean_removes_only_them() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "doomfire render --frames 4 -o f/; cd f; touch frame_7.png frame_0009.png.bak notes.txt",
    );
    sandbox.fails("doomfire render --frames 2 -o f/", 2, "--clean");
    sandbox.ok("doomfire render --frames 2 --clean -o f/");
    let expected =
        ["frame_0000.png", "frame_0001.png", "frame_0009.png.bak", "frame_7.png", "notes.txt"];
    assert_eq!(sandbox.names_in("f"), expected);
}

#[test]
fn links_are_followed_and_modes_are_kept() {
    let sandbox = Sandbox::new();
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    sandbox.ok(
        "umask 027; mkdir real; ln -s real/a.gif link.gif; doomfire render --frames 1 -o link.gif",
    );
    assert_eq!(mode("real/a.gif"), 0o640);
    sandbox.ok("chmod 604 real/a.gif; doomfire render --frames 2 -o link.gif");
    assert_eq!((mode("real/a.gif"), sandbox.frames("real/a.gif").len()), (0o604, 2));
    assert!(sandbox.path("link.gif").is_symlink());
    sandbox.ok("umask 027; doomfire render --frames 1 -o new/");
    assert_eq!([mode("new"), mode("new/frame_0000.png")], [0o750, 0o640]);
    sandbox.ok("ln -s loop.gif loop.gif");
    sandbox.fails("doomfire render -o loop.gif", 1, "loop.gif");
}

#[test]
fn fifos_and_devices_are_written_directly() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("mkfifo pipe.gif; cat pipe.gif > got & doomfire render --frames 9 -o pipe.gif; wait");
    assert!(sandbox.path("pipe.gif").metadata().unwrap().file_type().is_fifo());
    sandbox.ok("doomfire render --frames 9 --format gif -o /dev/stdout | cat > piped");
    assert!(sandbox.frames("got").len() == 9 && sandbox.read("piped") == sandbox.read("got"));
}

#[test]
fn awkward_names_stay_text() {
    let sandbox = Sandbox::new();
    let names = [
        ("my fire", "my%20fire", ".my-fire {"),
        ("it's \"x\"); }", "it%27s%20%22x%22%29%3B%20%7D", ".it-s-x {"),
        ("100%", "100%25", ".fire-100 {"),
        ("-dash", "-dash", ".dash {"),
        ("火", "%E7%81%AB", ".火 {"),
        ("$(a)#?\\", "%24%28a%29%23%3F%5C", ".a {"),
    ];
    for (name, url, class) in names {
        let script = r#"
            doomfire render --frames 2 --text a -o "$NAME.gif"
            doomfire render --frames 2 -o "$NAME/"
            doomfire render --frames 2 --format sheet -o "$NAME.png" --atlas="$NAME.json" --css="$NAME.css"
            doomfire verify -- "$NAME.gif" "$NAME" "$NAME.png"
            eval "$(doomfire info -- "$NAME.gif" | tail -n 1)"
            cmp -- again.gif "$NAME.gif""#;
        let output = sandbox.shell(script).env("NAME", name).output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        let atlas: Value = serde_json::from_slice(&sandbox.read(&format!("{name}.json"))).unwrap();
        let image = name.replace('%', "%25").replace("#?\\", "%23%3F%5C").replace('}', "%7D");
        assert_eq!(atlas["meta"]["image"], format!("{image}.png"));
        assert_eq!(atlas["meta"]["frameTags"][0]["name"], name);
        assert_eq!(atlas["animations"][name], json!(["0", "1"]));
        let css = fs::read_to_string(sandbox.path(&format!("{name}.css"))).unwrap();
        assert_says(&css, &format!("url(\"{url}.png\");"));
        assert!(css.starts_with(class), "{css}");
    }
}

#[test]
fn an_atlas_finds_its_sheet_and_every_frame() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir art data; doomfire render --frames 27 --format sheet --columns 4 --atlas data/a.json -o art/a.png");
    let atlas: Value = serde_json::from_slice(&sandbox.read("data/a.json")).unwrap();
    assert_eq!(atlas["meta"]["image"], "../art/a.png");
    assert_eq!(atlas["frames"]["26"]["frame"], json!({ "x": 325, "y": 517, "w": 160, "h": 84 }));
    let frames = atlas["frames"].as_object().unwrap().values();
    assert_eq!(frames.map(|frame| frame["duration"].as_u64().unwrap()).sum::<u64>(), 1000);
}

#[test]
fn a_budget_says_what_it_chose_and_stores_it() {
    let sandbox = Sandbox::new();
    let line = sandbox
        .ok("doomfire render --max-size 256KB -o a.gif; doomfire render --from a.gif -q -o b.gif");
    let colors =
        doomfire::Record::open(sandbox.path("a.gif")).unwrap().recipe().unwrap().resolved().colors;
    assert_says(line, &format!("to fit in 256000 bytes: 36 → {colors} colours"));
    assert!(
        sandbox.read("a.gif").len() <= 256_000 && sandbox.read("a.gif") == sandbox.read("b.gif")
    );
}

#[test]
fn the_closing_line_names_what_was_written() {
    let sandbox = Sandbox::new();
    for (command, names) in [
        ("frame 3 -o my%20dog.png", "my%20dog.png"),
        ("render --frames 2 -o my%20day.png", "my%20day.png"),
        ("frame 3 -o a%02d%%.png", "./a03%.png"),
        ("frame 3 -o f/", "f/frame_0003.png"),
        ("render --frames 2 -o b%2d.png", "./b00.png to ./b01.png"),
    ] {
        assert_eq!(sandbox.ok(&format!("doomfire {command}")).split(": ").next(), Some(names));
        assert!(names.split(" to ").all(|name| sandbox.path(name).is_file()), "{names}");
    }
}

#[test]
fn a_frame_joins_a_sequence_with_its_padding() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "doomfire render --width 1 --height 1 --frames 10001 -o big/; rm big/frame_0000[56].png",
    );
    sandbox
        .ok("doomfire frame 5 --from big/ -o big/; doomfire frame 6 --width 1 --height 1 -o big/");
    assert_eq!(sandbox.names_in("big").len(), 10_001);
    assert_eq!(sandbox.names_in("big")[5..7], ["frame_00005.png", "frame_00006.png"]);
}

#[test]
fn a_sheet_is_padded_only_for_an_atlas_or_when_asked() {
    let sandbox = Sandbox::new();
    for (options, width) in [
        ("--css a.css", 320),
        ("--atlas a.json --padding 0", 320),
        ("--padding 3", 332),
        ("--atlas a.json", 324),
        ("--from a.png", 324),
    ] {
        sandbox.ok(&format!(
            "doomfire render --frames 2 --format sheet --columns 2 {options} -o a.png"
        ));
        sandbox.ok("doomfire verify a.png; eval \"$(doomfire info a.png | tail -n 1)\"");
        assert!(sandbox.frames("a.png") == sandbox.frames("again.png"), "{options}");
        assert_eq!(sandbox.frames("a.png")[0].width(), width, "{options}");
    }
}

#[test]
fn clips_make_a_sheet_with_three_tags_and_a_border_says_where_its_window_is() {
    let sandbox = Sandbox::new();
    sandbox.ok("doomfire render --fuel flame --clips --duration 0.5s -o torch.png; doomfire verify torch.png");
    let atlas: Value = serde_json::from_slice(&sandbox.read("torch.json")).unwrap();
    let tags = atlas["meta"]["frameTags"].as_array().unwrap();
    assert_eq!(
        tags.iter().map(|tag| &tag["name"]).collect::<Vec<_>>(),
        ["torch-ignite", "torch-burn", "torch-out"]
    );
    assert_eq!(atlas["animations"]["torch-burn"].as_array().unwrap().len(), 14);
    assert_says(
        sandbox.ok("doomfire frame --fuel border -o a.png"),
        "scale 2; the window is 320×180 at 80, 54",
    );
}

#[test]
fn a_sheet_that_phones_would_refuse_says_so() {
    let sandbox = Sandbox::new();
    let line = |options| sandbox.ok(&format!("doomfire render --frames 2 --height 8 {options}"));
    assert_says(line("--width 2049 --format sheet --columns 2 -o a.png"), "over 4096 pixels");
    assert!(!line("--width 2048 --format sheet --columns 2 -o a.png").contains("phones"));
    assert!(!line("--width 4100 -o a.gif").contains("phones"));
}

#[test]
fn each_commands_help_opens_with_its_own_summary() {
    let sandbox = Sandbox::new();
    let list = sandbox.ok("doomfire --help");
    for command in ["render", "frame", "preview", "info", "verify"] {
        let listed = list.lines().find_map(|line| line.strip_prefix(&format!("  {command} ")));
        for flag in ["-h", "--help"] {
            let help = sandbox.ok(&format!("doomfire {command} {flag}"));
            assert_eq!(help.lines().next(), listed.map(str::trim), "{command} {flag}");
        }
    }
}

#[test]
fn every_picture_in_a_stream_is_verified() {
    let sandbox = Sandbox::new();
    let line = sandbox.ok("doomfire render -q --frames 3 --format png -o - | doomfire verify -");
    assert_eq!(line, "-: ok, 3 frames\n");
    sandbox.ok(
        "doomfire render --frames 3 -o %d.png -o a.apng; doomfire frame 2 --seed 1 -o other.png",
    );
    for (stream, cause) in [
        ("cat 0.png 1.png other.png", "frame 2 differs"),
        ("cat 0.png 2.png 1.png", "frame 1 differs"),
        ("cat 0.png 1.png", "frame 2 is missing"),
        ("cat 0.png 1.png 2.png | head -c -1", "frame 2 is missing"),
        ("{ cat 0.png; head -c 3 1.png; }", "frame 1 is missing"),
        ("cat 0.png 1.png 2.png 2.png", "frame 3 is one too many"),
        ("cat a.apng other.png", "something follows the PNG"),
    ] {
        sandbox.fails(&format!("{stream} | doomfire verify -"), 1, cause);
    }
}
