//! From frames to files that hold their recipe, and back.

mod compress;
mod error;
mod export;
mod formats;
mod output;
mod pipeline;
mod record;
mod threads;
mod verify;

pub use self::error::{ExportError, ExportSetting};
pub use self::export::{Export, Progress, Stage, Summary};
pub use self::formats::Format;
pub use self::record::{Content, Record};
pub use self::verify::{Verified, Verifier, verify};
