//! One script of calls on every kind of pool, so that what one can do, the others do under the
//! same name.

use std::hash::RandomState;

use flyweight::{CountedPool, Error, Flyweight, Id, Interner, Pool, Resolve, SlicePool, StrPool};

use crate::support::panic_message;

/// Saved, but neither `PartialEq` nor `Hash`.
#[derive(Flyweight, Clone, Debug, serde::Serialize, serde::Deserialize)]
#[flyweight(global)]
struct Word(String);

#[derive(Flyweight, Debug)]
#[flyweight(counted)]
struct Counted(String);

flyweight::symbols!(struct Name in NamePool;);

/// What every pool has. `$add` is its `try_` method, and `$key` makes what `find` takes.
macro_rules! sizes_and_limits {
    ($pool:ident, $key:expr, $add:expr) => {{
        assert!($pool.is_empty() && $pool.limit() >= 1 << 31);
        let handles = ["moss", "fern"].map(|text| $add($pool, text).unwrap());
        assert_eq!($add($pool, "moss").as_ref(), Ok(&handles[0]));
        assert_eq!($pool.find($key("fern")).as_ref(), Some(&handles[1]));
        assert_eq!($pool.find($key("reed")), None);
        assert_eq!(($pool.len(), $pool.is_empty()), (2, false));
        assert!($pool.memory_usage() > 0);

        $pool.set_limit(2);
        assert_eq!($pool.limit(), 2);
        assert_eq!($add($pool, "reed"), Err(Error::Full));
        assert_eq!($add($pool, "fern").as_ref(), Ok(&handles[1]));

        assert_eq!(Vec::from_iter($pool.iter()), handles);
        assert_eq!($pool.into_iter().next_back().as_ref(), Some(&handles[1]));
        let debug = format!("{:?}", $pool);
        assert!(
            debug.starts_with("{1: ") && debug.contains(", 2: "),
            "{debug}"
        );
        handles
    }};
}

/// What every pool with ids has. `$query` makes what `id_of` takes.
macro_rules! reading {
    ($pool:ident, $handles:ident, $query:expr) => {{
        let ids: Vec<_> = $pool.ids().collect();
        assert_eq!(ids, Vec::from_iter($pool.handles()));
        assert_eq!($pool.id_of($query("fern")), Some(ids[1]));
        assert_eq!($pool.id_of($query("reed")), None);
        assert_eq!($pool.iter().len(), 2);

        let fern = $handles[1];
        let id = $handles[1].to_id();
        assert_eq!(id.get(), 2);
        assert_eq!([$pool.resolve(id), $pool.resolve(fern)], [Some(fern); 2]);
        assert!(std::ptr::eq(&$pool[fern], &$pool[id]));
        assert!(std::ptr::eq(&$pool[id], $pool.value_of(ids[1]).unwrap()));

        let unknown = Id::new(3).unwrap();
        assert!(unknown != id && $pool.resolve(unknown).is_none());
        assert!(panic_message(|| _ = &$pool[unknown]).contains("id 3 is unknown"));
    }};
}

/// `$pool` holds "moss" and "fern", and is at its limit. `$key` makes what `insert_full` takes.
macro_rules! telling_what_is_new {
    ($pool:ident, $handles:ident, $key:expr $(, $build:expr)?) => {{
        let try_insert = |text| -> Result<_, Error> {
            $pool.try_insert_full($key(text) $(, |key| Ok($build(key)))?)
        };
        assert_eq!(try_insert("fern"), Ok(($handles[1], false)));
        assert_eq!(try_insert("reed"), Err(Error::Full));
        let insert = |text| $pool.insert_full($key(text) $(, $build)?);
        assert!(panic_message(|| insert("reed")).contains("limit"));

        $pool.set_limit(3);
        let (reed, is_new) = insert("reed");
        assert!(is_new && reed.to_id().get() == 3);
        assert_eq!(insert("reed"), (reed, false));
    }};
}

