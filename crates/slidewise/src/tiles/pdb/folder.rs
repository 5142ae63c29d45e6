//! The cache folder: one checksummed file for each table.
//!
//! ```text
//! bytes 0..12    "slidewise\r\n\0"
//! bytes 12..16   the format's version     (numbers are little-endian)
//! bytes 16..24   the table's length
//! bytes 24..32   XXH3 of the table's name and then the table, so that no file passes for another
//! bytes 32..     the table
//! ```

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use xxhash_rust::xxh3::Xxh3;

use super::TableProgress;
use crate::search::Stop;

const MAGIC: &[u8; 12] = b"slidewise\r\n\0";
const VERSION: u32 = 1;
const HEADER: usize = 32;
const TABLE_SUFFIX: &str = ".slidewise-table";
const PARTIAL_SUFFIX: &str = ".slidewise-partial";
/// What searches may fill the folder to, unasked.
const ALLOWANCE: u64 = 1_000_000_000;
/// A partial file this old was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(600);
const BLOCK: usize = 1 << 18;

pub(crate) struct Folder(pub PathBuf);

/// One of our files.
pub(crate) struct CacheEntry {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    pub is_partial: bool,
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{TABLE_SUFFIX}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_file()
    }

    /// Our own files, by name. A folder that does not exist has none.
    pub fn entries(&self) -> io::Result<Vec<CacheEntry>> {
        let listing = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing?,
        };
        let ours = |file: fs::DirEntry| {
            let file_name = file.file_name().into_string().ok()?;
            let partial = file_name.strip_suffix(PARTIAL_SUFFIX);
            let name = partial.or(file_name.strip_suffix(TABLE_SUFFIX)).filter(|name| is_table_name(name))?;
            let bytes = file.metadata().ok().filter(fs::Metadata::is_file)?.len();
            Some(CacheEntry {
                name: name.to_owned(),
                path: file.path(),
                bytes,
                is_partial: partial.is_some(),
            })
        };
        let mut entries: Vec<_> = listing.flatten().filter_map(ours).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Whether a search may store this table. It may always replace a damaged one.
    pub fn has_room_for(&self, name: &str, bytes: u64) -> bool {
        let (abandoned, kept): (Vec<_>, Vec<_>) =
            self.entries().unwrap_or_default().into_iter().partition(is_abandoned);
        abandoned.iter().for_each(|entry| drop(fs::remove_file(&entry.path)));
        self.has(name)
            || kept.iter().map(|entry| entry.bytes).sum::<u64>() + bytes + HEADER as u64 <= ALLOWANCE
    }

    pub fn check_writable(&self) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        tempfile::tempfile_in(&self.0).map(drop)
    }

    /// Writes beside the target and renames, so that other processes see a whole file or none.
    pub fn save(&self, name: &str, table: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut checksum = checksum_for(name);
        checksum.update(table);
        // Unlike a private temporary file, this gets the usual permissions, so that a cache can be shared.
        let mut file = tempfile::Builder::new()
            .prefix(&format!("{name}-"))
            .suffix(PARTIAL_SUFFIX)
            .make_in(&self.0, |path| File::create_new(path))?;
        let header = [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &(table.len() as u64).to_le_bytes(),
            &checksum.digest().to_le_bytes(),
        ];
        file.as_file_mut().write_all(&header.concat())?;
        file.as_file_mut().write_all(table)?;
        file.persist(self.path(name))?;
        Ok(())
    }

    /// Fills `table` from its file. The inner error says what is wrong with the file.
    pub fn load(
        &self,
        name: &str,
        table: &mut [u8],
        progress: &TableProgress<'_>,
    ) -> Result<io::Result<()>, Stop> {
        let mut reader = match TableReader::open(&self.path(name), name) {
            Ok(reader) if reader.length == table.len() as u64 => reader,
            Ok(_) => return Ok(Err(io::Error::other("it holds another table"))),
            Err(fault) => return Ok(Err(fault)),
        };
        let blocks = table.len().div_ceil(BLOCK);
        for (number, block) in table.chunks_mut(BLOCK).enumerate() {
            progress.tick(number as f64 / blocks as f64)?;
            if let Err(fault) = reader.read(block) {
                return Ok(Err(fault));
            }
        }
        Ok(reader.finish())
    }

    /// Checks a file without keeping it in memory.
    pub fn verify(&self, name: &str) -> io::Result<()> {
        let (mut reader, mut block) = (TableReader::open(&self.path(name), name)?, vec![0; BLOCK]);
        for start in (0..reader.length).step_by(BLOCK) {
            let length = (reader.length - start).min(BLOCK as u64) as usize;
            reader.read(&mut block[..length])?;
        }
        reader.finish()
    }
}

fn is_table_name(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain && (name.starts_with("step-") || name.starts_with("slide-"))
}

fn is_abandoned(entry: &CacheEntry) -> bool {
    let age = || fs::metadata(&entry.path).ok()?.modified().ok()?.elapsed().ok();
    entry.is_partial && age().is_some_and(|age| age > ABANDONED)
}

fn checksum_for(name: &str) -> Xxh3 {
    let mut checksum = Xxh3::new();
    checksum.update(name.as_bytes());
    checksum
}

struct TableReader {
    file: File,
    length: u64,
    checksum: Xxh3,
    expected: u64,
}

impl TableReader {
    fn open(path: &Path, name: &str) -> io::Result<Self> {
        let (mut file, mut header) = (File::open(path)?, [0; HEADER]);
        let number = |header: &[u8], at: std::ops::Range<usize>| {
            header[at].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        if file.read_exact(&mut header).is_err() || !header.starts_with(MAGIC) {
            return Err(io::Error::other("it is not a table file"));
        }
        let (version, length) = (number(&header, 12..16), number(&header, 16..24));
        if version != u64::from(VERSION) {
            return Err(io::Error::other(format!("its format is version {version}, not {VERSION}")));
        }
        if file.metadata()?.len().checked_sub(HEADER as u64) != Some(length) {
            return Err(io::Error::other("it has the wrong length"));
        }
        Ok(Self { file, length, checksum: checksum_for(name), expected: number(&header, 24..32) })
    }

    fn read(&mut self, block: &mut [u8]) -> io::Result<()> {
        self.file.read_exact(block)?;
        self.checksum.update(block);
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        if self.checksum.digest() == self.expected {
            Ok(())
        } else {
            Err(io::Error::other("its checksum is wrong"))
        }
    }
}
