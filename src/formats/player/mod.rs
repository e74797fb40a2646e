//! A script, or a whole page, that carries the engine and burns the recipe live.
//!
//! `web/player/build` makes `engine.wasm.zz`, the engine as WebAssembly in a zlib stream, and
//! `element.min.js`, the `<doom-fire>` element. Their sources are in `web/player/`.

mod seal;

use std::io::{self, BufRead, Read, Write};

use base64::prelude::*;
use serde_json::json;

pub(crate) use self::seal::is_ours;
use self::seal::{PAGE_COMMENT, SCRIPT_COMMENT, sealed};
use super::container::{Container, Input};
use super::label::{KEYWORD, LABEL_LIMIT, ascii_json};
use crate::compress::zlib;
use crate::engine::color::Color;
use crate::engine::recipe::Recipe;
use crate::read::{ReadError, file};

pub(crate) const ENGINE: &[u8] = include_bytes!("engine.wasm.zz");
/// The body of a function whose argument is `fire`.
const ELEMENT: &str = include_str!("element.min.js");

/// TypeScript declarations for a script's `<doom-fire>` element, in the DOM, React and Vue.
pub const ELEMENT_TYPES: &str = include_str!("doom-fire.d.ts");

pub(super) const SCRIPT: Container = Container {
    name: "script",
    starts: |start| file::text(start).starts_with(&mark()),
    find_label,
    decode: None,
};

pub(super) const PAGE: Container = Container {
    name: "page",
    starts: |start| {
        file::text(start).trim_start().to_ascii_lowercase().starts_with("<!doctype html")
    },
    ..SCRIPT
};

/// What a player is made from.
pub(crate) struct Live<'a> {
    pub recipe: &'a Recipe,
    /// The value of the `name` attribute that selects this fire.
    pub name: &'a str,
    pub label: &'a str,
}

pub(super) fn write_script(out: &mut dyn Write, live: &Live) -> io::Result<()> {
    out.write_all(sealed(script(live), SCRIPT_COMMENT).as_bytes())
}

pub(super) fn write_page(out: &mut dyn Write, live: &Live) -> io::Result<()> {
    let (settings, painter) = (live.recipe.resolved(), &live.recipe.plan.painter);
    let title = live.name.replace('&', "&amp;").replace('<', "&lt;");
    let background = match painter.colors[0] {
        [red, green, blue, u8::MAX] => Color::new(red, green, blue),
        _ => settings.palette.colors[0],
    };
    let (width, height) = (live.recipe.width(), live.recipe.height());
    // An endless fire never starts over, so a story would be seen only once.
    let endless = if live.recipe.has_story() { "" } else { " endless" };
    let script = script(live) + include_str!("page.js");
    let page = format!(
        r#"<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ margin: 0; height: 100vh; display: grid; place-items: center; background: {background}; color: grey; user-select: none }}
doom-fire {{ width: min(100vw, 100vh * {width} / {height}) }}
</style>
<doom-fire{endless}>This fire needs JavaScript and WebAssembly.</doom-fire>
<script>
{script}</script>
"#
    );
    out.write_all(sealed(page, PAGE_COMMENT).as_bytes())
}

fn script(&Live { recipe, name, label }: &Live) -> String {
    // The fields are those of `Fire`, in `web/player/element/engine.js`.
    let fire = json!({
        "name": name,
        "width": recipe.width(),
        "height": recipe.height(),
        "narrowest": recipe.narrowest(),
        "hasEnd": recipe.has_end(),
        "fps": recipe.resolved().fps.get(),
        "seed": recipe.resolved().seed.to_string(),
        "still": recipe.fullest_frame(),
        "module": BASE64_STANDARD.encode(ENGINE),
        "packed": BASE64_STANDARD.encode(zlib::whole(&recipe.pack())),
    });
    let fire = ascii_json(&fire);
    // A server that imports the script has no `customElements`.
    format!("// {KEYWORD} {label}\nglobalThis.customElements&&(fire=>{{{ELEMENT}}})(\n{fire}\n);\n")
}

/// How the line that holds the recipe starts.
fn mark() -> String {
    format!("// {KEYWORD} {{")
}

fn find_label(file: &mut Input) -> Result<Option<Vec<u8>>, ReadError> {
    let mark = mark();
    let mut lines = file.take(2 * LABEL_LIMIT.bytes() as u64).split(b'\n');
    while let Some(line) = lines.next().transpose()? {
        let line = file::text(&line);
        if line.trim_start().starts_with(&mark) {
            return Ok(line.find('{').map(|start| line[start..].into()));
        }
    }
    Ok(None)
}
