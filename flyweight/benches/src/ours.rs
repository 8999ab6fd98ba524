//! Flyweight, through its public API.

use std::thread;

use compact_str::CompactString;
use flyweight::{Flyweight, HasIds, Id, Interned, Pool, Pools, SlicePool, StrPool, Symbol};
use peers::contenders::{Contender, Resolver};
use peers::slices::Element;
use peers::workload::Fields;
use peers::{contender, text_resolver, threads, values};

#[derive(Flyweight, HasIds)]
#[flyweight(global)]
pub struct Record {
    pub(crate) name: String,
    pub(crate) cost: u32,
    pub(crate) symbol: char,
}

#[derive(Flyweight)]
pub struct CompactRecord {
    #[flyweight(borrow = str)]
    name: CompactString,
    cost: u32,
    symbol: char,
}

#[derive(Flyweight)]
pub struct Name(String);

#[derive(Flyweight)]
pub struct Number(u32);

#[derive(Default)]
pub struct StringPool(Pool<String>);

contender!(concurrent: RecordFactory, "flyweight", values::Record => Id<Record>,
    |factory, (name, cost, symbol)| factory.get(name, cost, symbol).to_id());

contender!(concurrent: CompactRecordFactory, "flyweight-compact",
    values::CompactRecord => Id<CompactRecord>,
    |factory, (name, cost, symbol)| factory.get(name, cost, symbol).to_id());

contender!(concurrent: NameFactory, "flyweight-derived", values::Name => Id<Name>,
    |factory, name| factory.get(name).to_id());

contender!(concurrent: NumberFactory, "flyweight", values::Number => Id<Number>,
    |factory, number| factory.get(number).to_id());

contender!(concurrent: StringPool, "flyweight-pool", values::Name => Id<String>,
    |StringPool(pool), name| pool.intern(name).to_id());

#[derive(Default)]
pub struct Texts(StrPool);

contender!(concurrent: Texts, "flyweight", values::Name => Id<str>,
    |Texts(pool), name| pool.intern(name).to_id());

#[derive(Default)]
pub struct ShrunkTexts(Texts);

impl Contender for ShrunkTexts {
    const NAME: &str = "flyweight-shrunk";
    type Value = values::Name;
    type Handle = Id<str>;

    fn intern_all(&mut self, keys: &[&'static str], handles: &mut Vec<Id<str>>) {
        self.0.intern_all(keys, handles);
        self.0.0.shrink_to_fit();
    }
}

#[derive(Default)]
pub struct Slices<T: Element>(SlicePool<[T]>);

contender!(concurrent<T: Element>: Slices<T>, "flyweight", Box<[T]> => Id<[T]>,
    |Slices(pool), slice| pool.intern(slice).to_id());

#[derive(Default)]
pub struct VecPool<T: Element>(Pool<Vec<T>>);

contender!(concurrent<T: Element>: VecPool<T>, "flyweight-pool", Box<[T]> => Id<Vec<T>>,
    |VecPool(pool), slice| pool.intern(slice).to_id());

#[derive(Default)]
pub struct Symbols;

contender!(concurrent: Symbols, IS_GLOBAL = true, "flyweight", values::Name => Symbol,
    |_, name| Symbol::new(name));
text_resolver!(Symbols, |symbol| symbol.as_str());

impl Resolver for RecordFactory {
    #[inline]
    fn read(&self, id: &Id<Record>) -> u32 {
        self[*id].cost
    }
}

#[derive(Default)]
pub struct GlobalRecords;

contender!(concurrent: GlobalRecords, IS_GLOBAL = true, "flyweight-global",
    values::Record => Interned<Record>,
    |_, (name, cost, symbol)| RecordFactory::global().get(name, cost, symbol));

impl Resolver for GlobalRecords {
    #[inline]
    fn read(&self, record: &Interned<Record>) -> u32 {
        record.cost
    }
}

/// Has each further thread load its share of the keys into a factory of its own, and merges those.
#[derive(Default, Pools)]
pub struct Merged(#[pool] RecordFactory);

impl Contender for Merged {
    const NAME: &str = "flyweight-merge";
    type Value = values::Record;
    type Handle = Id<Record>;

    fn intern_all(&mut self, keys: &[Fields], handles: &mut Vec<Id<Record>>) {
        let mut shares = threads::shares(keys, threads::count());
        let own = shares.next().expect("there is a thread");
        let load = |share| {
            let mut part = Self::default();
            let mut ids = Vec::new();
            part.0.intern_all(share, &mut ids);
            (part, ids)
        };
        thread::scope(|scope| {
            let others: Vec<_> = shares
                .map(|share| scope.spawn(move || load(share)))
                .collect();
            self.0.intern_all(own, handles);
            for other in others {
                let (mut part, mut ids) = other.join().expect("a thread panicked");
                self.merge(&mut part, &mut ids)
                    .expect("every id is the part's");
                handles.append(&mut ids);
            }
        });
    }
}
