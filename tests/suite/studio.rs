//! The studio's exchange, without a browser. `web/test/` has the tests of its page.

use std::collections::BTreeSet;

use doomfire::studio::Studio;
use doomfire::{Export, Format, Recipe, Setting, Settings};
use serde_json::{Value, json};

use crate::support::project_path;

struct Reply {
    json: Value,
    parts: Vec<Vec<u8>>,
}

impl Reply {
    fn read(mut bytes: &[u8]) -> Self {
        let mut parts = Vec::new();
        while let Some(length) = bytes.split_off(..4) {
            let length = u32::from_le_bytes(length.try_into().unwrap()) as usize;
            parts.push(bytes.split_off(..length).unwrap().to_vec());
        }
        Self { json: serde_json::from_slice(&parts.remove(0)).unwrap(), parts }
    }
}

fn message(request: &Value, file: Option<&[u8]>) -> Vec<u8> {
    let with_length = |part: &[u8]| [&(part.len() as u32).to_le_bytes(), part].concat();
    [request.to_string().as_bytes()].into_iter().chain(file).flat_map(with_length).collect()
}

fn ask(studio: &Studio, request: &Value, file: Option<&[u8]>) -> Reply {
    Reply::read(&studio.exchange(&message(request, file), || false))
}

fn about(action: &str, draft: Value) -> Reply {
    ask(&Studio::default(), &json!({ "action": action, "draft": draft }), None)
}

fn command(draft: Value) -> Value {
    about("view", draft).json["command"]["posix"].take()
}

fn opened(fragment: &str) -> Value {
    ask(&Studio::default(), &json!({ "action": "open", "fragment": fragment }), None).json
}

#[test]
fn every_setting_has_one_control() {
    let catalog = &ask(&Studio::default(), &json!({ "action": "start" }), None).json["catalog"];
    let sections = catalog["sections"].as_array().unwrap().iter().map(|it| &it["controls"]);
    let lists = ["first", "content", "layer", "export"].map(|list| &catalog[list]);
    let controls = sections.chain(lists).flat_map(|list| list.as_array().unwrap());
    let mut names: Vec<_> = controls.map(|control| control["name"].as_str().unwrap()).collect();
    names.extend(["text", "logo", "mask"]);
    assert_eq!(names.len(), Setting::ALL.len());
    assert_eq!(BTreeSet::from_iter(names), Setting::ALL.iter().map(|it| it.name()).collect());
}

#[test]
fn every_example_opens() {
    let reply = ask(&Studio::default(), &json!({ "action": "examples" }), None);
    let examples = reply.json["examples"].as_array().unwrap();
    assert_eq!(examples.len(), 6);
    let still = |example: &Value| &reply.parts[example["still"].as_u64().unwrap() as usize];
    assert!(examples.iter().all(|example| still(example).starts_with(b"\x89PNG")));
}

#[test]
fn a_download_has_the_bytes_of_an_export() {
    let mut settings = Settings::default();
    settings.frames = Some(9);
    let mut webp = Vec::new();
    Export::new(&Recipe::new(settings).unwrap()).format(Format::Webp).write(&mut webp).unwrap();
    let draft = json!({ "settings": { "frames": "9" }, "output": { "format": "webp" } });
    assert_eq!(about("weigh", draft.clone()).json["bytes"], webp.len());
    assert_eq!(about("download", draft).parts, [webp]);
}

#[test]
fn the_command_leaves_out_only_what_changes_nothing() {
    let mut settings = json!({ "background": "opaque", "seamless": "false", "fps": "27" });
    assert_eq!(command(json!({ "settings": settings })), "doomfire render -o fire.gif");
    settings["for"] = "slack".into();
    assert_eq!(
        command(json!({ "settings": settings })),
        "doomfire render --seamless=false --transparent=off --for slack -o fire.gif"
    );
}

#[test]
fn words_keep_their_line_breaks_and_backslashes() {
    for words in ["a\nb", r"a\nb", r"a\\nb", "a\\\nb", "a\\"] {
        let layers = json!([{ "kind": "text", "source": words }]);
        let gif = about("download", json!({ "layers": layers, "settings": { "frames": "1" } }));
        let request = json!({ "action": "add", "draft": {}, "name": "a.gif" });
        let opened = ask(&Studio::default(), &request, Some(&gif.parts[0]));
        assert_eq!(opened.json["draft"]["layers"][0]["source"], words);
    }
}

