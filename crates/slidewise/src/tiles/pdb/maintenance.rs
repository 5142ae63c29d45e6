//! What users may ask of the cache: to fill it, look at it and empty it.

use std::{fs, io};

use itertools::Itertools;

use super::{
    TableShape, Tables,
    estimate::{CostEstimate, HEADROOM},
    folder::{Folder, TableFile},
    key::TableKey,
    plan::TablePlan,
    progress::FetchJob,
    series::Series,
};
use crate::{
    error::{Error, ErrorKind, Input},
    search::{Budget, Stop},
};

fn failure(verb: &str, folder: &Folder, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {verb} the cache in {}: {error}", folder.0.display()))
        .about(Input::Cache)
}

/// While it is built.
fn peak_bytes(key: &TableKey) -> u64 {
    key.bytes() + key.scratch_bytes() + key.pattern().map_or(0, |key| key.edges_bytes())
}

impl Tables {
    fn folder(&self) -> Result<&Folder, Error> {
        let missing = || Error::unsupported("there is no cache folder").about(Input::Cache);
        self.store.folder.as_ref().ok_or_else(missing)
    }

    /// The plans worth storing of a series, of those that a search could hold beside these tables: the strongest,
    /// and for short searches the lesser automata too.
    fn worth_storing(&self, series: Series, beside: &[TableKey]) -> Vec<TablePlan> {
        let (available, mut plans) = (self.store.memory.available() as u64, series.plans());
        plans.retain(|plan| {
            let keys = beside.iter().chain(&plan.keys).copied().unique().collect_vec();
            // Each table is let go once it is stored, so there need not be room for all and for building too.
            CostEstimate::new(&keys, &self.store).bytes + HEADROOM <= available
                && plan.keys.iter().all(|key| peak_bytes(key) <= available)
        });
        if let Series::Automaton(_) = series { plans } else { Vec::from_iter(plans.pop()) }
    }

    /// Stores the strongest tables that a search could use within the memory limit, however large they are:
    /// those of the goal, and those that lead back to each place of the start's blank.
    pub fn build(&self, shape: TableShape, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>, Error> {
        let folder = self.folder()?;
        let Some(plan) = self.worth_storing(Series::ToGoal(shape), &[]).pop() else {
            return Ok(Err(Stop::Memory));
        };
        let others = Series::all(shape).skip(1).flat_map(|series| self.worth_storing(series, &plan.keys));
        let others = others.flat_map(|plan| plan.keys);
        let keys = plan.keys.iter().copied().chain(others).unique().filter(TableKey::is_worth_storing);
        let CostEstimate { costs: keys, bytes_to_store, .. } =
            CostEstimate::new(&keys.collect_vec(), &self.store);
        let peak = keys.iter().map(|(_, key)| peak_bytes(key)).max().unwrap_or(1);
        let threads = (self.store.memory.available() as u64 / peak).min(budget.threads as u64) as usize;
        let unwritable = |error| failure("write to", folder, &error);
        if !keys.is_empty() {
            folder.check_writable().map_err(unwritable)?;
        }
        let task = format!("Building {}", plan.name());
        if bytes_to_store > 0 {
            budget.note(format!("{task}, and writing about {} MB.", bytes_to_store.div_ceil(1 << 20)));
        }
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
