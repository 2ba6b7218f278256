//! Writes a file whole or not at all.
//!
//! The bytes go to a draft in the same folder, which then takes the file's name in one step. On
//! Linux the draft has no name while it is written, so it vanishes however the process ends.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use crate::{Error, Result};

/// The most symbolic links that are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// Opened again, a redirected output would have two offsets, and later lines would overwrite these.
const STANDARD_OUTPUT: [&str; 2] = ["/dev/stdout", "/dev/fd/1"];

/// The drafts that have a name, and so would outlive the process.
static NAMED_DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Gives the file at `path` what `fill` writes, or on any failure leaves it as it was.
///
/// An existing file keeps its permissions, and a symbolic link stays a link. A pipe or a device,
/// such as `/dev/stdout`, is written to directly.
///
/// # Errors
///
/// If `fill` fails, the file is read-only, or the folder cannot be written to.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write(path, fill).map_err(|cause| Error::io("write", path.display(), cause))
}

/// One name for the file that writing to `path` would replace or make, however the path spells it.
/// A stream has none.
pub fn destination(path: &Path) -> Option<PathBuf> {
    let target = replaceable(&Path::new(".").join(path)).ok()??;
    let in_folder = || Some(fs::canonicalize(target.parent()?).ok()?.join(target.file_name()?));
    fs::canonicalize(&target).ok().or_else(in_folder)
}

/// Removes the drafts of the files that are being written. Call it before exiting on a signal,
/// from an ordinary thread.
pub fn discard_unfinished() {
    named_drafts().drain(..).for_each(|path| _ = fs::remove_file(path));
}

fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let pour = |stream: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, stream);
        fill(&mut out)?;
        out.flush()
    };
    if STANDARD_OUTPUT.iter().any(|name| path == Path::new(name)) {
        return pour(&mut io::stdout().lock());
    }
    let Some(target) = replaceable(path)? else {
        return pour(&mut OpenOptions::new().append(true).open(path)?);
    };
    // A rename would replace a read-only file, so ask whether it may be written.
    let permissions = match OpenOptions::new().write(true).open(&target) {
        Ok(existing) => Some(existing.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let complete = |mut draft: &File| {
        permissions.map_or(Ok(()), |permissions| draft.set_permissions(permissions))?;
        pour(&mut draft)?;
        draft.sync_data()
    };
    let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());

    #[cfg(target_os = "linux")]
    if let Some(draft) = unnamed::create(folder) {
        complete(&draft)?;
        let (_, name) = DraftName::new(folder, |name| unnamed::link(&draft, name))?;
        return name.replace(&target);
    }
    let (draft, name) = DraftName::new(folder, |name| File::create_new(name))?;
    complete(&draft)?;
    drop(draft);
    name.replace(&target)
}

/// Where the links from `path` end, unless that is something other than a file or a free name.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path);
        // These name a stream that is already open, such as a redirected standard output.
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The name of a draft. Dropping it removes the draft.
struct DraftName {
    path: TempPath,
    _listing: Listing,
}

impl DraftName {
    fn new<T>(folder: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, Self)> {
        let mut drafts = named_drafts();
        let made = tempfile::Builder::new().prefix(".wayfare-").make_in(folder, create);
        let (file, path) = made.map(NamedTempFile::into_parts)?;
        drafts.push(path.to_path_buf());
        Ok((file, Self { _listing: Listing(path.to_path_buf()), path }))
    }

    fn replace(self, target: &Path) -> io::Result<()> {
        Ok(self.path.persist(target)?)
    }
}

/// Takes a path off [`NAMED_DRAFTS`] when it is dropped.
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        named_drafts().retain(|path| *path != self.0);
    }
}

fn named_drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    NAMED_DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    const OPEN_FILES: &str = "/proc/self/fd";

    /// A file without a name, if the file system has such and it can be given one later.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::WRONLY | OFlags::TMPFILE | OFlags::CLOEXEC;
        let file = open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
        Path::new(OPEN_FILES).is_dir().then(|| file.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let open_file = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, open_file, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}
