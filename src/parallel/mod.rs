//! Spreading work over the processor's cores.

pub(crate) mod jobs;
#[cfg(feature = "write")]
pub(crate) mod pipeline;
pub(crate) mod threads;
