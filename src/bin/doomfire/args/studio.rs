//! The options of `doomfire studio`.

use clap::Args;

use super::RenderArgs;

#[derive(Args)]
#[command(
    mut_arg("output", |arg| arg.required(false).help("The download's name and format").long_help(None)),
    mut_arg("_help", |arg| arg.hide_short_help(false)),
    mut_arg("clean", |arg| arg.hide(true)),
    mut_arg("threads", |arg| arg.hide(true)),
    mut_arg("quiet", |arg| arg.help("Print only the address")),
)]
pub(crate) struct StudioArgs {
    /// Print the address, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub render: RenderArgs,
}
