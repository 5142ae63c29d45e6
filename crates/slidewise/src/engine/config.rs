//! What an engine is given by its caller.

use std::{path::PathBuf, time::Duration};

use crate::search::system_clock;

/// The resources of an [`Engine`](crate::Engine).
///
/// ```
/// let mut config = slidewise::Config::default();
/// config.threads = Some(1);
/// config.memory = Some(256 << 20);
/// assert_eq!(slidewise::Engine::new(config).threads(), 1);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder that keeps tables between runs. By default there is none, and no file is touched.
    pub cache: Option<PathBuf>,
    /// The bytes for tables and searches together. By default, half of what this process can have.
    pub memory: Option<usize>,
    /// The threads for one search. By default, one for each core.
    pub threads: Option<usize>,
    /// The time since any fixed moment. In WebAssembly, which has no clock of its own, it must be set.
    pub clock: fn() -> Duration,
}

impl Config {
    /// The cache of the `slidewise` program: `SLIDEWISE_CACHE`, or else a folder in the platform's cache.
    #[cfg(feature = "cache")]
    pub fn user_cache() -> Option<PathBuf> {
        use etcetera::BaseStrategy;

        let named = std::env::var_os("SLIDEWISE_CACHE").filter(|folder| !folder.is_empty());
        let platform = || etcetera::base_strategy::choose_native_strategy().ok();
        named.map(PathBuf::from).or_else(|| Some(platform()?.cache_dir().join("slidewise")))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self { cache: None, memory: None, threads: None, clock: system_clock }
    }
}
