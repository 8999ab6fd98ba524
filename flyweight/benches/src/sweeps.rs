//! The pause of a sweep, in milliseconds. Each measure checks what the sweep left.

use std::collections::HashSet;
use std::time::Instant;

use flyweight::{Flyweight, HasIds, Id, Pools, StrPool};
use peers::workload::Keys;

#[derive(Flyweight, HasIds)]
struct Item {
    name: Id<str>,
    number: u32,
}

/// Half of its values are strings, and the others are records that each name one.
#[derive(Default, Pools)]
struct Module {
    #[pool]
    names: StrPool,
    #[pool]
    items: ItemFactory,
    roots: Vec<Id<Item>>,
}

impl Module {
    /// Has a root for each key, in order, whose number `is_live` accepts.
    fn of(keys: &Keys, is_live: fn(u32) -> bool) -> Self {
        let mut module = Self::default();
        for (number, &(text, ..)) in (0..).zip(&keys.distinct[..keys.distinct.len() / 2]) {
            let name = module.names.intern(text).to_id();
            let item = module.items.get(name, number).to_id();
            if is_live(number) {
                module.roots.push(item);
            }
        }
        module
    }

    fn time_sweep(mut self, keys: &Keys) -> f64 {
        let numbers = |module: &Self| -> Vec<_> {
            let items = module.roots.iter().map(|&root| &module.items[root]);
            items.map(|item| item.number).collect()
        };
        let before = numbers(&self);

        let start = Instant::now();
        self.sweep(&mut ()).expect("every id is the module's");
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;

        assert!(numbers(&self) == before, "a root names another record");
        assert_eq!([self.names.len(), self.items.count()], [before.len(); 2]);
        for item in self.items.iter() {
            let (text, ..) = keys.distinct[item.number as usize];
            assert_eq!(&self.names[item.name], text);
        }
        milliseconds
    }
}

fn nine_in_ten(number: u32) -> bool {
    !number.is_multiple_of(10)
}

pub fn sorted_roots(keys: &Keys) -> f64 {
    Module::of(keys, nine_in_ten).time_sweep(keys)
}

pub fn hashed_roots(keys: &Keys) -> f64 {
    let mut module = Module::of(keys, nine_in_ten);
    let roots: HashSet<_> = module.roots.drain(..).collect();
    module.roots.extend(roots);
    module.time_sweep(keys)
}

pub fn nothing_dead(keys: &Keys) -> f64 {
    Module::of(keys, |_| true).time_sweep(keys)
}
