use crate::engine::picture::Picture;
use crate::engine::shape::{Shape, Text};

/// What burns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fuel {
    /// The bottom row.
    #[default]
    Floor,
    /// Letters.
    Text(Text),
    /// A one-colour shape, on the fire's grid.
    Shape(Shape),
    /// A picture in its own colours, in front of its flames.
    Logo(Picture),
}

/// Whether the fuel is feeding the fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FuelState {
    /// The fuel burns.
    Lit,
    /// The fuel is off, so the fire dies down.
    Cut,
}
