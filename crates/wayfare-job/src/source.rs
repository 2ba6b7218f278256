//! Where an input comes from.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wayfare_io::text::printable;
use wayfare_io::{Map, ReadOptions};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;

/// An input. As a word of a command line, `-` is standard input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file.
    File(PathBuf),
    /// Standard input.
    Standard,
    /// A map that is already read, and whose notes have been given.
    Map(Box<Map>),
    /// The text that a file would hold.
    Text(Arc<str>),
}

impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        if name == "-" { Self::Standard } else { Self::File(name.into()) }
    }
}

impl Source {
    /// The file, if it is one.
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// What messages call a file or a stream.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => printable(&path.to_string_lossy()).into(),
            Self::Text(_) => "the features".into(),
            Self::Standard | Self::Map(_) => "standard input".into(),
        }
    }

    /// The whole of a file or a stream, if that fits in `max_memory`.
    pub fn bytes(&self, max_memory: u64, front: &impl FrontEnd) -> Result<Vec<u8>> {
        if let Self::Text(text) = self {
            return Ok(text.as_bytes().to_vec());
        }
        let name = self.name();
        let Some(path) = self.path() else {
            // The user may be typing, or another program may still have the terminal.
            front.begin("");
            if io::stdin().is_terminal() {
                front.note("reading standard input; end it with Ctrl-D".into());
            }
            return Ok(wayfare_io::read_all(&name, io::stdin(), max_memory)?);
        };
        front.begin("reading");
        let file =
            File::open(path).map_err(|it| Error::request(format!("cannot read {name}: {it}")))?;
        Ok(wayfare_io::read_all(&name, file, max_memory)?)
    }

    /// The map, and the name of its file or stream.
    pub(crate) fn map(
        &self,
        options: &ReadOptions,
        front: &impl FrontEnd,
    ) -> Result<(Map, Option<String>)> {
        let map = match self {
            Self::Map(map) => return Ok((Map::clone(map), None)),
            Self::File(path) => {
                front.begin("reading");
                wayfare_io::open_map(path, options)?
            }
            Self::Standard | Self::Text(_) => {
                let bytes = self.bytes(options.max_memory, front)?;
                wayfare_io::read_map(&self.name(), &bytes, options)?
            }
        };
        map.messages.iter().for_each(|note| front.note(note.clone()));
        Ok((map, Some(self.name())))
    }
}
