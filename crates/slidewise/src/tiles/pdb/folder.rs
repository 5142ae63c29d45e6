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
    sync::Mutex,
    time::{Duration, SystemTime},
};

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::{Payload, TableProgress};
use crate::search::{Frozen, lock};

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

    /// The bytes that searches may still store.
    pub fn room(&self) -> u64 {
        let (abandoned, kept): (Vec<_>, Vec<_>) =
            self.entries().unwrap_or_default().into_iter().partition(is_abandoned);
        abandoned.iter().for_each(|entry| drop(fs::remove_file(&entry.path)));
        // A file that no search could have stored was asked for, and must not crowd out all others.
        let used: u64 = kept.iter().map(|entry| entry.bytes).filter(|&bytes| bytes <= ALLOWANCE).sum();
        ALLOWANCE.saturating_sub(used + HEADER as u64)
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

    /// Maps a table and checks it whole. The error says what is wrong with the file, unless a limit was reached.
    pub fn map(&self, name: &str, length: Option<u64>, progress: &TableProgress<'_>) -> io::Result<Payload> {
        let path = self.path(name);
        let mut file = File::open(&path)?;
        let (stamp, header) = (Stamp::of(&file.metadata()?), Header::read(&mut file)?);
        ensure(length.is_none_or(|length| length == header.length), "it holds another table")?;
        let (bytes, mut checksum) = (Frozen::map(&file, HEADER, progress.memory)?, checksum_for(name));
        for (number, block) in bytes.chunks(BLOCK).enumerate() {
            ensure(
                progress.tick((number * BLOCK) as f64 / bytes.len() as f64).is_ok(),
                "loading was stopped",
            )?;
            checksum.update(block);
        }
        header.expect(&checksum)?;
        Ok(Payload { bytes, origin: Some(Origin { name: name.into(), path, header, stamp: stamp.into() }) })
    }

    /// Checks a file without keeping it in memory.
    pub fn verify(&self, name: &str) -> io::Result<()> {
        let (mut file, mut checksum) = (File::open(self.path(name))?, checksum_for(name));
        let header = Header::read(&mut file)?;
        io::copy(&mut BufReader::with_capacity(BLOCK, file), &mut checksum)?;
        header.expect(&checksum)
    }
}

struct Header {
    length: u64,
    checksum: u64,
}

impl Header {
    fn read(file: &mut File) -> io::Result<Self> {
        let mut header = [0; HEADER];
        ensure(file.read_exact(&mut header).is_ok() && header.starts_with(MAGIC), "it is not a table file")?;
        let [version, length, checksum] = [12..16, 16..24, 24..32]
            .map(|field| header[field].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)));
        ensure(version == u64::from(VERSION), &format!("its format is version {version}, not {VERSION}"))?;
        ensure(file.metadata()?.len().checked_sub(HEADER as u64) == Some(length), "it has the wrong length")?;
        Ok(Self { length, checksum })
    }

    fn expect(&self, checksum: &Xxh3) -> io::Result<()> {
        ensure(checksum.digest() == self.checksum, "its checksum is wrong")
    }
}

/// What changes when a file is written to.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &fs::Metadata) -> Self {
        Self { length: file.len(), modified: file.modified().ok() }
    }
}

/// The file that a table is mapped from, as it was when the table was last checked.
pub(super) struct Origin {
    name: String,
    path: PathBuf,
    header: Header,
    stamp: Mutex<Stamp>,
}

impl Origin {
    /// A file that has been removed or replaced lives on in its mapping, so a new stamp only calls for a check.
    pub fn still_holds(&self, table: &[u8]) -> bool {
        let Ok(now) = fs::metadata(&self.path).map(|file| Stamp::of(&file)) else { return true };
        let mut stamp = lock(&self.stamp);
        let is_sound = || {
            let mut checksum = checksum_for(&self.name);
            checksum.update(table);
            self.header.expect(&checksum).is_ok()
        };
        // Reading past the end of a shortened file would kill the process.
        if now != *stamp && (now.length != stamp.length || !is_sound()) {
            return false;
        }
        *stamp = now;
        true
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

#[test]
fn searches_have_an_allowance_which_a_larger_table_does_not_use_up() {
    let place = tempfile::tempdir().unwrap();
    let folder = Folder(place.path().into());
    // Sparse files, which take no room.
    for (name, bytes) in [("step-large", 2 * ALLOWANCE), ("step-small", ALLOWANCE / 4)] {
        File::create(folder.path(name)).unwrap().set_len(bytes).unwrap();
    }
    assert_eq!(folder.room(), ALLOWANCE / 4 * 3 - HEADER as u64);
}
