//! How many cores and how much memory this process can have.

/// More threads than this only use up address space.
pub(super) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 1024 };

/// Taken for the machine's memory where it does not tell.
const ASSUMED_MEMORY: u64 = 2 << 30;

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What was asked for, kept to what the system would not end the process over; or else half of that.
pub(super) fn memory_limit(asked: Option<usize>) -> usize {
    let addressable = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX).min(isize::MAX as usize);
    match (asked, total_memory()) {
        (Some(asked), Some(total)) => asked.min(addressable(total / 8 * 7)),
        (Some(asked), None) => asked,
        (None, total) => addressable(total.unwrap_or(ASSUMED_MEMORY) / 2),
    }
}

#[cfg(target_os = "linux")]
fn total_memory() -> Option<u64> {
    linux::total_memory(|path| std::fs::read_to_string(path).ok())
}

#[cfg(any(target_os = "macos", target_os = "windows"))]
fn total_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "windows")))]
fn total_memory() -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};

    /// The least of the machine's memory, the container's, and the caps that `ulimit` sets.
    pub fn total_memory(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
        let text = |path: &str| read(Path::new(path)).unwrap_or_default();
        let machine = number_after(&text("/proc/meminfo"), "MemTotal:").map(|kib| kib.saturating_mul(1024));
        let limits = text("/proc/self/limits");
        let caps = ["Max address space", "Max data size"].map(|name| number_after(&limits, name));
        let groups = text("/proc/self/cgroup");
        let container = groups.lines().flat_map(limit_files).map(|file| number_after(&read(&file)?, ""));
        container.chain(caps).chain([machine]).flatten().min()
    }

    /// The files that may limit the memory of this control group and of those above it.
    fn limit_files(membership: &str) -> Vec<PathBuf> {
        let (root, group, file) = match membership.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, "memory.max"),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"),
            _ => return Vec::new(),
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.map(|group| Path::new(root).join(group).join(file)).collect()
    }

    fn number_after(text: &str, name: &str) -> Option<u64> {
        text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
    }

    #[test]
    fn the_tightest_limit_counts() {
        let mut files = vec![
            ("/proc/meminfo", "MemTotal:  8000 kB\nMemFree: 10 kB\n"),
            ("/proc/self/cgroup", "4:memory:/jobs/one\n0::/pods/two\n"),
            ("/sys/fs/cgroup/pods/two/memory.max", "max\n"),
        ];
        let tighter = [
            ("/sys/fs/cgroup/memory.high", "1\n", 8_192_000),
            ("/sys/fs/cgroup/pods/memory.max", "7000\n", 7000),
            ("/sys/fs/cgroup/memory/jobs/one/memory.limit_in_bytes", "6000\n", 6000),
            ("/proc/self/limits", "Max data size  unlimited\nMax address space  5000  9000  bytes\n", 5000),
        ];
        for (path, text, expected) in tighter {
            files.push((path, text));
            let read = |path: &Path| Some(files.iter().find(|file| Path::new(file.0) == path)?.1.to_owned());
            assert_eq!(total_memory(read), Some(expected));
        }
    }
}
