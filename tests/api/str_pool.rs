//! The pool of text.

use std::cell::Cell;
use std::ffi::OsStr;
use std::hash::{BuildHasherDefault, DefaultHasher, Hasher};
use std::path::Path;

use flyweight::{Error, Id, IdMap, Pool, Ref, StrPool};

use crate::strings::awkward_strings;
use crate::support::{
    ALWAYS_KEPT, Colliding, GIVES_PAGES_BACK, GROWN, assert_usage, bytes_kept, panic_message,
    without_allocating,
};

#[test]
fn text_of_any_content_comes_back_and_is_kept_apart() {
    let strings = awkward_strings();
    // Under a constant hasher only comparing tells them apart.
    let hashed = StrPool::new();
    let compared = StrPool::<Colliding>::default();
    for _ in 0..2 {
        for (index, text) in strings.iter().enumerate() {
            for found in [hashed.intern(text), compared.intern(text)] {
                assert_eq!((&*found, found.to_id().index()), (text.as_str(), index));
            }
        }
    }
    assert!(hashed.clone().iter().eq(strings.iter().map(String::as_str)));
    assert_eq!(hashed.text_len(), strings.concat().len());
}

#[test]
fn a_gigabyte_is_one_string_like_any_other() {
    let text = String::from_utf8(vec![0; 1 << 30]).unwrap();
    let words = StrPool::new();
    words.intern("a short string");
    let stored = words.intern(&text);
    assert!(stored == text && stored.to_id().get() == 2);
    assert!(words.memory_usage() < text.len() + 4096);
}

#[test]
fn text_stays_where_it_is_and_may_be_interned_in_part() {
    let words = StrPool::new();
    let whole = words.intern("the quick brown fox jumps over the lazy dog");
    let parts: Vec<_> = (0..whole.len())
        .map(|at| words.intern(&whole[at..]))
        .collect();
    (0..5000).for_each(|number| _ = words.intern(&format!("{number:20}")));
    for (at, part) in parts.into_iter().enumerate() {
        assert_eq!(part, &whole[at..]);
        assert!(std::ptr::eq(&*part, &*words.intern(&whole[at..])));
    }
}

#[test]
fn hits_never_allocate_and_inserts_only_when_something_fills() {
    let strings: Vec<_> = (0..100_000).map(|it| format!("{it:0$}", it % 30)).collect();
    drop(StrPool::new());
    let words = without_allocating(StrPool::new);
    let fill = || strings.iter().for_each(|text| _ = words.intern(text));
    let allocations = allocation_counter::measure(fill);
    assert!(allocations.count_total < 250, "{allocations:?}");
    assert_usage(words.memory_usage(), allocations.bytes_current, words.len());
    without_allocating(fill);
    let bytes = allocations.bytes_current;
    assert_eq!(bytes_kept(|| drop(words)).1, -bytes);
}

#[test]
fn a_million_strings_stay_within_their_bytes_per_value() {
    const COUNT: usize = 1_000_000;
    let mut words = StrPool::new();
    let mut text = *b"....._of_the_north_march";
    for number in 0..COUNT {
        for (place, digit) in text[..5].iter_mut().enumerate() {
            *digit = b'a' + (number >> (4 * place) & 15) as u8;
        }
        // 5 to 24 bytes, 14.5 on average.
        words.intern(str::from_utf8(&text[..5 + number % 20]).unwrap());
    }
    assert_eq!((words.len(), words.text_len()), (COUNT, COUNT * 29 / 2));
    let most = if GIVES_PAGES_BACK { 26 } else { 34 };
    let bytes = words.memory_usage();
    assert!(bytes <= most * COUNT, "{bytes}");
    words.shrink_to_fit();
    let bytes = words.memory_usage();
    assert!(bytes <= 26 * COUNT, "{bytes}");
}

#[test]
fn eight_strings_take_at_most_600_bytes() {
    drop(StrPool::new());
    let texts = (0..8).map(|number| format!("{number:24}"));
    let (words, bytes) = bytes_kept(|| texts.collect::<StrPool>());
    assert_eq!((words.len(), words.memory_usage() as i64), (8, bytes));
    assert!(bytes <= 600, "{bytes} bytes");
}

