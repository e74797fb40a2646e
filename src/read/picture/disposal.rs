//! What becomes of an animation's frame once it has been shown.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disposal {
    Keep,
    Clear,
    Restore,
}

impl From<gif::DisposalMethod> for Disposal {
    fn from(method: gif::DisposalMethod) -> Self {
        match method {
            gif::DisposalMethod::Any | gif::DisposalMethod::Keep => Self::Keep,
            gif::DisposalMethod::Background => Self::Clear,
            gif::DisposalMethod::Previous => Self::Restore,
        }
    }
}

impl From<png::DisposeOp> for Disposal {
    fn from(operation: png::DisposeOp) -> Self {
        match operation {
            png::DisposeOp::None => Self::Keep,
            png::DisposeOp::Background => Self::Clear,
            png::DisposeOp::Previous => Self::Restore,
        }
    }
}