/// What every pool that you own has.
macro_rules! scoped {
    ($($name:ident: $ty:ident $(<$($parameter:ty),*>)?, $key:expr, $query:expr, ($($full:expr),*), $add:expr;)*) => {$(
        #[test]
        fn $name() {
            type Usual = $ty$(<$($parameter),*>)?;
            type Keyed = $ty<$($($parameter,)*)? RandomState>;
            fn add<'p>(pool: &'p Usual, text: &str) -> Result<<&'p Usual as IntoIterator>::Item, Error> {
                let add: fn(&'p Usual, &str) -> _ = $add;
                add(pool, text)
            }
            let pool = &Usual::new();
            let handles = sizes_and_limits!(pool, $key, add);
            reading!(pool, handles, $query);

            let swapped = Usual::with_capacity(9);
            let shorter = Usual::default();
            for (pool, texts) in [(&swapped, &["fern", "moss"][..]), (&shorter, &["moss"])] {
                texts.iter().for_each(|text| _ = add(pool, text).unwrap());
            }
            assert!(swapped != *pool && shorter != *pool && *pool != shorter);

            let json = serde_json::to_string(pool).unwrap();
            assert_eq!(serde_json::from_str::<Usual>(&json).unwrap(), *pool);
            assert_eq!(serde_json::from_str::<Keyed>(&json).unwrap().len(), 2);
            assert!(Keyed::with_hasher(RandomState::new()).is_empty());
            assert!(Keyed::with_capacity_and_hasher(9, RandomState::new()).memory_usage() > 0);

            let mut copy = pool.clone();
            copy.shrink_to_fit();
            assert!(copy == *pool && copy.limit() == 2);
            copy.clear();
            assert_eq!((copy.len(), copy.limit(), copy.memory_usage()), (0, 2, 0));
            assert_eq!(add(&copy, "reed").unwrap().to_id().get(), 1);

            telling_what_is_new!(pool, handles, $($full),*);
        }
    )*};
}

fn text(text: &str) -> &str {
    text
}

fn word(text: &str) -> &'static Word {
    static WORDS: std::sync::LazyLock<WordFactory> = std::sync::LazyLock::new(WordFactory::new);
    &WORDS[WORDS.get(text)]
}

scoped! {
    an_interner: Interner<String, usize>, text, text, (text, str::len),
        |pool, key| pool.try_get_or_insert_with(key, |key| Ok(key.len()));
    a_pool: Pool<String>, text, text, (text), |pool, key| pool.try_intern(key);
    a_factory: WordFactory, text, word, (WordKey), |pool, key| pool.try_get(key);
    a_pool_of_text: StrPool, text, text, (text), |pool, key| pool.try_intern(key);
    a_pool_of_slices: SlicePool<[u8]>, str::as_bytes, str::as_bytes, (str::as_bytes),
        |pool, key| pool.try_intern(key.as_bytes());
    a_pool_of_symbols: NamePool, text, text, (text), |pool, key| pool.try_intern(key);
}

#[test]
fn a_global_factory() {
    let pool = WordFactory::global();
    let handles = sizes_and_limits!(pool, text, GlobalWordFactory::try_get);
    reading!(pool, handles, word);
    telling_what_is_new!(pool, handles, WordKey);

    let inner: &flyweight::GlobalFactory<Word> = pool;
    assert!(inner.into_iter().eq(pool) && format!("{inner:?}") == format!("{pool:?}"));
}

/// A counted value is new again once it has been freed. `$pool` is empty, with a limit of 2.
macro_rules! telling_what_is_new_again {
    ($pool:ident, $key:expr) => {{
        let (moss, is_new) = $pool.insert_full($key("moss"));
        assert!(is_new);
        assert_eq!($pool.insert_full($key("moss")), (moss, false));
        let held = ["moss", "fern"].map(|text| $pool.try_insert_full($key(text)).unwrap());
        assert!(held[0].1 && held[1].1);
        assert_eq!($pool.try_insert_full($key("reed")), Err(Error::Full));
    }};
}

#[test]
fn a_counted_factory() {
    let pool = &CountedFactory::new();
    sizes_and_limits!(pool, text, CountedFactory::try_get);
    telling_what_is_new_again!(pool, CountedKey);
}

#[test]
fn a_counted_pool() {
    let pool = &CountedPool::<str>::new();
    sizes_and_limits!(pool, text, CountedPool::<str>::try_intern);
    telling_what_is_new_again!(pool, text);

    let pool = &CountedPool::<String>::new();
    sizes_and_limits!(pool, text, CountedPool::<String>::try_intern);
    telling_what_is_new_again!(pool, text);

    let pool = &CountedPool::<[u8]>::new();
    let add = |pool: &CountedPool<[u8]>, text: &str| pool.try_intern(text.as_bytes());
    sizes_and_limits!(pool, str::as_bytes, add);
    telling_what_is_new_again!(pool, str::as_bytes);
}

#[test]
fn equal_interners_have_equal_keys_and_values_but_a_factory_goes_by_keys() {
    let interner = |key, value| Interner::<u8, u8>::from_iter([(key, value)]);
    assert!(interner(1, 1) != interner(1, 2) && interner(1, 1) != interner(2, 1));

    #[derive(Flyweight)]
    struct Sample(f32, #[flyweight(skip)] u8);

    let samples = |key, other| {
        SampleFactory::<flyweight::DefaultHashBuilder>::from_iter([Sample(key, other)])
    };
    assert!(samples(f32::NAN, 1) == samples(f32::NAN, 2) && samples(0.0, 1) != samples(-0.0, 1));
    assert_eq!(samples(0.0, 7).iter().next().unwrap().1, 7);
}
