//! The peers of each kind of row. These functions are not generic, or callers would compile them.

use divan::Bencher;
use flyweights::FlyStr;
use internity::{LocalLexicon, ThreadedLexicon};
use internment::{ArcIntern, Intern};
use lasso::Spur;
use string_cache::DefaultAtom;
use symbol_table::GlobalSymbol;

use crate::contenders::*;
use crate::counting::{Meter, bytes_left, bytes_while_growing, total_bytes};
use crate::crowd::{hit_cost, hit_wait, insert_cost, insert_wait};
use crate::latency::{pause, single_pause, wait};
use crate::saved::Entries;
use crate::slices::NodeId;
use crate::timing::{
    churn, clone, floor, hit, hit_threads, insert, insert_threads, load, load_threads, resolve,
};
use crate::values::{CompactRecord, Name, Number, Record, Value};
use crate::workload::Keys;

/// The name of the entry that bounds a hit from below, and is no peer.
pub const FLOOR: &str = "floor";

pub type Measure = fn(&Keys, Bencher);
/// A measure of memory, which gives one or more samples in its row's unit.
pub type Fill = fn(&Keys, Meter) -> Vec<f64>;
/// A measure that reads a clock itself, and gives a figure in its row's unit.
pub type Clocked = fn(&Keys) -> f64;

/// A measure that is applied to one contender.
#[derive(Clone)]
pub struct Entry<F> {
    pub contender: &'static str,
    pub is_global: bool,
    pub measure: F,
}

impl<F> Entry<F> {
    /// For a contender that is not process-wide.
    pub fn scoped(contender: &'static str, measure: F) -> Self {
        Self {
            contender,
            is_global: false,
            measure,
        }
    }
}

/// Makes an [`Entry`] from a generic measure and a contender.
#[macro_export]
macro_rules! entry {
    ($measure:ident, $contender:ty) => {
        $crate::lineups::Entry {
            contender: <$contender as $crate::contenders::Contender>::NAME,
            is_global: <$contender as $crate::contenders::Contender>::IS_GLOBAL,
            measure: $measure::<$contender> as _,
        }
    };
}

macro_rules! peers {
    ($measure:ident: $($contender:ty),+) => { vec![$(entry!($measure, $contender)),+] };
}

/// The peers that threads can share, for a kind of value.
macro_rules! concurrent_peers {
    ($measure:ident, Name) => {
        concurrent_peers!($measure, Name, str, LassoThreaded, InturnSync, ThreadedLexicon, UstrCache,
            BlazSyncStrings)
    };
    ($measure:ident, Record) => { concurrent_peers!($measure, Record, Record, BlazSyncRecords) };
    ($measure:ident, $value:ty) => { concurrent_peers!($measure, $value, $value) };
    ($measure:ident, $value:ty, $stored:ty $(, $more:ty)*) => {
        peers!($measure: DashBoxcar<$value>, PapayaBoxcar<$value>, ArenaOf<$stored>,
            TableOf<Intern<$stored>>, TableOf<ArcIntern<$stored>> $(, $more)*)
    };
}

/// Every peer that can hold a kind of value.
macro_rules! all_peers {
    ($measure:ident, Name) => {
        all_peers!($measure, Name, Lasso, OneString, Buckets, Buffer, InturnUnsync, LocalLexicon, InternityFolded,
            BlazStrings)
    };
    ($measure:ident, Record) => { all_peers!($measure, Record, BlazRecords) };
    ($measure:ident, $value:ident $(, $more:ty)*) => {
        [
            peers!($measure: IndexEquivalent<$value>, IndexRaw<$value>, Textbook<$value> $(, $more)*),
            concurrent_peers!($measure, $value),
        ]
        .concat()
    };
}

macro_rules! symbol_peers {
    ($measure:ident) => {
        peers!($measure: UstrCache, TableOf<GlobalSymbol>, TableOf<DefaultAtom>, TableOf<Spur>)
    };
}

/// string_cache's time grows with its table, so only the small rows add it.
macro_rules! atom_peers {
    ($measure:ident $(, $more:ty)*) => {
        peers!($measure: TableOf<ArcIntern<str>>, TableOf<FlyStr>, TableOf<intern_mint::Interned> $(, $more)*)
    };
}

