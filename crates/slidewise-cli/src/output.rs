//! Where answers go: standard output, or a file.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde_json::json;
use slidewise::{
    Status,
    batch::{Destination, open_stream},
    write_json,
};

use crate::{
    failure::{Exit, Failure},
    signals,
};

/// Standard output for people. Styles pass only to a terminal.
pub type Screen = BufWriter<anstream::AutoStream<io::StdoutLock<'static>>>;

/// Runs `write` on standard output, and flushes it. If the reader has gone, `write` is cut short.
pub fn print(write: impl FnOnce(&mut Screen) -> io::Result<()>) -> Result<(), Failure> {
    let mut screen = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
    unless_closed(write(&mut screen).and_then(|()| screen.flush())).map_err(Failure::printing)
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    unless_closed(write_json(&mut out, value).and_then(|()| out.flush())).map_err(Failure::printing)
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

/// Writes what a command has made to its file, or to standard output for `-`. With `json`, it reports the file.
pub fn save(path: &Path, contents: &[u8], json: bool) -> Result<Exit, Failure> {
    if path == Path::new("-") {
        let mut out = io::stdout().lock();
        unless_closed(out.write_all(contents).and_then(|()| out.flush())).map_err(Failure::printing)?;
    } else {
        write_file(path, contents)?;
        if json {
            print_json(
                &json!({ "status": Status::Done, "file": path.to_string_lossy(), "bytes": contents.len() }),
            )?;
        }
    }
    Ok(Exit::Done)
}

/// Writes a whole file. If it is one of its own and anything fails, or the program is killed, it is as it was.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    let replace = |path| {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    let written = match Destination::of(path) {
        Destination::Own(path) => replace(path),
        Destination::Shared(path) => fs::write(path, contents),
        Destination::Stream => signals::waiting(|| open_stream(path)?.write_all(contents)),
    };
    unless_closed(written).map_err(|error| Failure::writing(path, &error))
}

/// A pipe that its reader closed, as `head` does, is no error: the command goes on to its verdict, and that gives the exit status.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_past_its_bound_is_dropped_whole() {
        let line = |bytes| super::json_line_within(&[1, 2], bytes);
        assert_eq!([line(5), line(6)], [None, Some(b"[1,2]\n".to_vec())]);
    }
}
