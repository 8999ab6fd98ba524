//! Who is measured on what, and against which target.

use std::env;

use peers::contenders::{Contender, IndexEquivalent, IndexRaw, StdLocked, Textbook};
use peers::counting::{bytes_left, bytes_when_full, bytes_while_growing, total_bytes};
use peers::crowd::{hit_cost, hit_wait, insert_cost, insert_wait};
use peers::entry;
use peers::latency::{pause, single_pause, wait};
use peers::lineups::*;
use peers::saved::{Entries, Format};
use peers::slices::NodeId;
use peers::timing::{
    churn, clone, hit, hit_threads, insert, insert_threads, load, load_threads, resolve,
};
use peers::workload::UNICODE_DATA;
use peers::workload::Workload::{self, *};

use crate::batches::{BatchedLists, BatchedRecords, BatchedTexts};
use crate::counted::*;
use crate::formats::{Packed, Postcard};
use crate::id_list::{IdSlices, IdVecPool};
use crate::labels;
use crate::node::{Node, NodeFactory};
use crate::ours::*;
use crate::row::Target::{self, Absolute, Ratio, RatioTo};
use crate::row::{Case, Role, Row};
use crate::sweeps;

const MILLION: usize = 1_000_000;
const INDEX_SET: &str = IndexEquivalent::<Box<[u8]>>::NAME;

/// A timed measure, and how many tables it is taken on in a turn.
pub struct Timed {
    pub measure: Measure,
    pub samples: u32,
}

/// A measure of memory, and how its samples become the row's figure.
pub struct Counted {
    pub fill: Fill,
    pub summary: fn(&[f64]) -> f64,
}

/// Our entries in a row, each with its target if it has one.
type Ours<F> = Vec<(Entry<F>, Option<Target>)>;

macro_rules! ours {
    ($measure:ident: $($contender:ty => $target:expr),+) => {
        vec![$((entry!($measure, $contender), Option::from($target))),+]
    };
}

