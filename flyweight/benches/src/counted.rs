//! Our handles that free their value.

use flyweight::{Atom, CountedPool, Flyweight, Shared};
use peers::{contender, values};

#[derive(Default)]
pub struct Atoms;

contender!(concurrent: Atoms, IS_GLOBAL = true, "flyweight", values::Name => Atom,
    |_, name| Atom::new(name));

#[derive(Default)]
pub struct CountedTexts(CountedPool<str>);

contender!(concurrent: CountedTexts, "flyweight-pool", values::Name => Shared<str>,
    |CountedTexts(pool), name| pool.intern(name));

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

#[derive(Flyweight)]
#[flyweight(counted)]
pub struct CountedNumber(u32);

contender!(concurrent: CountedNumberFactory, "flyweight", values::Number => Shared<CountedNumber>,
    |factory, number| factory.get(number));
