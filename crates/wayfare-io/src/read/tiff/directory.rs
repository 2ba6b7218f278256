//! The structure of TIFF and BigTIFF: a chain of directories, each a list of tags for one image.

use crate::read::context::cut_short;
use crate::tags::{ASCII, DOUBLE, Tag};
use crate::{Error, Result};

/// The most images in a file, and the most tags for one, that are looked at.
const MAX_IMAGES: usize = 4096;
const MAX_TAGS: u64 = 1024;

/// The tags of one image. It borrows from the file, and reads a value only when asked.
#[derive(Clone, Copy)]
pub(super) struct Directory<'a> {
    pub(super) file: File<'a>,
    entries: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    bytes: &'a [u8],
    /// The offset of `bytes` in the file.
    start: u64,
    pub(super) big_endian: bool,
    /// The bytes in an offset or a count: 4, or 8 in BigTIFF.
    word: usize,
}

pub(in crate::read) fn is_tiff(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// The directories of a file, in order.
pub(super) fn directories(bytes: &[u8]) -> Result<Vec<Directory<'_>>> {
    let (file, mut offset) = File::open(bytes)?;
    let (mut directories, mut offsets) = (Vec::new(), Vec::new());
    while offset != 0 && !offsets.contains(&offset) && offsets.len() < MAX_IMAGES {
        let (directory, next) = file.directory(offset)?;
        directories.push(directory);
        offsets.push(offset);
        offset = next;
    }
    Ok(directories)
}

impl<'a> File<'a> {
    /// The file, and the offset of its first directory.
    pub(super) fn open(bytes: &'a [u8]) -> Result<(Self, u64)> {
        if !is_tiff(bytes) {
            return Err(Error::invalid("the file", "not TIFF", "a TIFF or BigTIFF image"));
        }
        let word = if bytes[2..4].contains(&43) { 8 } else { 4 };
        let file = Self { bytes, start: 0, big_endian: bytes[0] == b'M', word };
        Ok((file, file.number(file.slice(word as u64, word as u64)?)))
    }

    /// The same file, with only the `bytes` from offset `start` at hand.
    pub(super) fn part(self, start: u64, bytes: &'a [u8]) -> Self {
        Self { bytes, start, ..self }
    }

    /// The directory at `offset`, and the offset of the next.
    pub(super) fn directory(self, offset: u64) -> Result<(Directory<'a>, u64)> {
        let count_size = if self.word == 8 { 8 } else { 2 };
        let count = self.number(self.slice(offset, count_size)?);
        if count > MAX_TAGS {
            return Err(Error::invalid("the number of tags", count, format!("at most {MAX_TAGS}")));
        }
        let entries = self.slice(offset + count_size, count * self.entry_size() as u64)?;
        let next = self.slice(offset + count_size + entries.len() as u64, self.word as u64)?;
        Ok((Directory { file: self, entries }, self.number(next)))
    }

    pub(super) fn slice(self, offset: u64, length: u64) -> Result<&'a [u8]> {
        let offset = offset.checked_sub(self.start).unwrap_or(u64::MAX);
        let end = usize::try_from(offset.saturating_add(length)).unwrap_or(usize::MAX);
        self.bytes
            .get(offset as usize..end)
            .ok_or_else(|| cut_short("the file", self.bytes.len(), end))
    }

    /// An unsigned number of up to eight bytes.
    pub(super) fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    /// A tag, a type, a count, and a value or its offset.
    fn entry_size(self) -> usize {
        4 + 2 * self.word
    }
}

impl<'a> Directory<'a> {
    /// The bytes of a tag's values and the size of one, given the size of each type it may have.
    fn values(self, tag: Tag, size_of: fn(u16) -> Option<usize>) -> Result<(&'a [u8], usize)> {
        let file = self.file;
        let mut entries = self.entries.chunks_exact(file.entry_size());
        let Some(entry) = entries.find(|entry| file.number(&entry[..2]) == tag as u64) else {
            return Ok((&[], 1));
        };
        let kind = file.number(&entry[2..4]) as u16;
        let Some(size) = size_of(kind) else {
            let what = format!("the type of the tag {tag:?}");
            return Err(Error::invalid(what, kind, "the one that TIFF gives it"));
        };
        let (count, value) = entry[4..].split_at(file.word);
        let length = file.number(count).saturating_mul(size as u64);
        if length <= file.word as u64 {
            return Ok((&value[..length as usize], size));
        }
        Ok((file.slice(file.number(value), length)?, size))
    }

    /// The whole numbers of a tag, or none if it is absent.
    pub(super) fn numbers(
        self,
        tag: Tag,
    ) -> Result<impl ExactSizeIterator<Item = u64> + Clone + use<'a>> {
        let (bytes, size) = self.values(tag, |kind| match kind {
            1 | 6 => Some(1),
            3 | 8 => Some(2),
            4 | 9 => Some(4),
            16 | 17 => Some(8),
            _ => None,
        })?;
        Ok(bytes.chunks_exact(size).map(move |value| self.file.number(value)))
    }

    pub(super) fn number(self, tag: Tag) -> Result<Option<usize>> {
        Ok(self.numbers(tag)?.next().map(|number| usize::try_from(number).unwrap_or(usize::MAX)))
    }

    /// A tag that must be there, and not 0.
    pub(super) fn size(self, tag: Tag) -> Result<usize> {
        self.number(tag)?.filter(|&size| size > 0).ok_or_else(|| {
            Error::invalid(format!("the tag {tag:?}"), "missing or 0", "a whole number from 1")
        })
    }

    pub(super) fn doubles(self, tag: Tag) -> Result<Vec<f64>> {
        let (bytes, _) = self.values(tag, |kind| (kind == DOUBLE).then_some(8))?;
        Ok(bytes.chunks_exact(8).map(|value| f64::from_bits(self.file.number(value))).collect())
    }

    /// The bytes of a string, without the zero at its end.
    pub(super) fn text(self, tag: Tag) -> Result<&'a [u8]> {
        let (bytes, _) = self.values(tag, |kind| (kind == ASCII).then_some(1))?;
        Ok(&bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)])
    }
}
