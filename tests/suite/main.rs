//! Tests through the public library and the command line, in one program so that they link once.

mod budget;
#[cfg(all(feature = "cli", unix))]
mod cli;
mod colors;
mod compositions;
mod defaults;
mod destinations;
mod formats;
mod fuels;
mod golden;
mod imports;
mod layout;
mod live;
mod look;
mod moving;
mod mutations;
mod old_backdrops;
mod outlines;
mod palette_files;
mod pictures;
mod plain;
mod player;
mod records;
mod remaking;
mod rules;
mod settings;
mod shapes;
mod studio;
mod support;
mod sweeps;
mod verifying;
mod webp;
mod windows;
