//! Flyweight, through its public API.

use compact_str::CompactString;
use flyweight::{Flyweight, Id, Interned, Pool, Ref, Shared};
use peers::contenders::{Contender, Resolver};
use peers::workload::Fields;
use peers::{contender, values};

#[derive(Flyweight)]
#[flyweight(global)]
pub struct Record {
    name: String,
    cost: u32,
    symbol: char,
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

contender!(concurrent: NameFactory, "flyweight", values::Name => Id<Name>,
    |factory, name| factory.get(name).to_id());

contender!(concurrent: NumberFactory, "flyweight", values::Number => Id<Number>,
    |factory, number| factory.get(number).to_id());

contender!(concurrent: StringPool, "flyweight-pool", values::Name => Id<String>,
    |StringPool(pool), name| pool.intern(name).to_id());

impl Resolver for RecordFactory {
    #[inline]
    fn cost(&self, id: &Id<Record>) -> u32 {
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
    fn cost(&self, record: &Interned<Record>) -> u32 {
        record.cost
    }
}

#[derive(Flyweight)]
#[flyweight(counted)]
pub struct CountedRecord {
    name: String,
    cost: u32,
    symbol: char,
}

contender!(concurrent: CountedRecordFactory, "flyweight", values::Record => Shared<CountedRecord>,
    |factory, (name, cost, symbol)| factory.get(name, cost, symbol));

#[derive(Flyweight)]
#[flyweight(counted)]
pub struct CountedName(String);

contender!(concurrent: CountedNameFactory, "flyweight", values::Name => Shared<CountedName>,
    |factory, name| factory.get(name));

#[derive(Default)]
pub struct Batched(RecordFactory);

impl Batched {
    /// Few enough that the vector which `get_batch` returns stays in the cache.
    const KEYS_PER_CALL: usize = 1024;
}

impl Contender for Batched {
    const NAME: &str = "flyweight-batch";
    type Value = values::Record;
    type Handle = Id<Record>;

    fn intern_all(&mut self, keys: &[Fields], handles: &mut Vec<Id<Record>>) {
        for batch in keys.chunks(Self::KEYS_PER_CALL) {
            let keys = batch
                .iter()
                .map(|&(name, cost, symbol)| RecordKey { name, cost, symbol });
            handles.extend(self.0.get_batch(keys).into_iter().map(Ref::to_id));
        }
    }
}
