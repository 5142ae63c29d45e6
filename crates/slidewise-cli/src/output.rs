//! Where answers go: standard output, or a file that is replaced whole or not at all.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use slidewise::{batch::is_special, write_json};

use crate::failure::Failure;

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

/// One line of JSON, unless it would be longer than this.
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

/// Where writing to `path` really goes: a link is followed, so that it is not replaced.
pub fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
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
