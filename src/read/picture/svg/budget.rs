//! Limits on simplifying an SVG. Variables, selectors and `use` can multiply the work without end.

use std::cell::Cell;

use crate::read::ReadError;

/// An amount that may still be spent.
pub(super) struct Budget {
    /// `None` once it has been overspent.
    left: Cell<Option<usize>>,
    error: fn() -> ReadError,
}

impl Budget {
    /// For the text that is written.
    pub(super) fn of_bytes() -> Self {
        let error = || ReadError::over_limit("the SVG with its styles written out", "64 MB");
        Self { left: Some(64_000_000).into(), error }
    }

    /// For the nodes and attributes that are looked at.
    pub(super) fn of_steps() -> Self {
        let error = || ReadError::over_limit("the work of applying its styles", "50 million steps");
        Self { left: Some(50_000_000).into(), error }
    }

    /// Spends an amount, and returns whether there was that much left.
    pub(super) fn affords(&self, amount: usize) -> bool {
        self.left.update(|left| left?.checked_sub(amount));
        self.left.get().is_some()
    }

    pub(super) fn spend(&self, amount: usize) -> Result<(), ReadError> {
        self.affords(amount).ok_or_else(self.error)
    }
}
