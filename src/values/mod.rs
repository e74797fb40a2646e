//! Small values of a recipe. Each is valid once it exists, and reads and
//! displays as the command line writes it.

mod flame_height;
mod fps;
mod plays;
mod style;
mod wind;

pub use self::flame_height::FlameHeight;
pub use self::fps::Fps;
pub use self::plays::Plays;
pub use self::style::Style;
pub use self::wind::Wind;

/// Whether the fuel is feeding the fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuelState {
    /// The fuel burns.
    Lit,
    /// The fuel is off, so the fire dies down.
    Cut,
}
