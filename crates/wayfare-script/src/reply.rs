//! Reads the driver's replies: an array of doubles, followed by the bytes of its texts.

use wayfare::rule::Fault;
use wayfare::rule::oracle::Reply;
use wayfare::{Error, Offset, Result};

use crate::transport::Transport;

/// Stands in place of an answer's count.
const FAULT: f64 = -1.0;

pub(crate) struct Reader<'a> {
    numbers: std::slice::Iter<'a, [u8; 8]>,
    texts: &'a [u8],
    transport: &'a mut dyn Transport,
    faults: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(reply: &'a [u8], transport: &'a mut dyn Transport) -> Result<Self> {
        let count = f64::from_ne_bytes(*reply.first_chunk().ok_or_else(garbled)?);
        let (numbers, texts) =
            reply.split_at_checked((count * 8.0) as usize).ok_or_else(garbled)?;
        let mut numbers = numbers.as_chunks().0.iter();
        numbers.next();
        Ok(Self { numbers, texts, transport, faults: 0 })
    }

    pub(crate) fn number(&mut self) -> Result<f64> {
        self.numbers.next().copied().map(f64::from_ne_bytes).ok_or_else(garbled)
    }

    pub(crate) fn flag(&mut self) -> Result<bool> {
        Ok(self.number()? != 0.0)
    }

    /// The number of a state or a group.
    pub(crate) fn id(&mut self) -> Result<u32> {
        Ok(self.number()? as u32)
    }

    /// Floors, rows and columns.
    pub(crate) fn offset(&mut self) -> Result<Offset> {
        Ok((self.number()? as i32, self.number()? as i32, self.number()? as i32).into())
    }

    /// A count, and that many items.
    pub(crate) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.number()? as usize;
        let mut items = Vec::with_capacity(count.min(self.numbers.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(crate) fn texts(&mut self) -> Result<Vec<String>> {
        self.list(|reader| {
            let length = reader.number()? as usize;
            let text = reader.texts.split_off(..length).ok_or_else(garbled)?;
            Ok(String::from_utf8_lossy(text).into_owned())
        })
    }

    pub(crate) fn text(&mut self) -> Result<String> {
        self.texts()?.pop().ok_or_else(garbled)
    }

    /// What one call of the rule came to: a fault, or an answer for `read`.
    pub(crate) fn reply<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Reply<T>> {
        if self.numbers.as_slice().first() != Some(&FAULT.to_ne_bytes()) {
            return read(self).map(Ok);
        }
        self.numbers.next();
        let fault = Fault::new(self.text()?);
        let cause = self.transport.cause(self.faults);
        self.faults += 1;
        Ok(Err(cause.into_iter().fold(fault, Fault::caused_by)))
    }
}

pub(crate) fn garbled() -> Error {
    Fault::new(
        "the reply from Python is garbled; did the rule write to a file that it did not open?",
    )
    .into()
}
