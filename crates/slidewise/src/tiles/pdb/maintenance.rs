//! What users may ask of the cache: to fill it, look at it and empty it.

use std::{fs, io, path::PathBuf, sync::atomic::AtomicU64};

use serde::Serialize;

use super::{
    TableShape, Tables,
    folder::{CacheEntry, Folder},
    heuristic::{CostEstimate, HEADROOM},
    plan::TablePlan,
    progress::{FetchJob, TableProgress},
    store::TableKey,
};
use crate::{
    error::{Error, ErrorKind, Input},
    search::{Budget, Stop},
};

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

impl From<CacheEntry> for TableFile {
    fn from(CacheEntry { name, path, bytes, is_partial }: CacheEntry) -> Self {
        let fault = is_partial.then(|| "it is being written, or its writer was killed".to_owned());
        Self { name, path, bytes, fault, seconds: None }
    }
}

fn failure(verb: &str, folder: &Folder, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} the cache in {}: {error}", folder.0.display()))
        .about(Input::Cache)
}

impl Tables {
    fn folder(&self) -> Result<&Folder, Error> {
        self.store
            .folder
            .as_ref()
            .ok_or_else(|| Error::unsupported("there is no cache folder").about(Input::Cache))
    }

    /// Stores the strongest tables that a search could use within the memory limit, however large they are.
    pub fn build(&self, shape: TableShape, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>, Error> {
        let (folder, policy) = (self.folder()?, self.policy(shape));
        let available = self.store.memory.available();
        // Each table is let go once it is stored, so there need not be room for all and for building too.
        let peak_bytes = |plan: &TablePlan| {
            plan.keys
                .iter()
                .map(|key| key.bytes() + key.shared_bytes() + key.scratch_bytes())
                .max()
                .unwrap_or(1)
        };
        let mut estimates =
            policy.plans().iter().map(|plan| (plan, CostEstimate::new(shape, plan, &self.store)));
        let fits = |(plan, estimate): &(&TablePlan, CostEstimate)| {
            (estimate.bytes + HEADROOM).max(peak_bytes(plan)) <= available as u64
        };
        let Some((plan, estimate)) = estimates.rfind(fits) else { return Ok(Err(Stop::Memory)) };
        let threads = (available as u64 / peak_bytes(plan)).min(budget.threads as u64) as usize;
        let keys: Vec<_> = estimate.costs.iter().copied().filter(|(_, key)| key.is_worth_storing()).collect();
        if !keys.is_empty() {
            folder.check_writable().map_err(|error| failure("write to", folder, &error))?;
        }
        let (task, cost) = (
            format!("Building {} for {}", plan.name(), shape.size),
            keys.iter().map(|&(cost, _)| cost).sum(),
        );
        let job = FetchJob { task, budget, memory: &self.store.memory, cost, done: AtomicU64::new(0) };
        let stored = job.run(keys, threads, |key, progress| self.store_one(folder, key, progress, budget));
        let mut files = match stored {
            Ok(files) => files
                .into_iter()
                .collect::<io::Result<Vec<_>>>()
                .map_err(|error| failure("write to", folder, &error))?,
            Err(stop) => return Ok(Err(stop)),
        };
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Ok(files))
    }

    fn store_one(
        &self,
        folder: &Folder,
        key: &TableKey,
        progress: &TableProgress<'_>,
        budget: &Budget,
    ) -> Result<io::Result<TableFile>, Stop> {
        let (name, started) = (key.to_string(), budget.elapsed());
        let mut seconds = None;
        if folder.verify(&name).is_err() {
            let payload = self.store.build(key, progress)?;
            if let Err(error) = folder.save(&name, &payload) {
                return Ok(Err(error));
            }
            seconds = Some((budget.elapsed() - started).as_secs_f64());
        }
        progress.tick(1.0)?;
        let path = folder.path(&name);
        Ok(fs::metadata(&path).map(|found| TableFile {
            name,
            path,
            bytes: found.len(),
            fault: None,
            seconds,
        }))
    }

    pub fn list(&self) -> Result<Vec<TableFile>, Error> {
        let folder = self.folder()?;
        Ok(folder
            .entries()
            .map_err(|error| failure("read", folder, &error))?
            .into_iter()
            .map(TableFile::from)
            .collect())
    }

    pub fn verify(&self) -> Result<Vec<TableFile>, Error> {
        let (folder, mut files) = (self.folder()?, self.list()?);
        for file in files.iter_mut().filter(|file| file.fault.is_none()) {
            file.fault = folder.verify(&file.name).err().map(|fault| fault.to_string());
        }
        Ok(files)
    }

    pub fn clear(&self) -> Result<Vec<TableFile>, Error> {
        let (folder, files) = (self.folder()?, self.list()?);
        for file in &files {
            match fs::remove_file(&file.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(failure("clear", folder, &error));
                }
                _ => {}
            }
        }
        Ok(files)
    }
}