macro_rules! slice_peers {
    ($measure:ident, $element:ty $(, $more:ty)*) => {
        peers!($measure: IndexEquivalent<Box<[$element]>>, IndexRaw<Box<[$element]>>,
            BlazSlices<$element> $(, $more)*)
    };
}

pub fn symbol_hits() -> Vec<Entry<Measure>> {
    symbol_peers!(hit)
}

pub fn threaded_symbol_hits() -> Vec<Entry<Measure>> {
    symbol_peers!(hit_threads)
}

pub fn symbol_resolves() -> Vec<Entry<Measure>> {
    symbol_peers!(resolve)
}

pub fn string_loads() -> Vec<Entry<Measure>> {
    all_peers!(load, Name)
}

pub fn threaded_record_loads() -> Vec<Entry<Measure>> {
    concurrent_peers!(load_threads, Record)
}

pub fn string_bytes() -> Vec<Entry<Fill>> {
    let mut peers = all_peers!(bytes_while_growing, Name);
    // It takes its text straight from the system's allocator, where the count does not see it.
    peers.retain(|peer| peer.contender != UstrCache::NAME);
    peers
}

pub fn record_hits() -> Vec<Entry<Measure>> {
    [all_peers!(hit, Record), floor_of::<Record>()].concat()
}

pub fn record_inserts() -> Vec<Entry<Measure>> {
    all_peers!(insert, Record)
}

pub fn string_hits() -> Vec<Entry<Measure>> {
    [all_peers!(hit, Name), floor_of::<Name>()].concat()
}

pub fn string_inserts() -> Vec<Entry<Measure>> {
    all_peers!(insert, Name)
}

pub fn number_hits() -> Vec<Entry<Measure>> {
    [all_peers!(hit, Number), floor_of::<Number>()].concat()
}

pub fn number_inserts() -> Vec<Entry<Measure>> {
    all_peers!(insert, Number)
}

pub fn compact_inserts() -> Vec<Entry<Measure>> {
    all_peers!(insert, CompactRecord)
}

pub fn huge_hits() -> Vec<Entry<Measure>> {
    peers!(hit: IndexRaw<Record>)
}

pub fn huge_inserts() -> Vec<Entry<Measure>> {
    peers!(insert: IndexRaw<Record>)
}

pub fn threaded_record_hits() -> Vec<Entry<Measure>> {
    concurrent_peers!(hit_threads, Record)
}

pub fn threaded_string_hits() -> Vec<Entry<Measure>> {
    concurrent_peers!(hit_threads, Name)
}

pub fn threaded_record_inserts() -> Vec<Entry<Measure>> {
    concurrent_peers!(insert_threads, Record)
}

pub fn threaded_string_inserts() -> Vec<Entry<Measure>> {
    concurrent_peers!(insert_threads, Name)
}

pub fn counted_record_hits() -> Vec<Entry<Measure>> {
    peers!(hit: TableOf<ArcIntern<Record>>)
}

pub fn counted_string_hits() -> Vec<Entry<Measure>> {
    peers!(hit: TableOf<ArcIntern<str>>)
}

pub fn threaded_counted_record_hits() -> Vec<Entry<Measure>> {
    peers!(hit_threads: TableOf<ArcIntern<Record>>)
}

pub fn threaded_counted_string_hits() -> Vec<Entry<Measure>> {
    peers!(hit_threads: TableOf<ArcIntern<str>>)
}

pub fn counted_record_churns() -> Vec<Entry<Measure>> {
    peers!(churn: TableOf<ArcIntern<Record>>)
}

pub fn counted_string_churns() -> Vec<Entry<Measure>> {
    peers!(churn: TableOf<ArcIntern<str>>)
}

pub fn counted_record_pauses() -> Vec<Entry<Clocked>> {
    peers!(single_pause: TableOf<ArcIntern<Record>>)
}

pub fn counted_number_bytes() -> Vec<Entry<Fill>> {
    peers!(bytes_while_growing: TableOf<ArcIntern<Number>>)
}

