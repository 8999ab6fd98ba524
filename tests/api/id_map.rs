//! The side table, against a sorted map.

use std::collections::BTreeMap;

use flyweight::{Id, IdMap, IdMapIntoIter, IdMapIter, IdMapIterMut};

use crate::support::panic_message;

#[test]
fn agrees_with_a_sorted_map() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut map = IdMap::<(), u32>::new();
    let mut model = BTreeMap::new();
    for step in 0..3000 {
        let id = Id::new(rng.u32(1..60)).unwrap();
        match rng.u8(..100) {
            0 => (map.clear(), model.clear()).0,
            1 => {
                let keep = |id: Id<()>, entry: &mut u32| {
                    *entry += 1;
                    (id.get() ^ *entry) & 1 == 0
                };
                map.retain(keep);
                model.retain(|id, entry| keep(*id, entry));
            }
            2 => (map.values_mut().chain(model.values_mut())).for_each(|entry| *entry += 1),
            3..25 => assert_eq!(map.insert(id, step), model.insert(id, step)),
            25..50 => assert_eq!(map.remove(id), model.remove(&id)),
            50..75 => assert_eq!(
                map.get_or_insert_with(id, || step),
                model.entry(id).or_insert(step)
            ),
            _ => assert_eq!(map.get_mut(id), model.get_mut(&id)),
        }
        assert_eq!(
            (map.len(), map.contains_key(id)),
            (model.len(), model.contains_key(&id))
        );
        assert!(map.keys().eq(model.keys().copied()));
        assert!(map.values().rev().eq(model.values().rev()));
        assert!(map.iter().eq(model.iter().map(|(id, entry)| (*id, entry))));
    }
    assert_eq!(format!("{map:?}"), format!("{model:?}"));
    assert_eq!(map.clone(), model.clone().into_iter().collect());
    assert!(map.into_iter().eq(model));
}

#[test]
fn a_scoped_symbol_serves_as_its_id() {
    flyweight::symbols!(struct Name in NamePool { A = "a", B = "b", C = "c" });

    let mut map = IdMap::from_iter([(Name::A, 1)]);
    map.extend([(Name::B, 2)]);
    assert_eq!(map.insert(Name::B, 3), Some(2));
    *map.get_or_insert_with(Name::C, || 4) += 1;
    *map.get_mut(Name::C).unwrap() += map[Name::B];
    map[Name::C] += 1;
    assert_eq!(map.remove(Name::A), Some(1));
    assert!(!map.contains_key(Name::A));
    assert_eq!(map.get(Name::C), Some(&9));
    assert_eq!(map[Name::C.to_id()], 9);
}

#[test]
fn indexing_panics_without_an_entry() {
    let [one, two] = [1, 2].map(|number| Id::<()>::new(number).unwrap());
    let mut map = IdMap::from_iter([(two, 5)]);
    map[two] += 1;
    map.iter_mut().for_each(|(_, entry)| *entry *= 2);
    assert_eq!(map[two], 12);
    assert_eq!(
        panic_message(|| map[one]),
        "id 1 has no entry in this IdMap"
    );
}

#[test]
fn iterators_have_names_and_know_their_length_from_either_end() {
    fn numbers<U>(
        mut entries: impl DoubleEndedIterator<Item = (Id<str>, U)> + ExactSizeIterator,
    ) -> Vec<u32> {
        let mut numbers = Vec::new();
        for left in (1..=3).rev() {
            assert_eq!(entries.size_hint(), (left, Some(left)));
            let entry = match left % 2 {
                0 => entries.next(),
                _ => entries.next_back(),
            };
            numbers.push(entry.unwrap().0.get());
        }
        assert!(entries.next().is_none() && entries.next_back().is_none());
        numbers
    }

    let entries = [2, 5, 6, 9].map(|number| (Id::new(number).unwrap(), ()));
    let mut map = IdMap::from_iter(entries);
    map.remove(entries[3].0);
    let shared: IdMapIter<'_, str, ()> = map.iter();
    assert_eq!(numbers(shared.clone()), [6, 2, 5]);
    let exclusive: IdMapIterMut<'_, str, ()> = map.iter_mut();
    assert_eq!(numbers(exclusive), [6, 2, 5]);
    let owned: IdMapIntoIter<str, ()> = map.into_iter();
    assert_eq!(numbers(owned.clone()), [6, 2, 5]);
}
