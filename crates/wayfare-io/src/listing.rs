//! What the readers of lists give.

use crate::text::with_text;
use crate::{Message, Result};

/// The rows of a file of weights or of links.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing<T> {
    /// Each row, in order.
    pub rows: Vec<T>,
    /// What was skipped or assumed, for the user to see.
    pub messages: Vec<Message>,
}

impl<T> Listing<T> {
    /// Hands a file's text to `read`, and puts the file's name on its notes and its error.
    pub(crate) fn read(
        name: &str,
        bytes: &[u8],
        read: impl FnOnce(&str, &mut Vec<Message>) -> Result<Vec<T>>,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        let rows = with_text(name, bytes, |text| read(text, &mut notes))?;
        Ok(Self { rows, messages: notes.into_iter().map(|note| note.about(name)).collect() })
    }
}
