//! What carries requests to a driver, and its replies back.

use std::error::Error;
use std::time::Duration;

use wayfare::Result;

/// A way to reach a driver.
pub trait Transport: Send + 'static {
    /// Returns what the driver's `answer` returns for `request`, within `time_left` if it can.
    ///
    /// # Errors
    ///
    /// If there is no reply, as when `answer` lets a `KeyboardInterrupt` through. This ends the
    /// search, but later requests may still be answered.
    fn exchange(&mut self, request: &[u8], time_left: Option<Duration>) -> Result<Vec<u8>>;

    /// The driver's `errors[index]`: the exception behind a fault of the latest reply. It becomes
    /// the fault's [`source`](Error::source).
    fn cause(&mut self, _index: usize) -> Option<Box<dyn Error + Send + Sync>> {
        None
    }
}
