//! How many cores and how much memory this process can have.

use crate::search::Memory;

/// More threads than this only use up address space.
pub(super) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 1024 };

/// Taken for the machine's memory where it does not tell.
const ASSUMED_MEMORY: u64 = 2 << 30;

/// Any process that can start has this much.
const LEAST_MEMORY: usize = 2 << 20;

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Reading the system's limits takes as long as a small puzzle's search, so that waits until they could matter.
pub(super) fn memory(asked: Option<usize>) -> Memory {
    Memory::lazy(asked.unwrap_or(usize::MAX).min(LEAST_MEMORY), move || memory_limit(asked))
}

/// What was asked for, kept to what the system would not end the process over; or else half of that.
fn memory_limit(asked: Option<usize>) -> usize {
    let addressable = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX).min(isize::MAX as usize);
    match (asked, total_memory()) {
        // An eighth is left for what the limit does not count: the code, the stacks and the allocator's waste.
        (Some(asked), Some(total)) => asked.min(addressable(total / 8 * 7)),
        (Some(asked), None) => asked,
        (None, total) => addressable(total.unwrap_or(ASSUMED_MEMORY) / 2),
    }
}

/// The least of the machine's memory and the limits on this process.
#[cfg(not(target_family = "wasm"))]
fn total_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let totals = [system.total_memory()].into_iter().filter(|&bytes| bytes > 0);
    #[cfg(target_os = "linux")]
    let totals = totals.chain(process_limits(&mut system));
    totals.min()
}

#[cfg(target_family = "wasm")]
fn total_memory() -> Option<u64> {
    None
}

/// Those of the container, of this process's own control group, and of `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn process_limits(system: &mut sysinfo::System) -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};
    use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate};

    let pid = Pid::from_u32(std::process::id());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let groups = [system.cgroup_limits(), system.process(pid).and_then(Process::cgroup_limits)];
    let ulimits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    groups.into_iter().flatten().map(|group| group.total_memory).chain(ulimits.into_iter().flatten())
}

#[test]
fn the_default_is_half_of_the_total_and_a_request_is_held_below_it() {
    let total = total_memory().unwrap() as usize;
    assert_eq!(memory_limit(None), total / 2);
    assert_eq!(memory_limit(Some(1 << 20)), 1 << 20);
    assert_eq!(memory_limit(Some(usize::MAX)), total / 8 * 7);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_the_address_space_is_among_the_limits() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // So high that the other tests do not notice.
    let old = getrlimit(Resource::As);
    let cap = old.current.unwrap_or(1 << 46);
    setrlimit(Resource::As, Rlimit { current: Some(cap), ..old }).unwrap();
    assert!(process_limits(&mut sysinfo::System::new().unwrap()).any(|limit| limit == cap));
}
