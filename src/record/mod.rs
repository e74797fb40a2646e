//! The recipe as a file stores it. `docs/recipe.md` specifies the format.

mod fields;
mod stored;

pub(crate) use self::stored::Stored;
use crate::error::ParseError;
use crate::recipe::Recipe;

/// What an output file says about itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The recipe that made it.
    pub recipe: Recipe,
    /// Which of the recipe's frames it holds.
    pub content: Content,
}

/// Which frames a file holds, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// All of them, one after another.
    Animation,
    /// Only the frame of this number.
    Frame(u64),
    /// All of them, side by side.
    Sheet {
        /// Frames in a row.
        columns: u32,
    },
}

impl Record {
    /// Reads the stored form, of this or any earlier version, and checks it like any other settings.
    pub fn from_json(json: &str) -> Result<Self, ParseError> {
        Stored::parse(json)?.into_record()
    }

    /// The stored form, indented for people to read and edit.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&Stored::new(&self.recipe, self.content))
            .expect("it is plain data")
    }
}