#[rustfmt::skip]
pub fn timed() -> Vec<Row<Workload, Timed>> {
    let hit_records = |name, workload, target| {
        timed_row(name, workload, record_hits(), ours!(hit: RecordFactory => target))
    };
    let hit_strings = |name, workload, target| {
        timed_row(name, workload, string_hits(), 
            ours!(hit: Texts => target, NameFactory => None, StringPool => None))
    };
    let insert_records = |name, count, target| {
        let ours = ours!(insert: RecordFactory => target, CompactRecordFactory => None);
        timed_row(name, Records(count), record_inserts(), ours)
    };
    let insert_strings = |name, workload, target| {
        let ours = ours!(insert: Texts => target, NameFactory => None, StringPool => None);
        timed_row(name, workload, string_inserts(), ours)
    };
    let merge_against_one_thread = |name, distinct, target| {
        let one_thread = Entry { contender: "one-thread", ..entry!(load, RecordFactory) };
        timed_row(name, Requests(distinct), vec![one_thread], ours!(load: Merged => target))
    };
    let merge_against_peers = |name, distinct| {
        let ours = [ours!(load: Merged => None), ours!(load_threads: RecordFactory => None)];
        timed_row(name, Requests(distinct), threaded_record_loads(), ours.concat())
    };
    let saved_row = |name, count, pick: fn(Entries) -> Entry<Measure>, target| {
        let (peers, ours) = saved_lineup(pick, target);
        timed_row(name, Strings(count), peers, ours)
    };
    let batches_against_one_thread = |name, workload, one_thread, ours| {
        timed_row(name, workload, vec![Entry { contender: "one-thread", ..one_thread }], ours)
    };
    let read_by_id = |name, workload, peers| {
        let packed = (Entries::of::<Packed>().read, None);
        let pool = (Entries::of::<Postcard>().read, Some(RatioTo("lasso-reader", 1.9)));
        timed_row(name, workload, peers, vec![packed, pool])
    };
    let read_by_symbol = |name, workload| {
        timed_row(name, workload, symbol_resolves(), ours!(resolve: Symbols => RatioTo("ustr", 2.2)))
    };
    let slice_hit = RatioTo(INDEX_SET, 0.85);
    let slice_insert = RatioTo(INDEX_SET, 0.65);
    let node_hits =
        vec![entry!(hit, Textbook<Node>), entry!(hit, IndexEquivalent<Node>), entry!(hit, IndexRaw<Node>)];

    let mut rows = vec![
        hit_records("hit/8", Records(8), Some(Ratio(0.75))),
        hit_records("hit/1k", Records(1_000), None),
        timed_row("hit/10k", Records(10_000), record_hits(),
            ours!(hit: RecordFactory => Ratio(0.80), BatchedRecords => None, GlobalRecords => None)),
        hit_records("hit/100k", Records(100_000), None),
        timed_row("hit/1m", Records(MILLION), record_hits(),
            ours!(hit: RecordFactory => Ratio(0.80), BatchedRecords => Ratio(0.45))),
        timed_row("hit/10m", Records(10 * MILLION), huge_hits(),
            ours!(hit: RecordFactory => None, BatchedRecords => None)),
        hit_strings("hit/identifiers", Identifiers, Some(Ratio(0.92))),
        timed_row("hit/strings-1m", Strings(MILLION), string_hits(),
            ours!(hit: Texts => Ratio(0.95), BatchedTexts => Ratio(0.45))),
        hit_strings("hit/long", LongStrings(1_000), Some(Ratio(1.0))),
        hit_strings("hit/common-prefix", CommonPrefix(10_000), Some(Ratio(1.0))),
        hit_records("hit/empty-names", EmptyNames(10_000), None),
        timed_row("hit/integers", Integers(10_000), number_hits(),
            ours!(hit: NumberFactory => None)),
        timed_row("hit/nodes", Integers(10_000), node_hits, ours!(hit: NodeFactory => Ratio(1.0))),
        timed_row("hit/byte-strings", Strings(10_000), byte_string_hits(),
            ours!(hit: Slices<u8> => slice_hit, VecPool<u8> => None)),
        timed_row("hit/lists", Integers(10_000), list_hits(),
            ours!(hit: Slices<u32> => slice_hit, VecPool<u32> => None)),
        timed_row("hit/id-lists", Integers(10_000), newtype_list_hits(),
            ours!(hit: IdSlices => Ratio(0.80), IdVecPool => None)),
        timed_row("hit/newtype-lists", Integers(10_000), newtype_list_hits(),
            ours!(hit: Slices<NodeId> => slice_hit, VecPool<NodeId> => None)),
        timed_row("hit-threads/10k", Records(10_000), threaded_record_hits(),
            ours!(hit_threads: RecordFactory => Ratio(0.60))),
        timed_row("hit-threads/identifiers", Identifiers, threaded_string_hits(),
            ours!(hit_threads: Texts => Ratio(0.60))),
        insert_records("insert/1k", 1_000, None),
        insert_records("insert/10k", 10_000, Some(Ratio(1.25))),
        timed_row("insert/10k-compact", Records(10_000), compact_inserts(),
            ours!(insert: CompactRecordFactory => Ratio(0.90))),
        insert_records("insert/100k", 100_000, None),
        insert_records("insert/1m", MILLION, Some(Ratio(0.70))),
        timed_row("insert/10m", Records(10 * MILLION), huge_inserts(),
            ours!(insert: RecordFactory => None)),
        insert_strings("insert/identifiers", Identifiers, Some(Ratio(1.10))),
        timed_row("insert/strings-1m", Strings(MILLION), string_inserts(),
            ours!(insert: Texts => Ratio(0.80))),
        insert_strings("insert/common-prefix", CommonPrefix(10_000), None),
        timed_row("insert/integers", Integers(10_000), number_inserts(),
            ours!(insert: NumberFactory => None)),
        timed_row("insert/byte-strings", Strings(10_000), byte_string_inserts(),
            ours!(insert: Slices<u8> => slice_insert, VecPool<u8> => None)),
        timed_row("insert/lists", Integers(10_000), list_inserts(),
            ours!(insert: Slices<u32> => slice_insert, VecPool<u32> => None)),
        timed_row("insert/id-lists", Integers(10_000), newtype_list_inserts(),
            ours!(insert: IdSlices => slice_insert, IdVecPool => None)),
        timed_row("insert/newtype-lists", Integers(10_000), newtype_list_inserts(),
            ours!(insert: Slices<NodeId> => slice_insert, VecPool<NodeId> => None)),
        timed_row("insert-threads/1m", Records(MILLION), threaded_record_inserts(),
            ours!(insert_threads: RecordFactory => None)),
        timed_row("insert-threads/strings-1m", Strings(MILLION), threaded_string_inserts(),
            ours!(insert_threads: Texts => RatioTo("internity-threaded", 0.90))),
        batches_against_one_thread("batch-threads/1m", Records(MILLION),
            entry!(insert, BatchedRecords), ours!(insert_threads: BatchedRecords => Ratio(0.85))),
        batches_against_one_thread("batch-threads/strings-1m", Strings(MILLION),
            entry!(insert, BatchedTexts), ours!(insert_threads: BatchedTexts => Ratio(0.80))),
        batches_against_one_thread("batch-threads/lists-1m", Integers(MILLION),
            entry!(insert, BatchedLists), ours!(insert_threads: BatchedLists => Ratio(0.85))),
        timed_row("load/identifiers", Identifiers, string_loads(), ours!(load: Texts => Ratio(0.95))),
        merge_against_one_thread("load-merge/10k", 10_000, Some(Ratio(1.0 / 1.7))),
        merge_against_one_thread("load-merge/1m", MILLION, None),
        merge_against_peers("load-threads/10k", 10_000),
        merge_against_peers("load-threads/1m", MILLION),
        timed_row("symbol/identifiers", Identifiers, symbol_hits(), ours!(hit: Symbols => Ratio(0.80))),
        timed_row("symbol-threads/identifiers", Identifiers, threaded_symbol_hits(),
            ours!(hit_threads: Symbols => Ratio(0.50))),
        timed_row("symbol-text/identifiers", Identifiers, symbol_resolves(),
            ours!(resolve: Symbols => None)),
        read_by_symbol("symbol-text/strings-10k", Strings(10_000)),
        read_by_symbol("symbol-text/short-names", ShortNames(10_000)),
        read_by_symbol("symbol-text/long-names", LongNames(10_000)),
        timed_row("counted/10k", Records(10_000), counted_record_hits(),
            ours!(hit: CountedRecordFactory => Ratio(0.50))),
        timed_row("counted/identifiers", Identifiers, counted_string_hits(),
            ours!(hit: CountedNameFactory => Ratio(0.50), CountedTexts => None)),
        timed_row("counted-threads/10k", Records(10_000), threaded_counted_record_hits(),
            ours!(hit_threads: CountedRecordFactory => Ratio(0.90))),
        timed_row("counted-threads/strings-10k", Strings(10_000), threaded_counted_string_hits(),
            ours!(hit_threads: CountedNameFactory => Ratio(0.90), CountedTexts => Ratio(0.90))),
        timed_row("counted-churn/10k", Records(10_000), counted_record_churns(),
            ours!(churn: CountedRecordFactory => Ratio(0.90))),
        timed_row("counted-churn/strings-10k", Strings(10_000), counted_string_churns(),
            ours!(churn: CountedNameFactory => Ratio(0.90), CountedTexts => Ratio(0.90))),
        timed_row("atom/strings-10k", Strings(10_000), atom_hits(), ours!(hit: Atoms => Ratio(0.75))),
        timed_row("atom/identifiers", Identifiers, atom_hits(), ours!(hit: Atoms => None)),
        timed_row("atom/strings-1m", Strings(MILLION), large_atom_hits(), ours!(hit: Atoms => Ratio(1.15))),
        timed_row("atom-threads/strings-10k", Strings(10_000), threaded_atom_hits(),
            ours!(hit_threads: Atoms => Ratio(0.65))),
        timed_row("atom-churn/strings-10k", Strings(10_000), atom_churns(), ours!(churn: Atoms => Ratio(0.90))),
        timed_row("atom-clone/strings-10k", Strings(10_000), atom_clones(), ours!(clone: Atoms => Ratio(1.10))),
        timed_row("atom-insert/strings-1m", Strings(MILLION), atom_inserts(), ours!(insert: Atoms => Ratio(1.15))),
        timed_row("resolve/10k", Records(10_000), resolves(),
            ours!(resolve: RecordFactory => Ratio(1.15), GlobalRecords => Ratio(2.0))),
        saved_row("saved-open/strings-10k", 10_000, |all| all.open, Some(RatioTo(Postcard::NAME, 1.0 / 10.0))),
        saved_row("saved-open/strings-1m", MILLION, |all| all.open, Some(RatioTo(Postcard::NAME, 1.0 / 25.0))),
        saved_row("saved-find/strings-10k", 10_000, |all| all.find, None),
        saved_row("saved-find/strings-1m", MILLION, |all| all.find, None),
        read_by_id("saved-read/strings-10k", Strings(10_000),
            formats().into_iter().map(|all| all.read).collect()),
        read_by_id("saved-read/short-names", ShortNames(10_000), text_reads()),
        read_by_id("saved-read/long-names", LongNames(10_000), text_reads()),
        saved_row("saved-read/strings-1m", MILLION, |all| all.read, None),
    ];
    if env::var_os(UNICODE_DATA).is_some() {
        rows.push(hit_records("hit/unicode-properties", UnicodeProperties, None));
        rows.push(hit_strings("hit/unicode-names", UnicodeNames, Some(Ratio(1.0))));
    }
    rows
}

