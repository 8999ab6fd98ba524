//! Tables that are caught half built. This is here, and not with the other tests, because no public
//! method tells that state.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;

use super::*;
use crate::raw::limits::MAX_LEN;
use crate::raw::{Built, Newcomer, RecordPages, Sizes, Store};
use crate::sync::atomic::Ordering::Relaxed;
use crate::{Id, Pool, Pools, StrPool};

#[derive(Pools)]
#[has_ids(crate = crate)]
struct One<P>(#[pool] P);

/// The first table to be replaced in steps has so many slots, and is outgrown at this length.
const SLOTS: u32 = 1 << 18;
const FULL: u32 = SLOTS / 16 * 11;

/// Lengths at which its successor is being zeroed, and being filled.
const MIDWAY: [u32; 2] = [FULL + 1, FULL + 2000];

/// By now the successor has taken over.
const GROWN: u32 = FULL + FULL / 20;

/// In turn, one that is hashed again and one whose hash is kept.
fn text(number: u32) -> String {
    format!("{number:0$}", 10 + number as usize % 2 * 30)
}

/// Writes each test for a table whose hashes are kept, and for one that hashes its text again.
macro_rules! for_each_table {
    ($($name:ident: $table:ty, $value:expr;)*) => {$(
        mod $name {
            use super::*;

            fn half_built(len: u32) -> $table {
                let table: $table = (0..len).map($value).collect();
                assert!(table.raw.is_half_built());
                table
            }

            /// Also lets the table grow on.
            fn assert_holds(table: &$table, len: u32) {
                assert_eq!(table.len(), len as usize);
                for number in 0..GROWN {
                    assert_eq!(table.intern(&$value(number)).to_id().get(), number + 1);
                }
                assert!(!table.raw.is_half_built());
                let find = |number| table.id_of(&$value(number)).map(Id::get);
                assert!((0..GROWN).all(|number| find(number) == Some(number + 1)));
            }

            #[test]
            fn is_cloned_and_shrunk() {
                for len in MIDWAY {
                    let mut table = half_built(len);
                    let copy = table.clone();
                    // Or a pool that is cloned often enough would fill its old table to the brim.
                    assert!(!copy.raw.is_half_built());
                    assert_holds(&copy, len);

                    let before = table.memory_usage();
                    table.shrink_to_fit();
                    // A later step would install it over a table of its own size.
                    assert!(table.raw.successor.get_mut().is_none());
                    assert!(table.memory_usage() < before && !table.raw.is_half_built());
                    assert_holds(&table, len);
                }
            }

            #[test]
            fn is_measured_and_cleared() {
                drop(<$table>::new());
                for len in MIDWAY {
                    let mut table = None;
                    let made = allocation_counter::measure(|| table = Some(half_built(len)));
                    let mut table = table.unwrap();
                    let given_back = table.raw.given_back();
                    assert_eq!((table.memory_usage() + given_back) as i64, made.bytes_current);

                    let freed = allocation_counter::measure(|| table.clear());
                    assert_eq!(freed.bytes_current, -made.bytes_current);
                    assert_eq!(table.memory_usage(), 0);
                    assert_holds(&table, 0);
                }
            }

            #[test]
            fn is_merged_and_swept() {
                let mut ours = half_built(MIDWAY[0]);
                let mut theirs = half_built(MIDWAY[1]);
                One(&mut ours).merge(&mut One(&mut theirs), &mut ()).unwrap();
                assert!(ours.raw.is_half_built() && theirs.is_empty());
                assert_holds(&ours, MIDWAY[1]);

                let mut swept = half_built(MIDWAY[1]);
                let mut roots: Vec<_> = swept.ids().take(MIDWAY[0] as usize).collect();
                One(&mut swept).sweep(&mut roots).unwrap();
                assert_holds(&swept, MIDWAY[0]);
            }
        }
    )*};
}

for_each_table! {
    records: Pool<u32>, core::convert::identity::<u32>;
    strings: StrPool, text;
}

#[test]
fn no_insert_does_more_than_a_step_and_the_old_table_stays_under_71_percent() {
    let numbers: Pool<u32> = (0..FULL).collect();
    let progress = || {
        let successor = numbers.raw.successor.lock();
        successor
            .as_ref()
            .map(|table| (table.zeroed(), table.len()))
    };
    let mut before = (0, 0);
    for number in FULL.. {
        numbers.intern(&number);
        let Some(after) = progress() else { break };
        assert!(after.0 - before.0 <= 1 << 16 && after.1 - before.1 <= 1 << 12);
        before = after;
    }
    // The last step is as small as the others.
    assert!(numbers.len() - 1 - before.1 <= 1 << 12);
    assert_eq!(100 * numbers.len() / SLOTS as usize, 70);
}

#[test]
#[cfg(feature = "std")]
fn writers_go_on_beside_a_stalled_step_until_the_table_is_thirteen_sixteenths_full() {
    const BRIM: usize = SLOTS as usize / 16 * 13;
    let numbers: Pool<u32> = (0..FULL).collect();
    std::thread::scope(|scope| {
        let stalled = numbers.raw.successor.lock();
        let writer = scope.spawn(|| numbers.intern_batch(&Vec::from_iter(0..2 * FULL)));
        while !numbers.raw.successor.is_claimed() && !writer.is_finished() {
            std::thread::yield_now();
        }
        assert!((BRIM..BRIM + INSERTS_PER_STEP).contains(&numbers.len()));
        drop(stalled);
        let ids = writer.join().unwrap();
        assert!(ids.into_iter().map(Id::get).eq(1..=2 * FULL));
    });
    assert!((0..2 * FULL).all(|number| numbers.id_of(&number) == Id::new(number + 1)));
}

#[test]
fn a_writer_that_waited_for_the_last_step_begins_no_further_table() {
    let numbers: Pool<u32> = (0..GROWN).collect();
    let before = numbers.memory_usage();
    let mut successor = numbers.raw.successor.lock();
    numbers.raw.step(&mut successor);
    assert!(successor.is_none());
    assert_eq!(numbers.memory_usage(), before);
}

#[test]
fn a_large_directory_is_copied_piece_by_piece() {
    const PIECE: usize = 1 << 13;
    // A page each, and one more than a directory of four pieces has room for.
    let pages = Pool::<[usize; 128]>::new();
    let mut copied = Vec::new();
    for number in 0..=4 * PIECE {
        pages.intern(&[number; 128]);
        copied.push(
            pages
                .raw
                .owned
                .lock()
                .pages
                .chunks()
                .directory
                .pages_copied(),
        );
    }
    copied.drain(..3 * PIECE);
    copied.dedup();
    let pieces = copied.iter().map(|pages| pages.div_ceil(PIECE));
    assert_eq!(pieces.collect::<Vec<_>>(), [0, 1, 2, 3, 0]);
    assert!(pages.iter().all(|page| page[127] == page.to_id().index()));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_last_table_has_room_for_every_id_so_none_is_begun_after_it() {
    assert_eq!(Table::slots_for(MAX_LEN), 1 << 32);
}

#[test]
fn sizes_and_limits_are_read_while_a_writer_holds_the_lock() {
    let words: StrPool = ["of twenty-one letters"].into_iter().collect();
    let _writer = words.raw.owned.lock();
    words.set_text_limit(30);
    assert_eq!((words.text_len(), words.text_limit()), (21, 30));
    assert!(words.memory_usage() > 0);
}

/// The system's own word on which pages it has, which emulators do not pass on.
#[test]
#[cfg(all(
    feature = "std",
    target_os = "linux",
    target_arch = "x86_64",
    not(miri)
))]
fn what_is_counted_as_given_back_is_what_the_system_no_longer_has() {
    const PAGE: usize = 4096;
    // The last outgrown table has 4 MiB, and so goes in pieces.
    let numbers: Pool<u32> = (0..750_000).collect();
    let owned = numbers.raw.owned.lock();
    let mut absent = 0;
    for table in owned.tables.outgrown() {
        let start = table.as_ptr().map_addr(|address| address / PAGE * PAGE);
        let len = table.as_ptr_range().end.addr() - start.addr();
        let mut pages = alloc::vec![0_u8; len.div_ceil(PAGE)];
        // SAFETY: it writes one byte for each page of the range.
        let status = unsafe { libc::mincore(start.cast_mut().cast(), len, pages.as_mut_ptr()) };
        assert_eq!(status, 0);
        absent += pages.iter().filter(|&page| page & 1 == 0).count() * PAGE;
    }
    // The insert that outgrew a table may have read it once more, which maps the shared page of zeros.
    let read_again = owned.tables.given_back - absent;
    assert!(read_again <= 2 * PAGE * owned.tables.outgrown().len());
    let outgrown: usize = owned
        .tables
        .outgrown()
        .iter()
        .map(|table| size_of_val(&table[..]))
        .sum();
    assert!(
        outgrown > 7 << 20 && outgrown - absent < 200 << 10,
        "{absent} of {outgrown}"
    );
}

