//! What the binary and the studio share, such as writing settings back as a command. It is not stable.

mod flags;
mod line;
mod shell;
mod still;

pub use self::flags::{SHORTHANDS, Shorthand, flag, long_name};
pub use self::line::CommandLine;
pub use self::shell::{Shell, is_unprintable};
pub use self::still::{lengthen_to_reach, usual_still};
