//! `slidewise tables`

use std::{
    io::{self, Write},
    path::Path,
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidewise::{Config, Metric, Size, TableFile, printable};

use crate::{
    args::EngineArgs,
    failure::{Exit, Failure},
    output::{self, Screen},
    terminal::{BAD, FAINT, Watcher, counted, duration},
};

/// Manage the cache of tables that speed up tile searches
///
/// Searches build and store the tables that they need, up to 1 GB. The cache is in SLIDEWISE_CACHE, or
/// else in the platform's cache folder.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise tables build 4x4
  slidewise tables list")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the strongest tables for a size that fit in memory
    #[command(after_help = "\
Examples:
  slidewise tables build 4x4 --metric slide
  slidewise tables build 5x5 --goal snail --memory 300M")]
    Build {
        /// ROWSxCOLUMNS
        size: Size,
        /// A goal's name, or the goal itself; goals with the blank in like places share their tables
        #[arg(long, default_value = "standard")]
        goal: String,
        /// What counts as one move
        #[arg(long, default_value = "step", value_parser = PossibleValuesParser::new(["step", "slide"]).try_map(|name| name.parse::<Metric>()))]
        metric: Metric,
        #[command(flatten)]
        resources: EngineArgs,
    },
    /// List the cached tables
    #[command(after_help = "Example:\n  slidewise tables list --json")]
    List,
    /// Check every cached table; exits 1 if one is damaged
    #[command(after_help = "Example:\n  slidewise tables verify")]
    Verify,
    /// Remove the cached tables, and no other file
    #[command(after_help = "Example:\n  slidewise tables clear")]
    Clear,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    folder: &'a Path,
    tables: &'a [TableFile],
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let engine = || EngineArgs::default().engine();
        let tables = match &self.action {
            Action::Build { size, goal, metric, resources } => {
                let watcher = Watcher::new();
                resources.engine().with_control(watcher.control()).build_tables(*size, goal, *metric)
            }
            Action::List => engine().list_tables(),
            Action::Verify => engine().verify_tables(),
            Action::Clear => engine().clear_tables(),
        }?;
        let report = Report { folder: &Config::user_cache().unwrap_or_default(), tables: &tables };
        if json {
            output::print_json(&report)
        } else {
            output::print(|out| self.action.write(out, &report))
        }?;
        let is_damaged =
            matches!(self.action, Action::Verify) && tables.iter().any(|table| table.fault.is_some());
        Ok(if is_damaged { Exit::No } else { Exit::Done })
    }
}

impl Action {
    fn write(&self, out: &mut Screen, Report { folder, tables }: &Report<'_>) -> io::Result<()> {
        let width = tables.iter().map(|table| table.name.len()).max().unwrap_or(0);
        for table in *tables {
            write!(out, "{:width$} {:>10}", table.name, megabytes(table.bytes))?;
            match (&table.fault, table.seconds) {
                (Some(fault), _) => writeln!(out, "  {BAD}unusable:{BAD:#} {}", printable(fault)),
                (_, Some(seconds)) => writeln!(out, "  {FAINT}built in {}{FAINT:#}", duration(seconds)),
                _ => writeln!(out),
            }?;
        }
        let (count, size) =
            (counted(tables.len(), "table"), megabytes(tables.iter().map(|table| table.bytes).sum()));
        let folder = printable(&folder.to_string_lossy()).into_owned();
        match (self, tables.iter().filter(|table| table.fault.is_some()).count()) {
            (Self::Build { .. }, _) if tables.is_empty() => {
                writeln!(out, "Nothing to store: these tables take only moments to build.")
            }
            _ if tables.is_empty() => writeln!(out, "No tables in {folder}."),
            (Self::Clear, _) => writeln!(out, "Removed {count} ({size}) from {folder}."),
            (Self::Verify, 0) => writeln!(out, "{count} ({size}) in {folder}, all sound."),
            (Self::Verify, faulty) => writeln!(
                out,
                "{faulty} of {count} in {folder} cannot be used. A search that needs one builds it again."
            ),
            _ => writeln!(out, "{count} ({size}) in {folder}."),
        }
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
