//! Giving the memory of an outgrown table back to the system, while its addresses stay valid.

use core::ops::Range;

#[cfg(flyweight_loom)]
pub use self::system::IS_MODELLED as PAGES_ARE_GIVEN_BACK;
pub(super) use self::system::{give_back, whole_pages};
use crate::sync::atomic::AtomicU32;

/// Words of a table, by their positions in it.
pub(super) type Words = Range<usize>;

#[cfg(all(
    feature = "std",
    any(target_os = "linux", target_os = "android"),
    not(any(miri, flyweight_loom))
))]
mod system {
    use super::{AtomicU32, Words};

    const WORD: usize = size_of::<AtomicU32>();

    /// A smaller table is not worth a system call.
    const SMALLEST: usize = 128 << 10;

    /// The words of `table` that can be given back, which never include its first.
    pub(in crate::raw) fn whole_pages(table: &[AtomicU32]) -> Words {
        if size_of_val(table) < SMALLEST {
            return 0..0;
        }
        // SAFETY: it takes no pointer, and changes nothing.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) };
        let Ok(page @ 1..) = usize::try_from(page) else {
            return 0..0;
        };
        pages_within(table.as_ptr().addr(), size_of_val(table), page)
    }

    /// The same for a table of `size` bytes at `address`, where a page has `page` bytes.
    fn pages_within(address: usize, size: usize, page: usize) -> Words {
        // An allocator that uses Arm's memory tagging puts a tag in the top byte. The system clears
        // the tags of pages that it takes, so a reader with this address would then fault.
        if address as u64 >> 56 != 0 {
            return 0..0;
        }
        // In a mapping of huge pages, some kernels round the length up, beyond the table. They
        // refuse a start that is not a huge page's, which that of an odd page never is.
        let start = (address + WORD).next_multiple_of(page) | page;
        let end = (address + size) / page * page;
        (start - address) / WORD..end.saturating_sub(address) / WORD
    }

    /// Says whether the system took them. It refuses pages that are locked in memory.
    ///
    /// # Safety
    ///
    /// They are whole pages, and nothing is harmed if they change.
    pub(in crate::raw) unsafe fn give_back(words: &[AtomicU32]) -> bool {
        let start = words.as_ptr().cast_mut().cast();
        // SAFETY: the pages stay mapped, and hold nothing but these words. To a reader the call is
        // at most a store to each, and they are atomic: of 0, or in a file's private mapping, of
        // what the file has there.
        unsafe { libc::madvise(start, size_of_val(words), libc::MADV_DONTNEED) == 0 }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        const SIZE: usize = (1 << 20) + 2 * WORD;

        #[test]
        fn pages_begin_at_an_odd_one_and_lie_between_the_mask_and_the_end() {
            for page in [4 << 10, 16 << 10, 64 << 10] {
                for address in (64 * page..66 * page).step_by(WORD) {
                    let words = pages_within(address, SIZE, page);
                    assert!(words.start > 0 && words.end * WORD <= SIZE);
                    assert_eq!((address + words.start * WORD) % (2 * page), page);
                    assert_eq!((address + words.end * WORD) % page, 0);
                    assert!(words.len() * WORD > SIZE - 3 * page);
                }
            }
        }

        #[test]
        #[cfg(target_pointer_width = "64")]
        fn a_table_with_a_memory_tag_keeps_its_pages() {
            for tag in 0..16 {
                let words = pages_within(tag << 56 | 0xffff_8000_0010, SIZE, 4096);
                assert_eq!(words.is_empty(), tag != 0);
            }
        }
    }
}

/// In a model every slot is a page.
#[cfg(flyweight_loom)]
mod system {
    use super::{AtomicU32, Words};
    use crate::sync::atomic::Ordering::{Relaxed, Release};
    use crate::sync::atomic::fence;

    std::thread_local! {
        /// It multiplies the interleavings, so a model asks for it. All its threads share one real thread.
        pub static IS_MODELLED: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
    }

    pub(in crate::raw) fn whole_pages(table: &[AtomicU32]) -> Words {
        match IS_MODELLED.get() {
            true => 1..table.len().saturating_sub(1),
            false => 0..0,
        }
    }

    pub(in crate::raw) unsafe fn give_back(words: &[AtomicU32]) -> bool {
        // The kernel orders the caller's earlier stores before it takes the pages from other cores.
        fence(Release);
        words.iter().for_each(|word| word.store(0, Relaxed));
        true
    }
}

/// Other systems have no call that is known to do this, so the table stays.
#[cfg(not(any(
    flyweight_loom,
    all(
        feature = "std",
        any(target_os = "linux", target_os = "android"),
        not(miri)
    )
)))]
mod system {
    use super::{AtomicU32, Words};

    pub(in crate::raw) fn whole_pages(_: &[AtomicU32]) -> Words {
        0..0
    }

    pub(in crate::raw) unsafe fn give_back(_: &[AtomicU32]) -> bool {
        false
    }
}