#[rustfmt::skip]
pub fn clocked() -> Vec<Row<Workload, Clocked>> {
    let row = |name: &str, unit, input, rounds, peers, ours| Row {
        name: name.to_owned(),
        unit,
        rounds,
        input,
        cases: cases(peers, ours, |entry| entry.measure),
    };
    let sweep_row = |name, count, target| {
        let sweep = |contender, measure: Clocked| Entry::scoped(contender, measure);
        let ours = vec![
            (sweep("flyweight", sweeps::hashed_roots), target),
            (sweep("flyweight-nothing-dead", sweeps::nothing_dead), None),
        ];
        row(name, "ms", Strings(count), 5, vec![sweep("sorted-roots", sweeps::sorted_roots)], ours)
    };
    vec![
        sweep_row("sweep/1m", MILLION, None),
        sweep_row("sweep/5m", 5 * MILLION, Some(Ratio(1.5))),
        row("pause/10m", "µs", Records(10 * MILLION), 3, record_pauses(),
            ours!(pause: RecordFactory => Ratio(0.01))),
        row("pause/strings-10m", "µs", Strings(10 * MILLION), 3, string_pauses(),
            ours!(pause: Texts => Ratio(0.01))),
        row("pause/atoms-4m", "µs", Strings(4 * MILLION), 3, atom_pauses(),
            ours!(single_pause: Atoms => Absolute(5_000.0))),
        row("pause/counted-4m", "µs", Records(4 * MILLION), 3, counted_record_pauses(),
            ours!(single_pause: CountedRecordFactory => Absolute(5_000.0))),
        row("wait/huge", "µs", HugeStrings(8_192), 9, waits(),
            ours!(wait: Texts => RatioTo(StdLocked::NAME, 3.0))),
        row("crowd-insert/strings-1m", "ns", Strings(MILLION), 3, crowd_insert_costs(),
            ours!(insert_cost: Texts => Ratio(2.0))),
        row("crowd-insert-wait/strings-1m", "µs", Strings(MILLION), 3, crowd_insert_waits(),
            ours!(insert_wait: Texts => None)),
        row("crowd-counted/strings-10k", "ns", Strings(10_000), 5, crowd_hit_costs(),
            ours!(hit_cost: CountedNameFactory => Ratio(2.0))),
        row("crowd-counted-wait/strings-10k", "µs", Strings(10_000), 5, crowd_hit_waits(),
            ours!(hit_wait: CountedNameFactory => None)),
    ]
}

