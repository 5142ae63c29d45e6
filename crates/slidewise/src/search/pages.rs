//! Large buffers on huge pages, mapped files and prefetching: searches are bound by memory latency.
#![allow(unsafe_code)]

use std::{
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

use bytemuck::Zeroable;

use super::{Memory, Reservation, Stop};

/// A zeroed slice that counts against a memory limit. Running out is an error, never an abort.
pub(crate) struct Pages<T> {
    items: NonNull<[T]>,
    _owner: Owner<T>,
    _reservation: Reservation,
}

#[expect(dead_code, reason = "held only to be dropped")]
enum Owner<T> {
    Heap(Vec<T>),
    #[cfg(not(target_family = "wasm"))]
    Mapping(memmap2::MmapMut),
    #[cfg(feature = "cache")]
    File(memmap2::Mmap),
}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(len: usize, memory: &Memory) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let reservation = memory.reserve(bytes)?;
        let (first, owner) = Self::allocate(len, bytes).ok_or(Stop::Memory)?;
        let items = NonNull::slice_from_raw_parts(first, len);
        Ok(Self { items, _owner: owner, _reservation: reservation })
    }

    #[cfg_attr(target_family = "wasm", expect(unused_variables))]
    fn allocate(len: usize, bytes: usize) -> Option<(NonNull<T>, Owner<T>)> {
        #[cfg(not(target_family = "wasm"))]
        {
            const HUGE_PAGE: usize = 2 << 20;
            if bytes >= HUGE_PAGE / 2 {
                // One page more leaves room to start on a huge page's boundary.
                let length = bytes.checked_next_multiple_of(HUGE_PAGE)?.checked_add(HUGE_PAGE)?;
                let mut mapping = memmap2::MmapMut::map_anon(length).ok()?;
                #[cfg(target_os = "linux")]
                let _ = mapping.advise(memmap2::Advice::HugePage);
                let skip = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
                return Some((NonNull::from(&mut mapping[skip..]).cast(), Owner::Mapping(mapping)));
            }
        }
        let mut heap = bytemuck::try_zeroed_vec::<T>(len).ok()?;
        Some((NonNull::new(heap.as_mut_ptr())?, Owner::Heap(heap)))
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the owner keeps the aligned, initialised items alive and never touches them.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes this the only reference.
        unsafe { self.items.as_mut() }
    }
}

// SAFETY: `Pages` owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: a shared `Pages` gives out only shared references.
unsafe impl<T: Sync> Sync for Pages<T> {}

/// Bytes that are only read from now on.
pub(crate) struct Frozen(Pages<u8>);

impl Frozen {
    /// A file from this offset on, shared with the system's cache of files.
    #[cfg(feature = "cache")]
    pub fn map(file: &std::fs::File, offset: usize, memory: &Memory) -> std::io::Result<Self> {
        use std::io::ErrorKind;
        // SAFETY: Slidewise replaces its files and never writes into them. If another program does, the bytes
        // change under us; they are never more than bytes, and their owner looks out for that.
        let mapping = unsafe { memmap2::Mmap::map(file) }?;
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        let reservation = memory.reserve(mapping.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        let items = NonNull::from(mapping.get(offset..).ok_or(ErrorKind::UnexpectedEof)?);
        Ok(Self(Pages { items, _owner: Owner::File(mapping), _reservation: reservation }))
    }
}

impl From<Pages<u8>> for Frozen {
    fn from(pages: Pages<u8>) -> Self {
        Self(pages)
    }
}

impl Deref for Frozen {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults and changes no state.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
