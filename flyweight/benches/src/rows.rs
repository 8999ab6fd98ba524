//! Who is measured on what, and against which target.

use std::env;

use divan::Bencher;
use flyweight::Pool;
use internment::{ArcIntern, Intern};

use crate::contenders::*;
use crate::counting::leak_filled;
use crate::row::Target::{Absolute, Ratio};
use crate::row::{Case, Role, Row};
use crate::timing::{floor, hit, hit_threads, insert, insert_threads, resolve};
use crate::values::*;
use crate::workload::Workload::{self, *};
use crate::workload::{Keys, UNICODE_DATA};

const MILLION: usize = 1_000_000;

pub type Measure = fn(&Keys, Bencher);
type Fill = fn(&Keys);

/// A timed measure, and how many tables it is taken on in a turn.
pub struct Timed {
    pub measure: Measure,
    pub samples: u32,
}

/// A table to leak, and the number that its bytes are divided by.
pub struct Counted {
    pub fill: Fill,
    pub per: usize,
}

/// A case before its row is known: the name, the role, whether it is global, and the measure.
type Entry<F> = (&'static str, Role, bool, F);

macro_rules! entry {
    ($measure:ident, $contender:ty, $role:expr) => {{
        let measure = $measure::<$contender> as _;
        (<$contender>::NAME, $role, <$contender>::IS_GLOBAL, measure)
    }};
}

macro_rules! ours {
    ($measure:ident: $($contender:ty => $target:expr),+) => {
        vec![$(entry!($measure, $contender, Role::Ours(Option::from($target)))),+]
    };
}

macro_rules! peers {
    ($measure:ident: $($contender:ty),+) => { vec![$(entry!($measure, $contender, Role::Peer)),+] };
}

/// The peers that threads can share, for a kind of value.
macro_rules! concurrent_peers {
    ($measure:ident, Name) => {
        concurrent_peers!($measure, Name, str, LassoThreaded, InturnSync, UstrCache)
    };
    ($measure:ident, $value:ty) => { concurrent_peers!($measure, $value, $value) };
    ($measure:ident, $value:ty, $stored:ty $(, $more:ty)*) => {
        peers!($measure: DashBoxcar<$value>, PapayaBoxcar<$value>, ArenaOf<$stored>,
            TableOf<Intern<$stored>>, TableOf<ArcIntern<$stored>> $(, $more)*)
    };
}

/// Every peer that can hold a kind of value.
macro_rules! all_peers {
    ($measure:ident, Name) => {
        all_peers!($measure, Name, Lasso, OneString, Buckets, InturnUnsync)
    };
    ($measure:ident, $value:ident $(, $more:ty)*) => {
        [
            peers!($measure: IndexEquivalent<$value>, IndexRaw<$value>, Textbook<$value> $(, $more)*),
            concurrent_peers!($measure, $value),
        ]
        .concat()
    };
}

type TimedEntries = Vec<Entry<Measure>>;

fn floor_of<V: Value>() -> TimedEntries {
    vec![("floor", Role::Floor, false, floor::<V>)]
}

#[rustfmt::skip]
pub fn timed() -> Vec<Row<Workload, Timed>> {
    let record_hits = |name, workload, target| timed_row("hit", name, workload, [
        ours!(hit: RecordFactory => target), all_peers!(hit, Record), floor_of::<Record>(),
    ]);
    let string_hits = |name, workload, target| timed_row("hit", name, workload, [
        ours!(hit: NameFactory => target, Pool<String> => None),
        all_peers!(hit, Name), floor_of::<Name>(),
    ]);
    let record_inserts = |name, count, target| timed_row("insert", name, Records(count), [
        ours!(insert: RecordFactory => target, CompactRecordFactory => None),
        all_peers!(insert, Record),
    ]);
    let string_inserts = |name, workload| timed_row("insert", name, workload, [
        ours!(insert: NameFactory => None, Pool<String> => None), all_peers!(insert, Name),
    ]);

    let mut rows = vec![
        record_hits("8", Records(8), Some(Ratio(0.75))),
        record_hits("1k", Records(1_000), None),
        timed_row("hit", "10k", Records(10_000), [
            ours!(hit: RecordFactory => Ratio(0.75), Batched => None, GlobalRecords => None),
            all_peers!(hit, Record), floor_of::<Record>(),
        ]),
        record_hits("100k", Records(100_000), None),
        timed_row("hit", "1m", Records(MILLION), [
            ours!(hit: RecordFactory => Ratio(0.90), Batched => Ratio(0.45)),
            all_peers!(hit, Record), floor_of::<Record>(),
        ]),
        timed_row("hit", "10m", Records(10 * MILLION), [
            ours!(hit: RecordFactory => None, Batched => None), peers!(hit: IndexRaw<Record>),
        ]),
        string_hits("identifiers", Identifiers, Some(Ratio(0.75))),
        string_hits("long", LongStrings(1_000), None),
        string_hits("common-prefix", CommonPrefix(10_000), None),
        record_hits("empty-names", EmptyNames(10_000), None),
        timed_row("hit", "integers", Integers(10_000), [
            ours!(hit: NumberFactory => None), all_peers!(hit, Number), floor_of::<Number>(),
        ]),
        timed_row("hit-threads", "10k", Records(10_000), [
            ours!(hit_threads: RecordFactory => Ratio(0.60)), concurrent_peers!(hit_threads, Record),
        ]),
        timed_row("hit-threads", "identifiers", Identifiers, [
            ours!(hit_threads: NameFactory => Ratio(0.60)), concurrent_peers!(hit_threads, Name),
        ]),
        record_inserts("1k", 1_000, None),
        record_inserts("10k", 10_000, Some(Ratio(1.25))),
        timed_row("insert", "10k-compact", Records(10_000), [
            ours!(insert: CompactRecordFactory => Ratio(0.90)), all_peers!(insert, CompactRecord),
        ]),
        record_inserts("100k", 100_000, None),
        record_inserts("1m", MILLION, Some(Ratio(0.70))),
        timed_row("insert", "10m", Records(10 * MILLION), [
            ours!(insert: RecordFactory => None), peers!(insert: IndexRaw<Record>),
        ]),
        string_inserts("identifiers", Identifiers),
        string_inserts("common-prefix", CommonPrefix(10_000)),
        timed_row("insert", "integers", Integers(10_000), [
            ours!(insert: NumberFactory => None), all_peers!(insert, Number),
        ]),
        timed_row("insert-threads", "1m", Records(MILLION), [
            ours!(insert_threads: RecordFactory => None), concurrent_peers!(insert_threads, Record),
        ]),
        timed_row("counted", "10k", Records(10_000), [
            ours!(hit: CountedRecordFactory => Ratio(0.50)), peers!(hit: TableOf<ArcIntern<Record>>),
        ]),
        timed_row("counted", "identifiers", Identifiers, [
            ours!(hit: CountedNameFactory => Ratio(0.50)), peers!(hit: TableOf<ArcIntern<str>>),
        ]),
        timed_row("resolve", "10k", Records(10_000), [
            ours!(resolve: RecordFactory => Ratio(1.5), GlobalRecords => Ratio(2.0)),
            peers!(resolve: IndexEquivalent<Record>),
        ]),
    ];
    if env::var_os(UNICODE_DATA).is_some() {
        rows.push(record_hits("unicode-properties", UnicodeProperties, None));
        rows.push(string_hits("unicode-names", UnicodeNames, None));
    }
    rows
}

#[rustfmt::skip]
pub fn counted() -> Vec<Row<Workload, Counted>> {
    let records = |target| [
        ours!(leak_filled: RecordFactory => Absolute(target)), all_peers!(leak_filled, Record),
    ];
    vec![
        counted_row("1m", MILLION, MILLION, records(68.0)),
        counted_row("1m-compact", MILLION, MILLION, [
            ours!(leak_filled: CompactRecordFactory => Absolute(53.0)),
            all_peers!(leak_filled, CompactRecord),
        ]),
        counted_row("empty", 0, 1, records(0.0)),
        counted_row("8", 8, 1, records(1500.0)),
    ]
}

fn timed_row<const N: usize>(
    kind: &str,
    name: &str,
    input: Workload,
    entries: [TimedEntries; N],
) -> Row<Workload, Timed> {
    // Large tables take long to build, and vary little with the seed.
    let (rounds, samples) = match input {
        Records(10_000_000..) => (3, 1),
        Records(100_000..) => (5, 1),
        Records(..=8) => (9, 15),
        _ if kind == "hit-threads" => (7, 3),
        _ => (7, 7),
    };
    let case = |(contender, role, is_global, measure)| {
        // Only the first pass over a process-wide table inserts anything.
        let is_spent = is_global && kind.starts_with("insert");
        let samples = if is_spent { 1 } else { samples };
        let run = Timed { measure, samples };
        Case {
            contender,
            role,
            run,
        }
    };
    let cases = entries.into_iter().flatten().map(case).collect();
    Row {
        name: format!("{kind}/{name}"),
        unit: "ns",
        rounds,
        input,
        cases,
    }
}

fn counted_row(
    name: &str,
    records: usize,
    per: usize,
    entries: [Vec<Entry<Fill>>; 2],
) -> Row<Workload, Counted> {
    let case = |(contender, role, _, fill)| Case {
        contender,
        role,
        run: Counted { fill, per },
    };
    Row {
        name: format!("bytes/{name}"),
        unit: if per == 1 { "B" } else { "B/value" },
        rounds: 1,
        input: Records(records),
        cases: entries.into_iter().flatten().map(case).collect(),
    }
}
