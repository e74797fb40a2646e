//! The `doomfire` binary, run as a user would in a scratch folder.

mod docs;
mod faults;
mod options;
mod outputs;
mod pty;
mod refusals;
mod reproduce;
mod sandbox;
mod terminal;
