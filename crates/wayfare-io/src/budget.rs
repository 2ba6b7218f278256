//! Keeps input within the memory allowed.

use std::io::Read;

use wayfare::Limit;

use crate::{Error, Place, Result};

/// Reads a stream to its end, which an endless one such as a device never gets to.
///
/// # Errors
///
/// If the stream fails, or holds more than `max_memory` bytes.
pub fn read_all(name: &str, stream: impl Read, max_memory: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = stream.take(max_memory.saturating_add(1)).read_to_end(&mut bytes);
    let count = count.map_err(|cause| Error::io("read", name, cause))?;
    check_memory(count as u64, max_memory).map_err(|error| error.in_file(name))?;
    Ok(bytes)
}

pub(crate) fn check_memory(needed: u64, allowed: u64) -> Result<()> {
    // No allocation may pass `isize::MAX`, however generous the budget.
    let allowed = allowed.min(isize::MAX as u64);
    Limit::check_memory(needed, allowed, "crop or resample the input")
        .map_err(|limit| Error::Limit { place: Place::default(), limit })
}
