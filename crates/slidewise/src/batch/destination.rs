//! What an output's path leads to, and so how it may be written.

use std::{
    fs::{self, File},
    io, iter,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// Linux follows no more links than this.
const MOST_LINKS: usize = 40;

/// Where writing to a path really goes. Links are followed, even to nothing, so that none is replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A regular file of its own, or none yet: a new one may take its place.
    Own(PathBuf),
    /// A regular file with several names, which must be rewritten where it is.
    Shared(PathBuf),
    /// A device, a pipe, or a file that this program was handed open. It is only added to: see [`open_stream`].
    Stream,
}

impl Destination {
    /// Looks at `path`, and changes nothing.
    pub fn of(path: &Path) -> Self {
        let links: Vec<_> =
            iter::successors(Some(path.to_owned()), |link| target(link)).take(MOST_LINKS).collect();
        let end = links.last().map_or(path, PathBuf::as_path).to_owned();
        if is_special(path) || links.iter().any(|link| is_descriptor(link)) || standard_stream(path).is_some()
        {
            Self::Stream
        } else if has_other_names(&end) {
            Self::Shared(end)
        } else {
            Self::Own(end)
        }
    }
}

/// Opens a [`Destination::Stream`] after what it already holds.
///
/// # Errors
/// When it cannot be written.
pub fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew, the file would have two positions, and what is written at one would cover the other's.
    standard_stream(path)
        .map_or_else(|| File::options().append(true).open(path), |open| open.as_file().try_clone())
}

fn target(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(fs::read_link(link).ok()?))
}

fn is_special(path: &Path) -> bool {
    // Windows has no metadata for `NUL` and its kin, but spells them in full as `\\.\NUL`.
    let is_device = |full: PathBuf| full.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    std::path::absolute(path).is_ok_and(is_device) || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.is_some_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

/// Standard output or standard error, if it is redirected to this file.
fn standard_stream(path: &Path) -> Option<Handle> {
    let file = regular_file(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// The identity of a regular file. To open a pipe for it might wait for ever.
pub(super) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) > 1)
}

/// The standard library counts links only on Unix.
#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}