#[test]
fn only_text_of_over_two_kibibytes_always_has_an_allocation_of_its_own() {
    let allocations = |len: usize| {
        let texts: Vec<_> = (0..10).map(|number| format!("{number:len$}")).collect();
        let words = StrPool::with_capacity(100);
        words.intern(&texts[0]);
        let fill = || texts[1..4].iter().for_each(|text| _ = words.intern(text));
        allocation_counter::measure(fill).count_total
    };
    assert_eq!(allocations(2048), 0);
    assert!(allocations(2049) >= 3);
}

#[test]
fn a_refusal_at_either_limit_keeps_nothing() {
    let words = StrPool::new();
    // At every length, so that also the request that would have grown the pool is refused.
    for number in 0..300 {
        let text = format!("{number:0$}", number % 40);
        let before = (words.len(), words.text_len());
        let limits = [
            (before.0, usize::MAX),
            (usize::MAX, before.1 + text.len() - 1),
        ];
        for (limit, text_limit) in limits {
            words.set_limit(limit);
            words.set_text_limit(text_limit);
            assert_eq!(
                bytes_kept(|| words.try_intern(&text)),
                (Err(Error::Full), 0)
            );
            assert_eq!((words.len(), words.text_len()), before);
            assert!(words.iter().all(|it| words.try_intern(&it) == Ok(it)));
        }
        words.set_text_limit(before.1 + text.len());
        assert_eq!(words.intern(&text).to_id().index(), number);
    }
    let message = panic_message(|| words.intern("more"));
    assert!(message.contains("set_text_limit"), "{message}");
}

#[test]
fn a_batch_takes_any_strings_and_stops_at_the_first_refused() {
    let words = StrPool::new();
    let owned = ["a", "b", "a"].map(String::from);
    assert_eq!(words.intern_batch(&owned), words.intern_batch(owned));
    words.set_limit(100);
    let endless = (0..u64::MAX).map(|number| number.to_string());
    assert_eq!(words.try_intern_batch(endless), Err(Error::Full));
    assert_eq!(words.iter().next_back().unwrap(), "97");
}

#[test]
fn clearing_frees_everything_and_keeps_the_limits() {
    let mut words: StrPool = awkward_strings().into_iter().collect();
    words.set_limit(7);
    words.set_text_limit(70);
    let copy = words.clone();
    let held = words.memory_usage() as i64;
    assert_eq!(bytes_kept(|| words.clear()).1, -held);
    assert_eq!(
        (words.len(), words.text_len(), words.find("a")),
        (0, 0, None)
    );
    for pool in [&words, &copy] {
        assert_eq!((pool.limit(), pool.text_limit()), (7, 70));
    }
    assert_eq!(words.intern("b").to_id().get(), 1);
    assert!(copy.iter().eq(awkward_strings()));
}

#[test]
fn shrinking_keeps_every_id_and_gives_back_unused_capacity() {
    let strings = awkward_strings();
    let [mut grown, mut roomy] = [0, 100_000].map(StrPool::with_capacity);
    for words in [&mut grown, &mut roomy] {
        words.extend(&strings);
        let before = words.memory_usage();
        words.shrink_to_fit();
        assert!(words.memory_usage() < before);
        assert!(words.ids().eq(words.intern_batch(&strings)));
    }
    assert_eq!(grown.memory_usage(), roomy.memory_usage());
    grown.extend((0..5000).map(|number| number.to_string()));
    assert!(grown.iter().all(|text| grown.find(&text) == Some(text)));
}

