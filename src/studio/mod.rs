//! What the studio's page and the npm package ask of the library.
//!
//! The page keeps a *draft*: what the user has asked for, as typed. It sends that to
//! [`Studio::exchange`], which needs no network, file system or threads, and so also runs as
//! WebAssembly. The draft becomes a command line's options, and those become the picture and the
//! files. So the command that the page shows gives the bytes that it downloads.
//!
//! The messages are for the page and the package of the same release alone. `web/src/protocol.ts`
//! has the types of the page's.

mod add;
mod catalog;
mod download;
mod draft;
mod examples;
mod extract;
mod files;
mod flags;
mod link;
mod message;
mod names;
mod opening;
mod order;
mod output;
mod package;
mod problem;
mod replies;
mod shelf;
mod spell;
mod stand_in;
mod start;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use self::add::Addition;
use self::draft::Draft;
use self::message::{IsCancelled, Reply};
use self::names::Audience;
use self::opening::Opening;
use self::order::Order;
use self::package::Call;
use self::problem::Problem;
use self::shelf::Shelf;
pub use self::start::Start;
use crate::read::Font;

/// Answers the studio's page, and keeps the files that it sent last, decoded.
#[derive(Debug, Default)]
pub struct Studio {
    /// What the page opens on. `None` for the first example.
    opening: Option<Opening>,
    shelf: Shelf,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Request {
    /// The controls, the player's engine, and the draft to open on.
    Start,
    Examples,
    Fonts,
    /// The draft with the attached file in it.
    Add(Addition),
    /// The draft that a link stands for.
    Open {
        fragment: String,
    },
    /// The picture and the command, quickly, and so before any budget.
    View {
        draft: Draft,
    },
    /// The file's size, and the picture after any budget.
    Weigh {
        draft: Draft,
    },
    Download {
        draft: Draft,
    },
    /// One of the npm package's functions.
    Call(Call),
}

impl Studio {
    /// The most bytes in a file. No picture or font may have more.
    pub const LARGEST_FILE: usize = message::LARGEST_FILE;

    /// The most bytes in a message.
    pub const LONGEST_MESSAGE: usize = message::LONGEST_MESSAGE;

    /// Answers one message from the page. Long work ends early once `is_cancelled` says so.
    ///
    /// A message is a list of parts, each after its length as four little-endian bytes. The first
    /// is JSON, and the others are files. A failure is a reply too, with a `problem` in it.
    pub fn exchange(&self, message: &[u8], is_cancelled: impl Fn() -> bool + Sync) -> Vec<u8> {
        let (audience, answer) = match message::read(message) {
            Ok((request, files)) => {
                (Request::audience(&request), self.answer(&request, &files, &is_cancelled))
            }
            Err(error) => (Audience::Page, Err(error.into())),
        };
        let refusal =
            |problem: Problem| Reply::new(json!({ "problem": problem.to_json(audience) }));
        answer.unwrap_or_else(refusal).into_bytes()
    }

    fn answer(
        &self,
        request: &Request,
        files: &[&[u8]],
        is_cancelled: IsCancelled,
    ) -> Result<Reply, Problem> {
        let attached: Vec<_> = files.iter().map(|bytes| self.shelf.put(bytes)).collect();
        let order = |draft| Order::new(draft, &self.shelf.files_of(draft)?);
        match request {
            Request::Start => Ok(replies::start(self.opening.as_ref())),
            Request::Examples => examples::reply(),
            Request::Fonts => Ok(Reply::new(json!({ "fonts": Font::families() }))),
            Request::Add(addition) => {
                let file =
                    attached.first().ok_or_else(|| Problem::general("no file is attached"))?;
                add::reply(addition, file)
            }
            Request::Open { fragment } => Ok(Reply::new(json!({ "draft": link::read(fragment)? }))),
            Request::View { draft } => Ok(replies::view(&order(draft)?, draft)),
            Request::Weigh { draft } => replies::weight(&order(draft)?, is_cancelled),
            Request::Download { draft } => order(draft)?.download()?.reply(is_cancelled),
            Request::Call(call) => {
                self.shelf.tidy(|file| attached.iter().any(|used| Arc::ptr_eq(file, used)));
                package::reply(call, &attached, is_cancelled)
            }
        }
    }
}

impl Request {
    fn audience(&self) -> Audience {
        if matches!(self, Self::Call(_)) { Audience::Package } else { Audience::Page }
    }
}