#[rustfmt::skip]
pub fn counted() -> Vec<Row<Workload, Counted>> {
    let mean_and_worst = |name, input, peers: Vec<_>, ours: Ours<_>| [
        counted_row(&format!("bytes-mean/{name}"), "B/value", input, mean, peers.clone(), ours.clone()),
        counted_row(&format!("bytes-worst/{name}"), "B/value", input, worst, peers.clone(), ours.clone()),
        counted_row(&format!("resident-mean/{name}"), "B/value", input, mean, peers.clone(), ours.clone()),
        counted_row(&format!("resident-worst/{name}"), "B/value", input, worst, peers, ours),
    ];
    let small_factory = |name, count, bytes| {
        let ours = ours!(total_bytes: RecordFactory => Absolute(bytes));
        counted_row(name, "B", Records(count), mean, record_totals(), ours)
    };
    let saved_row = |name, count| {
        let (peers, ours) = saved_lineup(|all| all.bytes, Some(Absolute(24.5)));
        counted_row(name, "B/value", Strings(count), mean, peers, ours)
    };
    let label_form = |name, fill: Fill| (Entry::scoped(name, fill), None);

    let growing = [
        mean_and_worst("records", Records(2 * MILLION), record_bytes(),
            ours!(bytes_while_growing: RecordFactory => None)),
        mean_and_worst("compact", Records(2 * MILLION), compact_bytes(),
            ours!(bytes_while_growing: CompactRecordFactory => None)),
        mean_and_worst("strings", Strings(2 * MILLION), string_bytes(),
            ours!(bytes_while_growing: Texts => None, StringPool => None)),
    ];
    let at_one_size = [
        counted_row("bytes/strings-1m", "B/value", Strings(MILLION), mean, Vec::new(),
            ours!(bytes_when_full: Texts => Absolute(35.0), ShrunkTexts => Absolute(27.0))),
        counted_row("bytes-mean/atoms", "B/value", Strings(2 * MILLION), mean, atom_bytes(),
            ours!(bytes_while_growing: Atoms => Absolute(40.0), CountedTexts => None)),
        counted_row("bytes-left/atoms", "B/value", Strings(MILLION), mean, atom_bytes_left(),
            ours!(bytes_left: Atoms => Absolute(1.0))),
        // The value itself takes 4.
        counted_row("bytes-mean/counted-integers", "B/value", Integers(2 * MILLION), mean, counted_number_bytes(),
            ours!(bytes_while_growing: CountedNumberFactory => Absolute(54.0))),
        small_factory("bytes/empty", 0, 0.0),
        small_factory("bytes/8", 8, 700.0),
        counted_row("bytes/label-sets", "B/series", LabelSets(MILLION), mean,
            vec![Entry::scoped("no-interning", labels::owned)],
            vec![
                label_form("counted-sets", labels::counted_sets),
                label_form("counted-sets-and-texts", labels::counted_sets_and_texts),
                (Entry::scoped("atoms", labels::atoms), Some(Absolute(120.0))),
                label_form("pools", labels::pools),
            ]),
        saved_row("saved-bytes/strings-10k", 10_000),
        saved_row("saved-bytes/strings-1m", MILLION),
    ];
    growing.into_iter().flatten().chain(at_one_size).collect()
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn worst(samples: &[f64]) -> f64 {
    samples.iter().copied().fold(0.0, f64::max)
}

/// The peers' entries and ours for one measure of saved tables. The target is the packed pool's.
fn saved_lineup<F>(
    pick: fn(Entries) -> Entry<F>,
    target: Option<Target>,
) -> (Vec<Entry<F>>, Ours<F>) {
    let ours = vec![
        (pick(Entries::of::<Packed>()), target),
        (pick(Entries::of::<Postcard>()), None),
    ];
    (formats().into_iter().map(pick).collect(), ours)
}

fn timed_row(
    name: &str,
    input: Workload,
    peers: Vec<Entry<Measure>>,
    ours: Ours<Measure>,
) -> Row<Workload, Timed> {
    // A verdict needs many rounds. Large tables take long to build, and vary little with the seed.
    let has_target = ours.iter().any(|(_, target)| target.is_some());
    let (rounds, samples) = match input {
        Records(10_000_000..) => (1, 1),
        Records(100_000..) | Strings(100_000..) | Integers(100_000..) | Requests(MILLION) => {
            (if has_target { 7 } else { 3 }, 1)
        }
        _ if has_target => (31, 3),
        _ => (9, 3),
    };
    let cases = cases(peers, ours, |entry| {
        // Only the first pass over a process-wide table inserts anything.
        let is_spent = entry.is_global && (name.starts_with("insert") || name.starts_with("load"));
        Timed {
            measure: entry.measure,
            samples: if is_spent { 1 } else { samples },
        }
    });
    Row {
        name: name.to_owned(),
        unit: "ns",
        rounds,
        input,
        cases,
    }
}

fn counted_row(
    name: &str,
    unit: &'static str,
    input: Workload,
    summary: fn(&[f64]) -> f64,
    peers: Vec<Entry<Fill>>,
    ours: Ours<Fill>,
) -> Row<Workload, Counted> {
    Row {
        name: name.to_owned(),
        unit,
        rounds: 1,
        input,
        cases: cases(peers, ours, |entry| Counted {
            fill: entry.measure,
            summary,
        }),
    }
}

fn cases<F, Run>(
    peers: Vec<Entry<F>>,
    ours: Ours<F>,
    run: impl Fn(Entry<F>) -> Run,
) -> Vec<Case<Run>> {
    let case = |role, entry: Entry<F>| Case {
        contender: entry.contender,
        role,
        run: run(entry),
    };
    let ours = ours
        .into_iter()
        .map(|(entry, target)| case(Role::Ours(target), entry));
    let peers = peers.into_iter().map(|entry| match entry.contender {
        FLOOR => case(Role::Floor, entry),
        _ => case(Role::Peer, entry),
    });
    ours.chain(peers).collect()
}