#[test]
fn a_ref_acts_as_its_text() {
    let words = StrPool::new();
    let moss = words.intern("moss");
    let owned = String::from("moss");
    assert!(moss == *"moss" && moss == "moss" && moss == owned);
    assert!(*"moss" == moss && "moss" == moss && owned == moss && moss != "fern");
    assert_ne!(moss, StrPool::new().intern("moss"));
    let lent: (&Path, &OsStr, &[u8]) = (moss.as_ref(), moss.as_ref(), moss.as_ref());
    assert_eq!(lent, (Path::new("moss"), OsStr::new("moss"), &b"moss"[..]));
    assert_eq!(
        format!("{moss:?} {moss:>5} {words:?}"),
        "\"moss\"  moss {1: \"moss\"}"
    );
    assert_eq!(size_of::<Option<Ref<'_, str>>>(), 3 * size_of::<usize>());
}

#[test]
fn ids_of_text_work_as_any_others() {
    let words: StrPool = ["moss"].into_iter().collect();
    let [known, unknown] = [0, 1].map(|index| Id::<str>::from_index(index).unwrap());
    assert_eq!(
        (words.id_of("moss"), words.resolve(unknown)),
        (Some(known), None)
    );
    assert!(panic_message(|| words[unknown].len()).contains("id 2 is unknown"));
    let lengths: IdMap<str, usize> = words.iter().map(|it| (it.to_id(), it.len())).collect();
    assert_eq!(lengths[known], 4);

    let last = u32::MAX as usize - 1;
    assert_eq!(Id::<str>::from_index(last).map(Id::index), Some(last));
    assert_eq!(Id::<str>::from_index(last + 1), None);
}

#[test]
fn it_saves_exactly_as_a_pool_of_strings() {
    let words: StrPool = awkward_strings().into_iter().collect();
    let owned: Pool<String> = awkward_strings().into_iter().collect();
    let json = serde_json::to_string(&words).unwrap();
    let bytes = postcard::to_stdvec(&words).unwrap();
    assert_eq!(json, serde_json::to_string(&owned).unwrap());
    assert_eq!(bytes, postcard::to_stdvec(&owned).unwrap());

    let from_json: StrPool = serde_json::from_reader(json.as_bytes()).unwrap();
    let from_bytes: StrPool = postcard::from_bytes(&bytes).unwrap();
    assert!(from_json.iter().eq(awkward_strings()) && from_bytes.iter().eq(awkward_strings()));
}

#[test]
fn stored_samples_load_and_duplicates_do_not() {
    let from_json: StrPool = serde_json::from_str(r#"["b","","a"]"#).unwrap();
    let from_bytes: StrPool = postcard::from_bytes(b"\x03\x01b\x00\x01a").unwrap();
    assert!(from_json.iter().eq(["b", "", "a"]) && from_bytes.iter().eq(["b", "", "a"]));

    let error = serde_json::from_str::<StrPool>(r#"["a","b","a"]"#).unwrap_err();
    assert!(error.to_string().contains("positions 1 and 3"), "{error}");
}

/// If growing hashed the stored strings, this would need room in the index that is being grown.
#[test]
fn a_hasher_may_add_a_new_string_whenever_it_runs() {
    #[derive(Default)]
    struct Meddling(DefaultHasher);

    thread_local! {
        static POOL: StrPool<BuildHasherDefault<Meddling>> = StrPool::default();
        static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
    }

    impl Hasher for Meddling {
        fn write(&mut self, bytes: &[u8]) {
            self.0.write(bytes);
            if !bytes.contains(&b'#') {
                assert!(!IS_INSIDE.replace(true), "a stored string was hashed");
                POOL.with(|pool| pool.intern(&format!("#{}", pool.len())).to_id());
                IS_INSIDE.set(false);
            }
        }

        fn finish(&self) -> u64 {
            self.0.finish()
        }
    }

    POOL.with(|pool| {
        let texts = || (0..GROWN).map(|number| number.to_string());
        let ids: Vec<_> = texts().map(|text| pool.intern(&text).to_id()).collect();
        assert_eq!(pool.len(), 2 * ids.len());
        assert!(texts().map(|text| pool.intern(&text).to_id()).eq(ids));
    });
}

#[test]
fn another_hasher_costs_4_bytes_for_each_string_but_the_first() {
    let texts = || (0..ALWAYS_KEPT + 100).map(|number| number.to_string());
    let mut ours: StrPool = texts().collect();
    let mut other: StrPool<BuildHasherDefault<DefaultHasher>> = texts().collect();
    ours.shrink_to_fit();
    other.shrink_to_fit();
    assert_eq!(other.memory_usage(), ours.memory_usage() + 400);
}
