//! Random operations, against a plain map and vector.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use flyweight::{DefaultHashBuilder, Error, Id, Interner, Pool, Ref, Slice, SlicePool};

use crate::support::{Colliding, Tile, TileFactory, TileKey, tile};

#[derive(Default)]
struct Model<K> {
    ids: HashMap<K, u32>,
    keys: Vec<K>,
}

impl<K: Hash + Eq + Clone> Model<K> {
    fn find(&self, key: &K) -> Option<u32> {
        self.ids.get(key).copied()
    }

    fn get(&mut self, key: &K) -> u32 {
        *self.ids.entry(key.clone()).or_insert_with(|| {
            self.keys.push(key.clone());
            self.keys.len() as u32
        })
    }

    fn any_id<T: ?Sized>(&self, rng: &mut Rng) -> Id<T> {
        Id::new(rng.u32(1..self.keys.len() as u32 + 4)).unwrap()
    }
}

/// Names of every length that is compared in its own way, which differ in one letter anywhere.
fn name(rng: &mut Rng, longest: usize) -> String {
    let len = rng.usize(..=longest);
    let odd = rng.usize(..=len);
    (0..len)
        .map(|at| if at == odd { 'b' } else { 'a' })
        .collect()
}

fn elements<T>(name: &str, element: fn(u8) -> T) -> Vec<T> {
    name.bytes().map(element).collect()
}

fn number<T: ?Sized>(value: Ref<'_, T>) -> u32 {
    value.to_id().get()
}

