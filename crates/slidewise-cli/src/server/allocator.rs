//! glibc keeps what a thread frees for that thread's arena. Tasks take turns on many threads, so the server would hold
//! twice its limit. Other allocators need no such care.
#![allow(unsafe_code)]

/// Makes each large block a mapping of its own. Unless the threshold is set, glibc raises it as such blocks are freed.
pub fn map_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointers, and is called before the server starts its threads.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}

/// Hands the free pages of all arenas back to the system.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointers, and is thread-safe.
    unsafe {
        libc::malloc_trim(0);
    }
}
