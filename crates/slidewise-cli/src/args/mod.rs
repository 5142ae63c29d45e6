//! Arguments that several commands share.

mod engine;
mod puzzle;
mod tasks;

use std::{error::Error, str::FromStr};

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use engine::{EngineArgs, parse_bytes};
pub use puzzle::{PuzzleArgs, Reading, Settings, parse_seconds};
use strum::VariantNames;
pub use tasks::{AllSolutions, Stages, Writing};

/// Parses one of the library's named settings, so that help and completions list its values.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
