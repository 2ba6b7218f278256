//! Pictures and pages, as files.

use std::path::PathBuf;

use wayfare_draw::Scene;

use crate::error::{Error, Result};

/// A picture to write, in the format that its extension names.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file.
    pub path: PathBuf,
    /// `None` for a page that plays the search.
    still: Option<fn(&Scene) -> Vec<u8>>,
}

impl Picture {
    /// `None` unless the path ends in `.png`, `.svg` or `.html`.
    pub fn new(path: PathBuf) -> Option<Self> {
        let still: Option<fn(&Scene) -> Vec<u8>> =
            match path.extension()?.to_ascii_lowercase().to_str()? {
                "png" => Some(wayfare_draw::png),
                "svg" => Some(|scene| wayfare_draw::svg(scene).into_bytes()),
                "html" | "htm" => None,
                _ => return None,
            };
        Some(Self { path, still })
    }

    /// Whether it is a page that plays the search.
    pub fn is_page(&self) -> bool {
        self.still.is_none()
    }

    /// Refuses a page, for a question that has no search to play.
    pub(crate) fn check_still(&self) -> Result<()> {
        if self.is_page() { Err(no_page()) } else { Ok(()) }
    }

    /// Writes a scene that has no search to play.
    pub fn write_still(&self, scene: &Scene) -> Result<()> {
        self.write(scene, || Err(no_page()))
    }

    /// `page` is called only if this is one.
    pub(crate) fn write(&self, scene: &Scene, page: impl FnOnce() -> Result<String>) -> Result<()> {
        let bytes = match self.still {
            Some(draw) => draw(scene),
            None => page()?.into_bytes(),
        };
        Ok(wayfare_io::write_whole(&self.path, |out| out.write_all(&bytes))?)
    }
}

fn no_page() -> Error {
    Error::request("an .html picture is for route, solve and compare; expected .png or .svg")
}
