//! What users may ask of the cache: to fill it, look at it and empty it.

use std::{fs, io};

use super::{
    TableShape, Tables,
    folder::{Folder, TableFile},
    heuristic::{CostEstimate, HEADROOM},
    plan::TablePlan,
    progress::FetchJob,
    store::TableKey,
};
use crate::{
    error::{Error, ErrorKind, Input},
    search::{Budget, Stop},
};

fn failure(verb: &str, folder: &Folder, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} the cache in {}: {error}", folder.0.display()))
        .about(Input::Cache)
}

impl Tables {
    fn folder(&self) -> Result<&Folder, Error> {
        let missing = || Error::unsupported("there is no cache folder").about(Input::Cache);
        self.store.folder.as_ref().ok_or_else(missing)
    }

    /// Stores the strongest tables that a search could use within the memory limit, however large they are.
    pub fn build(&self, shape: TableShape, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>, Error> {
        let (folder, policy) = (self.folder()?, self.policy(shape));
        let available = self.store.memory.available();
        // Each table is let go once it is stored, so there need not be room for all and for building too.
        let while_built = |key: &TableKey| key.bytes() + key.shared_bytes() + key.scratch_bytes();
        let peak_bytes = |plan: &TablePlan| plan.keys.iter().map(while_built).max().unwrap_or(1);
        let mut estimates =
            policy.plans().iter().map(|plan| (plan, CostEstimate::new(shape, plan, &self.store)));
        let fits = |(plan, estimate): &(&TablePlan, CostEstimate)| {
            (estimate.bytes + HEADROOM).max(peak_bytes(plan)) <= available as u64
        };
        let Some((plan, estimate)) = estimates.rfind(fits) else { return Ok(Err(Stop::Memory)) };
        let threads = (available as u64 / peak_bytes(plan)).min(budget.threads as u64) as usize;
        let keys: Vec<_> = estimate.costs.iter().copied().filter(|(_, key)| key.is_worth_storing()).collect();
        let unwritable = |error| failure("write to", folder, &error);
        if !keys.is_empty() {
            folder.check_writable().map_err(unwritable)?;
        }
        let task = format!("Building {} for {}", plan.name(), shape.size);
        let cost = keys.iter().map(|&(cost, _)| cost).sum();
        let job = FetchJob { task, budget, memory: &self.store.memory, cost, done: 0.into() };
        let stored = job.run(keys, threads, |key, progress| {
            let (name, started, mut seconds) = (key.to_string(), budget.elapsed(), None);
            if folder.verify(&name).is_err() {
                if let Err(error) = folder.save(&name, &self.store.build(key, progress)?) {
                    return Ok(Err(error));
                }
                seconds = Some((budget.elapsed() - started).as_secs_f64());
            }
            progress.tick(1.0)?;
            let path = folder.path(&name);
            Ok(fs::metadata(&path).map(|file| TableFile {
                name,
                path,
                bytes: file.len(),
                fault: None,
                seconds,
            }))
        });
        let mut files: Vec<_> = match stored {
            Ok(files) => files.into_iter().collect::<io::Result<_>>().map_err(unwritable)?,
            Err(stop) => return Ok(Err(stop)),
        };
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Ok(files))
    }

    pub fn list(&self) -> Result<Vec<TableFile>, Error> {
        let folder = self.folder()?;
        folder.entries().map_err(|error| failure("read", folder, &error))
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
        let mut errors = files.iter().filter_map(|file| fs::remove_file(&file.path).err());
        match errors.find(|error| error.kind() != io::ErrorKind::NotFound) {
            Some(error) => Err(failure("clear", folder, &error)),
            None => Ok(files),
        }
    }
}
