//! The ways to hold a label set for each series. Each gives the bytes for one series.

use std::{iter, mem};

use flyweight::{Atom, CountedPool, Flyweight, Id, Shared, SlicePool, StrPool};
use peers::counting::Meter;
use peers::labels::pairs;
use peers::workload::Keys;

#[derive(Flyweight)]
#[flyweight(counted)]
struct Labels(Vec<(String, String)>);

#[derive(Flyweight)]
#[flyweight(counted)]
struct Text(String);

#[derive(Flyweight)]
#[flyweight(counted)]
struct SharedLabels(Vec<(Shared<Text>, Shared<Text>)>);

pub fn owned(keys: &Keys, meter: Meter) -> Vec<f64> {
    let hold = |set: &[(&str, &str)]| map_pairs(set, |&text| text.to_owned());
    bytes_per_series(keys, meter, hold, Vec::clone)
}

pub fn counted_sets(keys: &Keys, meter: Meter) -> Vec<f64> {
    let sets = LabelsFactory::new();
    bytes_per_series(keys, meter, |set| sets.get(set), |set| set.0.clone())
}

pub fn counted_sets_and_texts(keys: &Keys, meter: Meter) -> Vec<f64> {
    let texts = TextFactory::new();
    let sets = SharedLabelsFactory::new();
    let hold = |set: &[(&str, &str)]| sets.get(&map_pairs(set, |text| texts.get(text)));
    bytes_per_series(keys, meter, hold, |set| {
        map_pairs(&set.0, |text| text.0.clone())
    })
}

pub fn atoms(keys: &Keys, meter: Meter) -> Vec<f64> {
    let sets = CountedPool::<[(Atom, Atom)]>::new();
    let hold = |set: &[(&str, &str)]| sets.intern(&map_pairs(set, |text| Atom::new(text)));
    bytes_per_series(keys, meter, hold, |set| map_pairs(set, Atom::to_string))
}

pub fn pools(keys: &Keys, meter: Meter) -> Vec<f64> {
    let texts = StrPool::new();
    let sets: SlicePool<[(Id<str>, Id<str>)]> = SlicePool::new();
    let hold = |set: &[(&str, &str)]| {
        let ids = map_pairs(set, |text| texts.intern(text).to_id());
        sets.intern(&ids).to_id()
    };
    bytes_per_series(keys, meter, hold, |&set| {
        map_pairs(&sets[set], |&id| texts[id].to_owned())
    })
}

/// Counts the handles that `hold` gives and all that they keep, and checks them by `read`.
fn bytes_per_series<Handle>(
    keys: &Keys,
    meter: Meter,
    hold: impl Fn(&[(&str, &str)]) -> Handle,
    read: impl Fn(&Handle) -> Vec<(String, String)>,
) -> Vec<f64> {
    let sets = || {
        keys.order
            .iter()
            .map(|&index| pairs(keys.distinct[index].0))
    };
    let mut handles = Vec::new();
    let bytes = meter(&mut || handles = sets().map(|set| hold(&set)).collect());
    for (handle, set) in iter::zip(&handles, sets()) {
        let expected = map_pairs(&set, |&text| text.to_owned());
        assert_eq!(read(handle), expected, "a handle led to the wrong labels");
    }
    // Freeing millions of values would take longer than counting them.
    mem::forget(handles);
    vec![bytes as f64 / keys.order.len() as f64]
}

fn map_pairs<T, U>(pairs: &[(T, T)], map: impl Fn(&T) -> U) -> Vec<(U, U)> {
    let map_both = |(name, value): &(T, T)| (map(name), map(value));
    pairs.iter().map(map_both).collect()
}
