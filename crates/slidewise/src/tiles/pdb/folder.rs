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
    io::{self, BufReader, Read, Write},
    path::PathBuf,
    time::Duration,
};

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::TableProgress;

const MAGIC: &[u8; 12] = b"slidewise\r\n\0";
const VERSION: u32 = 1;
const HEADER: usize = 32;
const TABLE_SUFFIX: &str = ".slidewise-table";
const PARTIAL_SUFFIX: &str = ".slidewise-partial";
/// What searches may fill the folder to, unasked.
const ALLOWANCE: u64 = 1_000_000_000;
/// A partial file this old was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(600);
/// Read so much at a time, so that it is still in the cache for the checksum.
const BLOCK: usize = 1 << 18;

pub(crate) struct Folder(pub PathBuf);

/// A file in the cache.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TableFile {
    /// The metric, the board's size and the tiles that the table is for.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
    /// What is wrong with it, where that was checked. A search would build it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// The time that it took to build, if it has just been built.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Folder {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{TABLE_SUFFIX}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_file()
    }

    /// Our own files, by name. Only partial ones have a fault. A folder that does not exist has none.
    pub fn entries(&self) -> io::Result<Vec<TableFile>> {
        let listing = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing?,
        };
        let ours = |file: fs::DirEntry| {
            let file_name = file.file_name().into_string().ok()?;
            let partial = file_name.strip_suffix(PARTIAL_SUFFIX);
            let name = partial.or(file_name.strip_suffix(TABLE_SUFFIX)).filter(|name| is_table_name(name))?;
            let bytes = file.metadata().ok().filter(fs::Metadata::is_file)?.len();
            let fault = partial.map(|_| "it is being written, or its writer was killed".to_owned());
            Some(TableFile { name: name.to_owned(), path: file.path(), bytes, fault, seconds: None })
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
        let (length, checksum) = ((table.len() as u64).to_le_bytes(), checksum.digest().to_le_bytes());
        file.as_file_mut().write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat())?;
        file.as_file_mut().write_all(table)?;
        file.persist(self.path(name))?;
        Ok(())
    }

    /// Fills `table` from its file. The error says what is wrong with the file, unless a limit was reached.
    pub fn load(&self, name: &str, table: &mut [u8], progress: &TableProgress<'_>) -> io::Result<()> {
        self.read(name, |file, length, checksum| {
            ensure(length == table.len() as u64, "it holds another table")?;
            let blocks = table.len().div_ceil(BLOCK);
            table.chunks_mut(BLOCK).enumerate().try_for_each(|(number, block)| {
                ensure(progress.tick(number as f64 / blocks as f64).is_ok(), "loading was stopped")?;
                file.read_exact(block).map(|()| checksum.update(block))
            })
        })
    }

    /// Checks a file without keeping it in memory.
    pub fn verify(&self, name: &str) -> io::Result<()> {
        self.read(name, |file, _, checksum| {
            io::copy(&mut BufReader::with_capacity(BLOCK, file), checksum).map(drop)
        })
    }

    /// Checks the header, lets `consume` feed the table of this length to the checksum, and checks that.
    fn read(
        &self,
        name: &str,
        consume: impl FnOnce(&mut File, u64, &mut Xxh3) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut file, mut header) = (File::open(self.path(name))?, [0; HEADER]);
        ensure(file.read_exact(&mut header).is_ok() && header.starts_with(MAGIC), "it is not a table file")?;
        let [version, length, expected] = [12..16, 16..24, 24..32]
            .map(|field| header[field].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)));
        ensure(version == u64::from(VERSION), &format!("its format is version {version}, not {VERSION}"))?;
        ensure(file.metadata()?.len().checked_sub(HEADER as u64) == Some(length), "it has the wrong length")?;
        let mut checksum = checksum_for(name);
        consume(&mut file, length, &mut checksum)?;
        ensure(checksum.digest() == expected, "its checksum is wrong")
    }
}

fn is_table_name(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain && (name.starts_with("step-") || name.starts_with("slide-"))
}

fn is_abandoned(entry: &TableFile) -> bool {
    let age = || fs::metadata(&entry.path).ok()?.modified().ok()?.elapsed().ok();
    entry.fault.is_some() && age().is_some_and(|age| age > ABANDONED)
}

fn checksum_for(name: &str) -> Xxh3 {
    let mut checksum = Xxh3::new();
    checksum.update(name.as_bytes());
    checksum
}

fn ensure(holds: bool, fault: &str) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::Error::other(fault)) }
}
