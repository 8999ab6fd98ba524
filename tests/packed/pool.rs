//! A packed pool answers as the pool that was packed.

use std::hash::{BuildHasher, DefaultHasher, RandomState};
use std::io::{self, BufWriter};
use std::thread;

use flyweight::{Id, PackedPool, PackedStrPool, Ref, Resolve, StrPool, symbols};

use crate::strings::awkward_strings;
use crate::support::{Colliding, panic_message, without_allocating};

symbols!(struct Name in NamePool { MAIN = "main" });

#[track_caller]
fn assert_alike(packed: &PackedStrPool, pool: &StrPool) {
    assert_eq!(packed.len(), pool.len());
    assert_eq!(packed.is_empty(), pool.is_empty());
    assert_eq!(packed.text_len(), pool.text_len());
    assert!(packed.ids().eq(pool.ids()));
    assert!(packed.iter().rev().eq(pool.iter().rev().map(Ref::into_ref)));
    for text in pool {
        assert_eq!(packed.id_of(&text), Some(text.to_id()));
        assert_eq!(text, &packed[text.to_id()]);
    }
    assert_eq!(packed.value_of(Id::from_index(pool.len()).unwrap()), None);
}

#[test]
fn random_pools_of_every_small_size_keep_their_ids() {
    let mut rng = fastrand::Rng::with_seed(19);
    let mut texts = awkward_strings();
    for len in (0..140).chain([255, 256, 257, texts.len()]) {
        rng.shuffle(&mut texts);
        let (present, absent) = texts.split_at(len);
        let pool: StrPool = present.iter().collect();
        let bytes = pool.pack().to_bytes();
        for packed in [pool.pack(), PackedStrPool::from_bytes(&bytes).unwrap()] {
            assert_alike(&packed, &pool);
            assert!(absent.iter().all(|text| packed.id_of(text).is_none()));
            assert_eq!(packed.to_bytes(), bytes);
        }
    }
}

#[test]
fn it_opens_at_any_alignment_and_neither_that_nor_a_lookup_allocates() {
    let pool: StrPool = awkward_strings().into_iter().collect();
    for shift in 0..16 {
        let mut bytes = vec![0; shift];
        pool.pack().write_to(&mut bytes).unwrap();
        without_allocating(|| {
            let packed = PackedStrPool::from_bytes(&bytes[shift..]).unwrap();
            assert_alike(&packed, &pool);
            let last = packed.iter().next_back().unwrap();
            assert!(bytes.as_ptr_range().contains(&last.as_ptr()));
        });
    }
}

#[test]
fn equal_pools_give_the_same_bytes_whatever_their_hashers_and_types() {
    let texts = ["main", "moss", "a string too long for its cell"];
    let bytes = <StrPool>::from_iter(texts).pack().to_bytes();
    assert_eq!(
        StrPool::<Colliding>::from_iter(texts).pack().to_bytes(),
        bytes
    );
    assert_eq!(
        NamePool::<RandomState>::from_iter(texts).pack().to_bytes(),
        bytes
    );
}

#[test]
fn an_owned_pool_outlives_its_bytes_and_opens_again_for_new_strings() {
    let pool: StrPool = ["moss", "fern"].into_iter().collect();
    let bytes = pool.try_pack().unwrap().to_bytes();
    let owned: PackedStrPool<'static> = PackedStrPool::from_bytes(&bytes).unwrap().into_owned();
    drop(bytes);
    assert_alike(&owned.clone(), &pool);

    let open_again = StrPool::from(&owned);
    assert_eq!(open_again, pool);
    assert_eq!(open_again.intern("lichen").to_id().get(), 3);
}

#[test]
fn a_pool_of_symbols_gives_and_takes_them() {
    let names = NamePool::new();
    let helper = names.intern("helper");
    let bytes = names.try_pack().unwrap().to_bytes();
    let packed = without_allocating(|| PackedPool::<Name>::from_bytes(&bytes)).unwrap();
    assert_eq!(packed, names.pack());
    assert_eq!(packed.id_of("main"), Some(Name::MAIN));
    assert_eq!(&packed[helper], "helper");
    assert!(packed.ids().eq([Name::MAIN, helper]));
    assert_eq!(NamePool::from(&packed), names);
}

#[test]
fn code_for_any_pool_reads_it() {
    fn values<P: Resolve<Value = str>>(pool: &P) -> Vec<&str> {
        let value = |handle| pool.value_of(handle).unwrap();
        pool.handles().rev().map(value).collect()
    }

    let names: NamePool = ["helper"].into_iter().collect();
    let words: StrPool = ["main", "helper"].into_iter().collect();
    assert_eq!(values(&names.pack()), ["helper", "main"]);
    assert_eq!(values(&Box::new(words.pack())), ["helper", "main"]);
}

#[test]
fn it_prints_and_compares_by_its_strings_and_ids() {
    let pack = |texts: [&str; 2]| <StrPool>::from_iter(texts).pack();
    let packed = pack(["a", "bc"]);
    assert_eq!(format!("{packed:?}"), r#"{1: "a", 2: "bc"}"#);
    assert_eq!(format!("{:?}", packed.iter()), r#"["a", "bc"]"#);
    assert_eq!(packed, pack(["a", "bc"]));
    assert_ne!(packed, pack(["ab", "c"]));
    assert_ne!(packed, pack(["b", "ac"]));
}

#[test]
fn indexing_by_an_unknown_id_panics_as_in_the_pool() {
    let pool: StrPool = ["moss"].into_iter().collect();
    let unknown = Id::new(2).unwrap();
    let message = panic_message(|| pool.pack()[unknown].len());
    assert_eq!(message, panic_message(|| pool[unknown].len()));
}

#[test]
fn a_buffered_writers_error_is_not_lost() {
    let mut too_small = [0; 10];
    let writer = BufWriter::new(&mut too_small[..]);
    let error = StrPool::new().pack().write_to(writer).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn packing_while_another_thread_interns_gives_a_prefix() {
    let numbers = StrPool::new();
    thread::scope(|scope| {
        let writer = scope.spawn(|| (0..30_000).for_each(|it| _ = numbers.intern(&it.to_string())));
        let mut is_done = false;
        while !is_done {
            is_done = writer.is_finished();
            let bytes = numbers.pack().to_bytes();
            let packed = PackedStrPool::from_bytes(&bytes).unwrap();
            let index_of = |number: usize| packed.id_of(&number.to_string()).map(Id::index);
            assert!((0..packed.len()).all(|number| index_of(number) == Some(number)));
        }
    });
}

/// Compiles only if it is covariant in its lifetime, and can be shared.
fn _shorten<'a>(pool: PackedPool<'static, Name>) -> impl Send + Sync + Clone + 'a {
    let shorter: PackedPool<'a, Name> = pool;
    shorter
}

#[test]
fn many_copies_of_one_string_are_refused_with_their_cause() {
    struct Inconsistent;

    impl BuildHasher for Inconsistent {
        type Hasher = DefaultHasher;

        fn build_hasher(&self) -> DefaultHasher {
            RandomState::new().build_hasher()
        }
    }

    let pool = StrPool::with_hasher(Inconsistent);
    while pool.len() < 64 {
        pool.intern("moss");
    }
    assert_eq!(pool.pack().len(), 64);
    while pool.len() < 65 {
        pool.intern("moss");
    }
    assert!(panic_message(|| pool.try_pack()).contains("its hasher is inconsistent"));
}
