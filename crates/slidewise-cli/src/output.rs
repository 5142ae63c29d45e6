//! Where answers go: standard output, or a file that is replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

use crate::{failure::Failure, terminal::is_command};

/// Standard output for people. Styles pass only to a terminal.
pub type Screen = BufWriter<anstream::AutoStream<io::StdoutLock<'static>>>;

/// Runs `write` on standard output, and flushes it.
pub fn print(write: impl FnOnce(&mut Screen) -> io::Result<()>) -> Result<(), Failure> {
    let mut screen = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
    write(&mut screen).and_then(|()| screen.flush()).map_err(Failure::printing)
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write_json(&mut out, value).and_then(|()| out.flush()).map_err(Failure::printing)
}

/// One line of JSON with its line end, safe to show on a terminal.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(512);
    write_json(&mut line, value).expect("answers have only text keys, and memory takes any write");
    line
}

/// The same, unless it would be longer than this.
pub fn json_line_within(value: &impl Serialize, bytes: usize) -> Option<Vec<u8>> {
    struct Bounded(Vec<u8>, usize);
    impl Write for Bounded {
        fn write(&mut self, more: &[u8]) -> io::Result<usize> {
            self.0.write(&more[..more.len().min(self.1 - self.0.len())])
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut line = Bounded(Vec::new(), bytes);
    write_json(&mut line, value).ok().map(|()| line.0)
}

pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Inert))?;
    out.write_all(b"\n")
}

/// Escapes the control characters that JSON would let through.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if is_command(c) { write!(out, "\\u{:04x}", c as u32) } else { write!(out, "{c}") }
        })
    }
}

/// Where writing to `path` really goes: a link is followed, so that it is not replaced.
pub fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Whether `path` is a device, a pipe or the like, which can be written to but not replaced.
pub fn is_special(path: &Path) -> bool {
    // Windows has no metadata for `NUL` and its kin, but spells them in full as `\\.\NUL`.
    let is_device = |full: PathBuf| full.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    std::path::absolute(path).is_ok_and(is_device) || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Puts the finished `file`, which is at `draft`, in the place of `path`, in one step.
pub fn promote(file: &File, draft: &Path, path: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    fs::rename(draft, path)
}

/// Writes a whole file. If anything fails, or the program is killed, what was at `path` is still there.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    let replace = |path: &Path| {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    let written = if is_special(path) { fs::write(path, contents) } else { replace(&resolve(path)) };
    written.map_err(|error| Failure::writing(path, &error))
}