fn check_factory<S: BuildHasher + Default>(seed: u64, steps: usize) {
    let rng = &mut Rng::with_seed(seed);
    let factory = TileFactory::with_capacity_and_hasher(rng.usize(..40), S::default());
    let mut model = Model::default();
    let mut first_seen: HashMap<u32, &Tile> = HashMap::new();
    for _ in 0..steps {
        let key = (name(rng, 40), rng.u32(..2), rng.char('x'..='y'));
        let name = key.0.as_str();
        let cost = key.1;
        let symbol = key.2;
        match rng.u8(..7) {
            0 | 1 => {
                let found = factory.get(name, cost, symbol);
                assert_eq!(number(found), model.get(&key));
                assert_eq!(*found, tile(name, cost, symbol));
                let first = first_seen.entry(number(found));
                assert!(std::ptr::eq(
                    *first.or_insert(Ref::into_ref(found)),
                    &*found
                ));
            }
            2 => {
                let found = factory.intern_owned(tile(name, cost, symbol));
                assert_eq!(number(found), model.get(&key));
            }
            3 => assert_eq!(
                factory.find(name, cost, symbol).map(number),
                model.find(&key)
            ),
            4 => {
                let id = factory.id_of(&tile(name, cost, symbol));
                assert_eq!(id.map(Id::get), model.find(&key));
            }
            5 => {
                let id = model.any_id(rng);
                let expected = model.keys.get(id.index());
                let expected = expected.map(|(name, cost, symbol)| tile(name, *cost, *symbol));
                assert_eq!(factory.resolve(id).as_deref(), expected.as_ref());
            }
            _ => {
                let longest = if rng.u8(..20) == 0 { 100 } else { 5 };
                let names: Vec<_> = (0..rng.usize(..longest))
                    .map(|_| self::name(rng, 12))
                    .collect();
                let keys = names.iter().map(|name| TileKey { name, cost, symbol });
                let found: Vec<_> = factory.get_batch(keys).into_iter().map(number).collect();
                let expected = names
                    .into_iter()
                    .map(|name| model.get(&(name, cost, symbol)));
                assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
        assert_eq!(factory.count(), model.keys.len());
    }
    let keys = factory
        .iter()
        .map(|it| (it.name.clone(), it.cost, it.symbol));
    assert_eq!(keys.collect::<Vec<_>>(), model.keys);
}

fn check_pool<S: BuildHasher + Default>(seed: u64, steps: usize) {
    let rng = &mut Rng::with_seed(seed);
    let pool = Pool::<String, S>::default();
    let mut model = Model::default();
    for _ in 0..steps {
        let key = name(rng, 40);
        match rng.u8(..5) {
            0 => assert_eq!(number(pool.intern(key.as_str())), model.get(&key)),
            1 => assert_eq!(number(pool.intern_owned(key.clone())), model.get(&key)),
            2 => assert_eq!(pool.find(key.as_str()).map(number), model.find(&key)),
            3 => {
                let longest = if rng.u8(..20) == 0 { 100 } else { 5 };
                let keys: Vec<_> = (0..rng.usize(..longest)).map(|_| name(rng, 20)).collect();
                let found = pool.intern_batch(keys.iter().map(String::as_str));
                let expected = keys.iter().map(|key| model.get(key));
                assert!(found.into_iter().map(Id::get).eq(expected));
            }
            _ => assert_eq!(pool.id_of(&key).map(Id::get), model.find(&key)),
        }
    }
    assert_eq!(pool.into_iter().collect::<Vec<_>>(), model.keys);
}

/// `convert` makes a value of a name, and keeps different names apart.
fn check_slices<T, S>(seed: u64, steps: usize, convert: fn(String) -> T::Owned)
where
    T: Slice<Owned: Hash + Eq + Clone + Default + AsRef<T>> + Debug + ?Sized,
    S: BuildHasher + Default + Clone,
{
    let rng = &mut Rng::with_seed(seed);
    let mut pool = SlicePool::<T, S>::with_capacity_and_hasher(rng.usize(..40), S::default());
    let mut model = Model::default();
    for _ in 0..steps {
        let key = convert(name(rng, 70));
        match rng.u16(..1000) {
            0 => {
                pool.clear();
                model = Model::default();
            }
            1..5 => pool.shrink_to_fit(),
            5..10 => pool = pool.clone(),
            10..30 => {
                let keys = (0..rng.usize(..100)).map(|_| convert(name(rng, 20)));
                let keys: Vec<_> = keys.collect();
                let found = pool.intern_batch(&keys).into_iter().map(Id::get);
                assert!(found.eq(keys.iter().map(|key| model.get(key))));
            }
            30..500 => assert_eq!(number(pool.intern(key.as_ref())), model.get(&key)),
            500..750 => assert_eq!(pool.find(key.as_ref()).map(number), model.find(&key)),
            _ => {
                let id = model.any_id(rng);
                let expected = model.keys.get(id.index()).map(AsRef::as_ref);
                assert_eq!(pool.resolve(id).as_deref(), expected);
            }
        }
    }
    let expected = || model.keys.iter().map(AsRef::as_ref);
    assert_eq!(pool.text_len(), expected().map(size_of_val).sum::<usize>());
    assert!(pool.iter().map(Ref::into_ref).eq(expected()));
}

fn check_keyed<S: BuildHasher + Default>(seed: u64, steps: usize) {
    let rng = &mut Rng::with_seed(seed);
    let lengths = Interner::<String, usize, S>::default();
    let mut model = Model::default();
    for _ in 0..steps {
        let key = name(rng, 40);
        match rng.u8(..5) {
            0 => {
                let found = lengths.get_or_insert_with(key.as_str(), str::len);
                assert_eq!((number(found), *found), (model.get(&key), key.len()));
            }
            1 => {
                let found = lengths.get_or_insert_owned(key.clone(), String::len);
                assert_eq!((number(found), *found), (model.get(&key), key.len()));
            }
            2 => {
                let found = lengths.try_get_or_insert_with(key.as_str(), |_| Err("failed"));
                assert_eq!(
                    found.map(number),
                    model.find(&key).ok_or(Error::Build("failed"))
                );
            }
            3 => assert_eq!(lengths.find(key.as_str()).map(number), model.find(&key)),
            _ => {
                let id = model.any_id(rng);
                assert_eq!(lengths.key(id), model.keys.get(id.index()));
            }
        }
    }
    assert!(lengths.entries().map(|(key, _)| key).eq(&model.keys));
}

fn check_all<S: BuildHasher + Default + Clone>(steps: usize) {
    for seed in 0..6 {
        check_factory::<S>(seed, steps);
        check_pool::<S>(seed, steps);
        check_slices::<str, S>(seed, steps, |name| name);
        // The odd letter becomes 0xff, which ends a cell that points to its elements.
        check_slices::<[u8], S>(seed, steps, |name| elements(&name, |it| it + 0x9d));
        check_slices::<[u32], S>(seed, steps / 4, |name| elements(&name, u32::from));
        check_slices::<[(u8, u16)], S>(seed, steps / 4, |name| elements(&name, |it| (it, 1)));
        check_keyed::<S>(seed, steps);
    }
}

#[test]
fn agrees_with_a_map_and_a_vector() {
    check_all::<DefaultHashBuilder>(4000);
}

#[test]
fn agrees_under_the_standard_hasher() {
    check_all::<RandomState>(1000);
}

#[test]
fn agrees_when_every_hash_collides() {
    check_all::<Colliding>(1000);
}

#[test]
fn keeps_every_value_through_growth_from_sparse_to_dense_tables() {
    let numbers = Pool::<u32>::new();
    for value in 0..300_000 {
        assert_eq!(number(numbers.intern(&value)), value + 1);
    }
    assert!((0..300_000).all(|value| numbers.find(&value).map(number) == Some(value + 1)));
}

#[test]
fn values_of_any_size_and_alignment_are_stored() {
    #[derive(Clone, Hash, PartialEq, Eq)]
    #[repr(align(256))]
    struct Large([u16; 1500]);

    let large: Pool<Large> = (0..50).map(|fill| Large([fill; 1500])).collect();
    for (value, fill) in large.iter().zip(0..) {
        assert!(value.0 == [fill; 1500] && std::ptr::from_ref(&*value).is_aligned());
    }
    let empty: Interner<u16, ()> = (0..3000).map(|key| (key, ())).collect();
    assert_ne!(empty.find(&1), empty.find(&2));
    let units: Pool<()> = [(), ()].into_iter().collect();
    assert_eq!((large.len(), empty.len(), units.len()), (50, 3000, 1));
}

#[test]
fn a_lying_hash_duplicates_values_and_corrupts_nothing() {
    #[derive(PartialEq, Eq)]
    struct Liar(u32);

    impl Hash for Liar {
        fn hash<H: Hasher>(&self, state: &mut H) {
            static CALLS: AtomicU64 = AtomicU64::new(0);
            state.write_u64(CALLS.fetch_add(1, Ordering::Relaxed) % 97);
        }
    }

    let liars = Pool::new();
    for value in (0..5000).map(|step| step % 50) {
        let found = liars.intern_owned(Liar(value));
        assert_eq!((found.0, liars[found.to_id()].0), (value, value));
    }
    assert!(liars.len() > 50);
    assert!(liars.iter().map(number).eq(1..=liars.len() as u32));
}