#[test]
fn a_problem_names_its_control_and_its_layer() {
    let text = |at| json!({ "kind": "text", "source": "A", "settings": { "at": at } });
    for (draft, setting, layer) in [
        (json!({ "settings": { "wind": "900" } }), "wind", None),
        (json!({ "layers": [text("top"), text("up")] }), "at", Some(1)),
        (json!({ "output": { "name": "../a" } }), "name", None),
        (json!({ "output": { "max_size": "1" }, "settings": { "frames": "2" } }), "max_size", None),
        (
            json!({ "output": { "format": "gif" }, "settings": { "background": "soft" } }),
            "format",
            None,
        ),
    ] {
        let problem = &about("weigh", draft).json["problem"];
        assert_eq!((&problem["setting"], problem["layer"].as_u64()), (&setting.into(), layer));
    }
}

#[test]
fn a_name_is_never_opened_as_a_path() {
    let path = project_path("golden/logo.png");
    for setting in ["backdrop", "fuel", "palette"] {
        let problem = &about("view", json!({ "settings": { setting: path } })).json["problem"];
        assert!(problem["message"].as_str().unwrap().ends_with("no such file was given"));
    }
}

#[test]
fn a_file_that_is_not_here_is_asked_for() {
    let logo = std::fs::read(project_path("golden/logo.png")).unwrap();
    let add = json!({ "action": "add", "draft": {}, "name": "logo.png" });
    let draft = ask(&Studio::default(), &add, Some(&logo)).json["draft"].take();
    let (studio, view) = (Studio::default(), json!({ "action": "view", "draft": draft }));
    assert_eq!(ask(&studio, &view, None).json["problem"]["missing"], draft["files"]["logo.png"]);
    for file in [Some(&logo[..]), None] {
        assert_eq!(ask(&studio, &view, file).json["inputs"], json!(["logo.png"]));
    }
}

#[test]
fn weighing_can_be_cancelled() {
    let request = message(&json!({ "action": "weigh", "draft": {} }), None);
    let reply = Reply::read(&Studio::default().exchange(&request, || true));
    assert_eq!(reply.json["problem"]["isCancelled"], true);
}

#[test]
fn a_message_that_is_cut_short_is_refused() {
    let whole = message(&json!({ "action": "add", "draft": {}, "name": "a" }), Some(b"bytes"));
    for length in 0..whole.len() {
        let reply = Reply::read(&Studio::default().exchange(&whole[..length], || false));
        assert!(reply.json["problem"]["message"].is_string());
    }
}

#[test]
fn a_link_opens_as_the_draft_that_it_came_from() {
    let layer = |words, at| json!({ "kind": "text", "source": words, "settings": { "at": at } });
    let draft = json!({
        "from": null,
        "layers": [layer("a&b=c #1\n100%", "top"), layer("Ærø+", "30%,70%")],
        "settings": { "flame_height": "40%", "palette": "#000, red" },
        "output": { "max_size": "1MB" },
        "files": {},
    });
    let fragment = about("view", draft.clone()).json["link"]["fragment"].take();
    assert_eq!(opened(fragment.as_str().unwrap())["draft"], draft);
}

#[test]
fn a_link_of_this_release_keeps_its_meaning() {
    let draft =
        opened("text=HOT%21&at=top&flame-height=40%25&seamless&format=webp")["draft"].take();
    let expected =
        "doomfire render --text 'HOT!' --at top --seamless --flame-height 40% -o fire.webp";
    assert_eq!(command(draft), expected);
    for fragment in ["at=top", "colour=red", &"text=a&".repeat(1001)] {
        assert!(opened(fragment)["problem"]["message"].is_string());
    }
}

#[test]
fn a_link_shows_a_picture_without_its_files_but_gives_no_download() {
    let link = "logo=a.svg&text=Hi&font=b.ttf&backdrop=c.jpg&palette=d.gpl&fuel=e.png&frames=2";
    let names = ["a.svg", "b.ttf", "c.jpg", "d.gpl", "e.png"];
    let draft =
        opened(&[link].into_iter().chain(names).collect::<Vec<_>>().join("&file="))["draft"].take();
    assert_eq!(about("view", draft.clone()).json["obstacle"]["lacking"], json!(names));
    assert_eq!(about("download", draft.clone()).json["problem"]["lacking"], json!(names));

    let logo = std::fs::read(project_path("golden/logo.png")).unwrap();
    let add = json!({ "action": "add", "draft": draft, "name": "mine.png", "replaces": "a.svg" });
    let studio = Studio::default();
    let draft = ask(&studio, &add, Some(&logo)).json["draft"].take();
    assert_eq!(draft["layers"][0]["source"], "mine.png");
    let view = ask(&studio, &json!({ "action": "view", "draft": draft }), None);
    assert_eq!(view.json["obstacle"]["lacking"], json!(names[1..]));
}