/// A number that notes the bytes of the index and the hashes, as they are when it is written.
struct Noting<'n>((u32, ()), &'n Cell<usize>);

// SAFETY: `write` is that of another newcomer.
unsafe impl Newcomer<RecordPages<u32, ()>> for Noting<'_> {
    fn entry(&self) -> &(u32, ()) {
        &self.0
    }

    fn is(&self, stored: &(u32, ())) -> bool {
        *stored == self.0
    }

    unsafe fn write(
        self,
        pages: &mut RecordPages<u32, ()>,
        store: &Store<RecordPages<u32, ()>>,
        sizes: &Sizes,
    ) -> *const (u32, ()) {
        self.1.set(sizes.index.load(Relaxed));
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { Built(self.0, PartialEq::eq).write(pages, store, sizes) }
    }
}

/// Were that allocation to fail and unwind, the next id would name this entry.
#[test]
fn the_hashes_grow_before_an_entry_is_written() {
    let core = Core::new(0, &());
    let noted = Cell::new(0);
    for number in 0..100 {
        let build = |number| Ok::<_, ()>(Noting((number, ()), &noted));
        let found = core.find_or_add(number, number, |entry, key| entry.0 == *key, build);
        assert_eq!(found.unwrap().0.get(), number + 1);
        assert_eq!(noted.get(), core.sizes.index.load(Relaxed));
    }
    assert_eq!(core.owned.lock().hashes.len(), 100);
}