pub fn atom_hits() -> Vec<Entry<Measure>> {
    atom_peers!(hit, TableOf<DefaultAtom>)
}

pub fn large_atom_hits() -> Vec<Entry<Measure>> {
    atom_peers!(hit)
}

pub fn threaded_atom_hits() -> Vec<Entry<Measure>> {
    atom_peers!(hit_threads, TableOf<DefaultAtom>)
}

pub fn atom_churns() -> Vec<Entry<Measure>> {
    atom_peers!(churn, TableOf<DefaultAtom>)
}

pub fn atom_clones() -> Vec<Entry<Measure>> {
    atom_peers!(clone, TableOf<DefaultAtom>)
}

pub fn atom_inserts() -> Vec<Entry<Measure>> {
    atom_peers!(insert)
}

pub fn atom_pauses() -> Vec<Entry<Clocked>> {
    atom_peers!(single_pause)
}

pub fn atom_bytes() -> Vec<Entry<Fill>> {
    atom_peers!(bytes_while_growing)
}

pub fn atom_bytes_left() -> Vec<Entry<Fill>> {
    atom_peers!(bytes_left)
}

pub fn resolves() -> Vec<Entry<Measure>> {
    peers!(resolve: IndexEquivalent<Record>)
}

pub fn record_bytes() -> Vec<Entry<Fill>> {
    all_peers!(bytes_while_growing, Record)
}

pub fn record_totals() -> Vec<Entry<Fill>> {
    all_peers!(total_bytes, Record)
}

pub fn compact_bytes() -> Vec<Entry<Fill>> {
    all_peers!(bytes_while_growing, CompactRecord)
}

pub fn byte_string_hits() -> Vec<Entry<Measure>> {
    slice_peers!(hit, u8, InturnBytesUnsync, InturnBytesSync)
}

pub fn byte_string_inserts() -> Vec<Entry<Measure>> {
    slice_peers!(insert, u8, InturnBytesUnsync, InturnBytesSync)
}

pub fn list_hits() -> Vec<Entry<Measure>> {
    slice_peers!(hit, u32)
}

pub fn list_inserts() -> Vec<Entry<Measure>> {
    slice_peers!(insert, u32)
}

pub fn newtype_list_hits() -> Vec<Entry<Measure>> {
    slice_peers!(hit, NodeId)
}

pub fn newtype_list_inserts() -> Vec<Entry<Measure>> {
    slice_peers!(insert, NodeId)
}

pub fn record_pauses() -> Vec<Entry<Clocked>> {
    peers!(pause: IndexRaw<Record>, DashBoxcar<Record>, PapayaBoxcar<Record, true>)
}

pub fn string_pauses() -> Vec<Entry<Clocked>> {
    peers!(pause: IndexRaw<Name>, LocalLexicon, ThreadedLexicon)
}

pub fn waits() -> Vec<Entry<Clocked>> {
    peers!(wait: StdLocked, ParkingLotLocked)
}

pub fn crowd_insert_costs() -> Vec<Entry<Clocked>> {
    peers!(insert_cost: LockedHashMap)
}

pub fn crowd_insert_waits() -> Vec<Entry<Clocked>> {
    peers!(insert_wait: LockedHashMap)
}

pub fn crowd_hit_costs() -> Vec<Entry<Clocked>> {
    peers!(hit_cost: LockedHashMap)
}

pub fn crowd_hit_waits() -> Vec<Entry<Clocked>> {
    peers!(hit_wait: LockedHashMap)
}

pub fn text_reads() -> Vec<Entry<Measure>> {
    vec![Entries::of::<LassoReader>().read]
}

pub fn formats() -> Vec<Entries> {
    vec![
        Entries::of::<RkyvMapAndList>(),
        Entries::of::<RkyvIndexSet>(),
        Entries::of::<Transducer>(),
        Entries::of::<LassoReader>(),
    ]
}

fn floor_of<V: Value>() -> Vec<Entry<Measure>> {
    vec![Entry::scoped(FLOOR, floor::<V>)]
}
