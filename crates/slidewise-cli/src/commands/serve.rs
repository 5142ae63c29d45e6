//! `slidewise serve`

use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
    num::NonZeroU16,
    time::Duration,
};

use serde_json::json;

use crate::{
    args::{EngineArgs, parse_bytes, parse_seconds},
    failure::{Exit, Failure},
    output,
    server::{self, Api, Hosts},
    terminal::note,
};

/// Run the browser app and its JSON API on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise serve --open
  slidewise serve --port 9000 --time-limit 300 --memory 8G")]
pub struct Args {
    /// Open the app in the default browser
    #[arg(long)]
    open: bool,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8015)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can use the server
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_address)]
    host: IpAddr,
    /// A further name that the server may be called by; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Searches that may run at once
    #[arg(long, value_name = "N", default_value = "4")]
    searches: NonZeroU16,
    /// The longest that a task may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: f64,
    /// The most memory that one search may hold [default: an equal part of --memory]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    search_memory: Option<usize>,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let wanted = SocketAddr::new(self.host, self.port);
        let failed = |error| Failure::io(format!("cannot serve at {wanted}: {error}; see --port and --host"));
        let listener = TcpListener::bind(wanted).map_err(failed)?;
        let url = format!("http://{}/", reachable(listener.local_addr().map_err(failed)?));
        if json {
            output::print_json(&json!({ "url": url }))?;
        } else {
            output::print(|out| writeln!(out, "Slidewise is at {url} until you press Ctrl-C."))?;
        }
        if !self.host.is_loopback() {
            note("the server has no log-in: anyone who can reach this address can run searches on it");
        }
        if self.open && open::that_detached(&url).is_err() {
            note("no browser could be started: open the address yourself");
        }
        let (engine, searches) = (self.resources.engine(), usize::from(self.searches.get()));
        let memory = self.search_memory.unwrap_or(engine.free_memory() / searches);
        let time = Duration::try_from_secs_f64(self.time_limit).unwrap_or(Duration::MAX);
        let api = Api::new(engine, searches, time, memory);
        server::run(listener, Hosts::new(self.host, self.allow_host), api).map_err(failed)?;
        Ok(Exit::Done)
    }
}

fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "write an IP address of this machine, such as 127.0.0.1"),
    }
}

/// A browser cannot go to the address that means all addresses.
fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}
