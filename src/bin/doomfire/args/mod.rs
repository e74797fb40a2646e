//! The commands, and the options that say where a render goes.

mod fire;
pub(crate) mod flags;
mod pipe;
mod studio;

use std::env;
use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use doomfire::Format;

pub(crate) use self::fire::FireArgs;
pub(crate) use self::pipe::{is_pipe, open_record};
pub(crate) use self::studio::StudioArgs;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  doomfire render --width 320 --frames 300 -o fire.gif
  doomfire render --text LIT --for slack -o emoji.gif
  doomfire render --logo logo.svg --text 'Ship it' --seamless -o logo.gif
  doomfire frame --from logo.gif -o still.png
  doomfire render --help    # every option";

/// The PlayStation Doom fire, with your logo, photo or words in it, for sites, games and streams
#[derive(Parser)]
#[command(name = "doomfire", version, after_help = EXAMPLES, args_override_self = true, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Deferring builds the options of only the command that is run, which starts sooner. It also
// applies a flattened struct's doc comment last, so that comment would replace the command's.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Render an animation
    #[command(after_help = EXAMPLES, allow_negative_numbers = true)]
    Render(RenderArgs),
    /// Render one frame of an animation, as a still picture
    #[command(after_help = EXAMPLES, allow_negative_numbers = true)]
    Frame {
        /// The frame's number, counting from 0 [default: one in which the fire is fully grown]
        ///
        /// It may be larger than --frames. If --from names a still, the default is its frame.
        #[arg(value_name = "N")]
        number: Option<u64>,
        #[command(flatten)]
        args: RenderArgs,
    },
    /// Design a fire in your browser
    #[command(allow_negative_numbers = true)]
    Studio(StudioArgs),
    /// Play the fire in the terminal
    ///
    /// Space puts the fire out or relights it, n tries the next seed, and q quits and prints the
    /// render command for what was showing.
    #[command(allow_negative_numbers = true)]
    Preview(FireArgs),
    /// Show the recipe (the settings) stored in a file, and a command that makes it again
    Info {
        /// A file that doomfire wrote, a folder of frames, a recipe as JSON, or - for standard input
        file: PathBuf,
        /// Print the recipe as JSON, which --from takes
        #[arg(long)]
        json: bool,
    },
    /// Check that each file's pixels match the recipe stored in it
    Verify {
        /// GIFs, PNGs, WebPs, folders of frames, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The photo behind the fire, if there is one; without it, only the flames are checked
        #[arg(long, value_name = "FILE")]
        backdrop: Option<PathBuf>,
        /// Report only failures
        #[arg(short, long)]
        quiet: bool,
    },
    /// List the named palettes
    Palettes,
    /// Print a shell's completion script
    Completions { shell: Shell },
    /// Print the TypeScript types of the doom-fire element, for web pages
    Types,
    /// Print the man page
    Man,
}

#[derive(Args)]
#[command(next_help_heading = flags::OUTPUT, disable_help_flag = true)]
pub(crate) struct RenderArgs {
    // Help lists its headings in the order of their first options, so the fire's come first.
    #[command(flatten)]
    pub fire: FireArgs,
    /// A .gif, .png, .webp, .mp4, .webm, .js or .html file
    ///
    /// It can also be an .apng or .mov file, a folder/ to hold a PNG for each frame, or - for
    /// standard output. Repeat the option to write several files.
    #[arg(short, long, required = true, value_name = "PATH", allow_hyphen_values = true)]
    #[arg(display_order = 0)]
    pub output: Vec<PathBuf>,
    /// The format, whatever the file is called: any extension above, or sheet for a sprite sheet
    #[arg(long, ignore_case = true, hide_possible_values = true, hide_short_help = true,
        value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>()))]
    pub format: Option<Format>,
    /// Shorten or simplify it to fit this size, as in 256KB
    #[arg(long, value_name = "SIZE", value_parser = byte_count)]
    pub max_size: Option<u64>,
    /// Remove the leftover frames of an earlier, longer render in the same folder
    #[arg(long, hide_short_help = true)]
    pub clean: bool,
    /// Frames in each row of a sprite sheet [default: a near-square sheet]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub columns: Option<NonZeroU32>,
    /// Pixels of padding round each frame of a sprite sheet [default: 1 with --atlas, else 0]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub padding: Option<u16>,
    /// Also write a sprite sheet's atlas, which tells Phaser and PixiJS where each frame is
    #[arg(long, value_name = "FILE.json", hide_short_help = true)]
    pub atlas: Option<PathBuf>,
    /// Also write a CSS class, named after the file, that plays a sprite sheet
    #[arg(long, value_name = "FILE.css", hide_short_help = true)]
    pub css: Option<PathBuf>,
    /// Threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub threads: Option<NonZeroUsize>,
    /// Print no progress bar or summary
    #[arg(short, long, hide_short_help = true)]
    pub quiet: bool,
    /// -h lists the common options, and --help lists them all
    // clap would list its own flag before all the others.
    #[arg(short = 'h', long = "help", action = clap::ArgAction::Help)]
    #[arg(help_heading = "Help", hide_short_help = true)]
    _help: Option<bool>,
}

/// The command that was asked for. Bad arguments end the process.
pub(crate) fn parse() -> Command {
    let parsed =
        Cli::try_parse().or_else(|error| Cli::try_parse_from(with_equals()).or(Err(error)));
    parsed.unwrap_or_else(|error| harmless(error).exit()).command
}

/// The same error, with any control characters escaped in the arguments that it quotes.
fn harmless(error: clap::Error) -> clap::Error {
    let words = with_equals().into_iter().map(|word| terminal::printable(word.display()));
    Cli::try_parse_from(words).err().unwrap_or(error)
}

/// The arguments, with each optional value joined to its flag: `--transparent soft` becomes
/// `--transparent=soft`.
fn with_equals() -> Vec<OsString> {
    let mut cli = Cli::command();
    cli.build();
    let flags: Vec<_> = cli.get_subcommands().flat_map(|command| command.get_arguments()).collect();
    let belong_together = |flag: &OsString, value: &OsString| {
        let name = flag.to_str().and_then(|flag| flag.strip_prefix("--"));
        let arg = flags.iter().find(|arg| arg.is_require_equals_set() && arg.get_long() == name);
        let choices = arg.map(|arg| arg.get_possible_values()).unwrap_or_default();
        choices.iter().any(|choice| value.eq_ignore_ascii_case(choice.get_name()))
    };
    let (mut words, mut joined) = (env::args_os().peekable(), Vec::new());
    while let Some(word) = words.next() {
        let value = words.next_if(|value| belong_together(&word, value));
        joined.push(value.map_or(word.clone(), |value| [word, value].join("=".as_ref())));
    }
    joined
}

fn byte_count(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse().ok().map(|size: ByteSize| size.as_u64());
    let bytes = bytes.filter(|bytes| (1..u64::MAX).contains(bytes));
    bytes.ok_or("expected a size such as 256KB (of 1000 bytes) or 128KiB (of 1024)")
}
