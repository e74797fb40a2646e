//! A sprite sheet's JSON atlas, in a form that both Phaser and PixiJS load.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::sheet::Layout;
use crate::values::Fps;

/// The name of the atlas's one animation.
const ANIMATION: &str = "fire";

#[derive(Serialize)]
struct Atlas {
    frames: Frames,
    animations: Value,
    meta: Value,
}

/// Serialised one by one, in order and keyed by number, as Phaser needs.
struct Frames(Layout, Fps);

impl Serialize for Frames {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(layout, fps) = *self;
        let (w, h) = (layout.frame.width, layout.frame.height);
        serializer.collect_map((0..layout.frames).map(|number| {
            let (x, y) = layout.corner(number);
            let frame = json!({
                "frame": { "x": x, "y": y, "w": w, "h": h },
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
                "sourceSize": { "w": w, "h": h },
                "duration": fps.delay(number, 1000),
            });
            (number, frame)
        }))
    }
}

/// `image` is the sheet's URL, relative to the atlas.
pub(crate) fn write(mut out: impl Write, layout: Layout, fps: Fps, image: &str) -> io::Result<()> {
    let names: Vec<_> = (0..layout.frames).map(|number| number.to_string()).collect();
    let atlas = Atlas {
        frames: Frames(layout, fps),
        animations: json!({ ANIMATION: names }),
        meta: json!({
            "app": "doomfire",
            "image": image,
            "size": { "w": layout.width(), "h": layout.height() },
            "scale": "1",
            "frameTags": [
                { "name": ANIMATION, "from": 0, "to": layout.frames - 1, "direction": "forward" },
            ],
        }),
    };
    serde_json::to_writer(&mut out, &atlas)?;
    writeln!(out)?;
    out.flush()
}
