//! Letters, logos and photos, as readers hand them to the engine.

mod artwork;
mod backdrop;
mod bitmap;
mod distance;
mod draw;
mod map;
mod outline;
mod shape;
mod text;

pub use self::artwork::Artwork;
pub use self::backdrop::Backdrop;
pub(crate) use self::backdrop::{Cover, Photo};
pub use self::bitmap::Bitmap;
pub(crate) use self::bitmap::INK_LEVELS;
pub(crate) use self::distance::{DIAGONAL, STRAIGHT, spread};
pub(crate) use self::draw::{Brief, Coloring, Draw, Drawing, Grain, Traits, checked_size};
pub use self::draw::{Cutout, DrawError};
pub use self::map::Map;
pub(crate) use self::outline::Tracing;
pub use self::shape::Shape;
pub(crate) use self::shape::bold;
pub use self::text::Text;
