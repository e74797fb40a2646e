//! What the page is told: how to start, and a draft's picture and weight.

use std::io;

use bytesize::ByteSize;
use serde_json::{Value, json};

use super::draft::Draft;
use super::message::{IsCancelled, Reply};
use super::names::Audience;
use super::opening::Opening;
use super::order::Order;
use super::problem::{Problem, for_each_shell};
use super::spell::values;
use super::{catalog, examples, link};
use crate::engine::recipe::Recipe;
use crate::export::Written;
use crate::formats::player::ENGINE;
use crate::record::Record;

pub(super) fn view(order: &Order, draft: &Draft) -> Reply {
    let mut reply = Reply::default();
    let json = json!({
        "picture": picture(&order.recipe, &mut reply),
        "command": for_each_shell(&order.command()),
        "link": link::to(draft),
        "inputs": order.inputs,
        "snippet": order.output.snippet(),
        "name": order.output.name(),
        "format": order.output.format.name(),
        "obstacle": order.download().err().map(|problem| problem.to_json(Audience::Page)),
    });
    reply.saying(json)
}

pub(super) fn weight(order: &Order, is_cancelled: IsCancelled) -> Result<Reply, Problem> {
    let Written { summary, recipe, .. } = order.download()?.write(&mut io::sink(), is_cancelled)?;
    // A file that is made again unchanged is not fitted again.
    let earlier = order.flags.record().and_then(Record::max_size);
    let budget = summary.budget.or(earlier).filter(|&most| summary.bytes <= most);
    let size = |bytes| ByteSize(bytes).display().si().to_string();
    let mut reply = Reply::default();
    let json = json!({
        "bytes": summary.bytes,
        "size": size(summary.bytes),
        "budget": budget.map(|bytes| json!({ "bytes": bytes, "size": size(bytes) })),
        "changes": summary.changes_to_fit(order.recipe.resolved()),
        "fitted": (recipe != order.recipe).then(|| picture(&recipe, &mut reply)),
    });
    Ok(reply.saying(json))
}

/// All that the page needs to play a recipe, and to put handles on its layers.
fn picture(recipe: &Recipe, reply: &mut Reply) -> Value {
    let resolved = recipe.resolved();
    let areas = recipe.layer_areas().into_iter().map(|[columns, rows]| {
        json!({ "left": columns.start, "top": rows.start, "width": columns.len(), "height": rows.len() })
    });
    json!({
        "packed": reply.attach(recipe.pack()),
        "width": recipe.width(),
        "height": recipe.height(),
        "frames": recipe.frame_count(),
        "fps": resolved.fps.get(),
        "seed": resolved.seed.to_string(),
        "still": recipe.fullest_frame().min(u64::from(recipe.frame_count()) - 1),
        "areas": areas.collect::<Vec<_>>(),
        "decided": values(|setting| resolved.text_of(setting)),
        "colors": resolved.palette.colors().map(|color| color.to_string()).as_slice(),
    })
}

/// The controls, the player's engine, and the draft to open on.
pub(super) fn start(opening: Option<&Opening>) -> Reply {
    let mut reply = Reply::default();
    let json = json!({
        "catalog": catalog::to_json(),
        "engine": reply.attach(ENGINE),
        "opening": opening.unwrap_or(&examples::first()).attach_to(&mut reply),
    });
    reply.saying(json)
}
