//! The resources that a command may use.

use std::num::NonZeroUsize;

use slidewise::{Config, Engine};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Resources")]
pub struct EngineArgs {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Memory for tables and searches, such as 512M or 2G [default: half of the machine's or the container's]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    memory: Option<usize>,
}

impl EngineArgs {
    /// An engine on the user's cache of tables.
    pub fn engine(&self) -> Engine {
        let mut config = Config::default();
        config.cache = Config::user_cache();
        config.memory = self.memory;
        config.threads = self.threads.map(usize::from);
        Engine::new(config)
    }
}

/// Reads `300M`, `1.5G`, `2GiB` and the like. Each unit is 1024 of the one before.
pub fn parse_bytes(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    let bytes = bytes.ok_or("write a number above 0 and a unit, such as 512M or 2G")?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

#[test]
fn sizes_are_read_in_binary_units() {
    assert_eq!(parse_bytes("300M"), Ok(300 << 20));
    assert_eq!(parse_bytes("1.5 GiB"), Ok(3 << 29));
    assert_eq!(parse_bytes("64kb"), Ok(64 << 10));
    assert_eq!(parse_bytes("4096"), Ok(4096));
    for bad in ["", "G", "0", "-1G", "2X", "nan", "1GG"] {
        assert!(parse_bytes(bad).is_err(), "{bad}");
    }
}
