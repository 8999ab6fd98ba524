//! `Symbol`, and the types that `symbols!` declares.

use std::borrow::Cow;
use std::hash::RandomState;
use std::path::Path;
use std::sync::Barrier;

use flyweight::{Error, Flyweight, Id, IdMap, ScopedSymbol, Symbol, SymbolPool, symbols};
use serde::Deserialize;
use serde::de::value::{self, StringDeserializer};

use crate::support::without_allocating;

symbols! {
    struct Word { IF = "if", ELSE = "else", }
    struct Name in NamePool { MAIN = "main", LONG = "a preset too long for its cell" }
}

#[test]
fn take_four_bytes() {
    let sizes = [
        size_of::<Option<Symbol>>(),
        size_of::<Option<Word>>(),
        size_of::<Option<Name>>(),
    ];
    assert_eq!((sizes, size_of::<Symbol>()), ([4; 3], 4));
}

#[test]
fn a_symbol_comes_from_any_string_and_acts_as_its_text() {
    let moss = Symbol::new("moss");
    let mut owned = String::from("moss");
    let all: [Symbol; 10] = [
        "moss".into(),
        (&owned).into(),
        owned.as_mut_str().into(),
        owned.clone().into(),
        Box::<str>::from("moss").into(),
        std::rc::Rc::<str>::from("moss").into(),
        std::sync::Arc::<str>::from("moss").into(),
        Cow::from("moss").into(),
        "moss".parse().unwrap(),
        Symbol::new(&owned),
    ];
    assert_eq!(all, [moss; 10]);
    assert!(moss == *"moss" && moss == "moss" && moss == owned && moss != "fern");
    assert!(*"moss" == moss && "moss" == moss && owned == moss);
    assert_eq!((<&str>::from(moss), String::from(moss)), ("moss", owned));
    assert_eq!(AsRef::<Path>::as_ref(&moss), Path::new("moss"));
    assert_eq!(format!("{moss:?} {moss:>5}"), "\"moss\"  moss");
    assert_eq!((moss.find('s'), Symbol::default().as_str()), (Some(2), ""));
    assert_eq!(without_allocating(|| Symbol::new("moss")), moss);
}

#[test]
fn process_wide_symbols_order_by_text_and_scoped_ones_by_number() {
    let names = NamePool::new();
    let [later, earlier] = ["zz order", "aa order"];
    assert!(Symbol::new(later) > Symbol::new(earlier) && Word::ELSE < Word::IF);
    assert!(names.intern(later) < names.intern(earlier));
}

#[test]
fn each_type_has_a_pool_of_its_own() {
    let word = Word::new("only a word");
    assert_eq!(
        (Word::find("only a word"), Symbol::find("only a word")),
        (Some(word), None)
    );
    assert_eq!(
        Word::pool().find("only a word").unwrap().to_id().get(),
        word.to_id().get()
    );
    assert_eq!(Word::from_id(word.to_id()), Some(word));
    assert_eq!(Word::from_id(Id::new(u32::MAX).unwrap()), None);
}

#[test]
fn presets_are_patterns_and_constants() {
    const ELSE: u32 = Word::ELSE.to_id().get();
    let kind = |pair: (_, [Name; 1])| match pair {
        (Some(Word::IF | Word::ELSE), [Name::MAIN]) => "both",
        (Some(Word::IF), _) => "if",
        _ => "neither",
    };
    let names = NamePool::new();
    let asked = [("else", "main"), ("if", "x"), ("x", "main")];
    let kinds = asked.map(|(word, name)| kind((Some(Word::new(word)), [names.intern(name)])));
    assert_eq!((kinds, ELSE), (["both", "if", "neither"], 2));
}

#[test]
fn comparing_with_a_preset_never_makes_the_pool() {
    symbols!(struct Untouched { A = "a", B = "b" });
    without_allocating(|| assert!(std::hint::black_box(Untouched::A) != Untouched::B));
    // Had the comparison made it, this would not allocate.
    assert!(allocation_counter::measure(|| _ = Untouched::pool()).count_total > 0);
}

#[test]
fn a_preset_reads_before_anything_was_interned_and_so_does_each_newer_symbol() {
    symbols!(struct Unread { A = "a", B = "too long for its cell" });
    assert_eq!(
        [Unread::B.as_str(), &Unread::A],
        ["too long for its cell", "a"]
    );
    for text in (0..200).map(|number| number.to_string()) {
        let symbol = Unread::new(&text);
        // The first read learns that the pool has grown, and the second need not.
        assert_eq!([symbol.as_str(), symbol.as_str()], [&text; 2]);
    }
}

#[test]
fn a_forged_symbol_panics_whether_or_not_its_pool_was_made() {
    symbols!(struct Forged { A = "a" });
    let number = std::num::NonZeroU32::new(2).unwrap();
    for _ in 0..2 {
        let message = crate::support::panic_message(|| Forged { number }.as_str());
        assert!(message.contains("id 2 is unknown"), "{message}");
    }
}

#[test]
fn a_preset_has_its_number_whichever_thread_or_string_comes_first() {
    symbols!(struct Raced { FIRST = "first", SECOND = "second" });
    let start = Barrier::new(8);
    std::thread::scope(|scope| {
        for thread in 0..8 {
            let start = &start;
            scope.spawn(move || {
                start.wait();
                assert!(Raced::new(thread.to_string()).to_id().get() > 2);
                assert_eq!(
                    [Raced::new("second"), Raced::new("first")],
                    [Raced::SECOND, Raced::FIRST]
                );
            });
        }
    });
    assert_eq!(Raced::pool().len(), 10);
}

#[test]
fn a_scoped_pool_always_begins_with_the_presets() {
    let mut cleared: NamePool = ["x", "main"].into_iter().collect();
    assert!(cleared.iter().map(|name| &cleared[name]).skip(2).eq(["x"]));
    cleared.set_limit(1);
    cleared.set_text_limit(0);
    cleared.clear();
    assert_eq!((cleared.limit(), cleared.text_limit()), (1, 0));
    assert_eq!(cleared.try_intern("x"), Err(Error::Full));

    for names in [
        NamePool::new(),
        NamePool::with_capacity(9),
        cleared.clone(),
        cleared,
    ] {
        assert!(names.ids().eq([Name::MAIN, Name::LONG]));
        assert_eq!(
            (names.find("main"), names.text_len()),
            (Some(Name::MAIN), 34)
        );
    }
    let names = NamePool::with_hasher(RandomState::new());
    let found = names.intern_batch(["x", "main"]);
    assert_eq!(format!("{found:?}"), "[Name(3), Name(1)]");
}

#[test]
fn a_scoped_symbol_is_checked_by_resolve() {
    let names = NamePool::new();
    let unknown = Name::from_id(Id::new(3).unwrap());
    assert_eq!(
        (names.resolve(unknown), names.resolve(Id::new(3).unwrap())),
        (None, None)
    );
    assert_eq!(names.resolve(Name::MAIN.to_id()), Some(Name::MAIN));
}

#[test]
fn a_type_without_presets_needs_no_braces() {
    symbols! {
        struct Host in HostPool;
        struct Between { ONLY = "only" }
        struct Tag;
    }
    let hosts = HostPool::new();
    assert!(hosts.is_empty() && Tag::pool().is_empty());
    assert_eq!(hosts.intern("a").to_id().get(), 1);
    assert_eq!(Tag::new("b").to_id().get(), 1);
    assert_eq!(Between::ONLY, "only");
}

#[test]
fn generic_code_needs_no_bound_but_scoped_symbol() {
    fn note_length<N: ScopedSymbol>(pool: &SymbolPool<N>, symbol: N) -> IdMap<N, usize> {
        let known = pool.resolve(symbol).unwrap();
        IdMap::from_iter([(Id::from(known), pool[known].len())])
    }
    let lengths = note_length(&NamePool::new(), Name::LONG);
    assert_eq!(lengths[Name::LONG.to_id()], 30);
}

#[test]
fn symbols_are_fields_of_flyweights() {
    #[derive(Flyweight, Debug)]
    struct Call(Symbol, Name);

    let calls = CallFactory::new();
    let call = || calls.get(Symbol::new("print"), Name::MAIN);
    assert_eq!(call(), without_allocating(call));
}

#[test]
fn stored_samples_load_and_save_alike() {
    type Saved = (Symbol, Word, Name, NamePool);
    let json = r#"["moss","if",3,["main","a preset too long for its cell","x"]]"#;
    let bytes = b"\x04moss\x02if\x03\x03\x04main\x1ea preset too long for its cell\x01x";
    let loaded: [Saved; 2] = [
        serde_json::from_str(json).unwrap(),
        postcard::from_bytes(bytes).unwrap(),
    ];
    for saved in loaded {
        assert_eq!(
            (saved.0.as_str(), saved.1, &saved.3[saved.2]),
            ("moss", Word::IF, "x")
        );
        assert_eq!(serde_json::to_string(&saved).unwrap(), json);
        assert_eq!(postcard::to_stdvec(&saved).unwrap(), bytes);
    }
}

#[test]
fn a_saved_pool_without_the_presets_is_refused() {
    for (json, missing) in [
        ("[]", "1 is not \"main\""),
        (r#"["main","x"]"#, "2 is not \"a preset"),
    ] {
        let error = serde_json::from_str::<NamePool>(json)
            .unwrap_err()
            .to_string();
        assert!(error.contains("Name") && error.contains(missing), "{error}");
    }
}

#[test]
fn loading_a_known_symbol_allocates_nothing() {
    let known = Symbol::new("two\nlines");
    let borrowed = without_allocating(|| postcard::from_bytes::<Symbol>(b"\x09two\nlines"));
    assert_eq!(borrowed, Ok(known));

    let owned = StringDeserializer::<value::Error>::new(known.to_string());
    assert_eq!(without_allocating(|| Symbol::deserialize(owned)), Ok(known));

    // The first string makes the reader's own buffer for escapes.
    let mut escaped = serde_json::Deserializer::from_str(r#""two\nlines" "two\nlines""#);
    let mut next = || Symbol::deserialize(&mut escaped).unwrap();
    assert_eq!([next(), without_allocating(next)], [known; 2]);
}

#[test]
fn at_the_limit_loading_and_parsing_are_errors() {
    symbols!(struct Scarce { ONLY = "only" });
    Scarce::pool().set_limit(1);
    assert_eq!(
        serde_json::from_str::<Scarce>("\"only\"").unwrap(),
        Scarce::ONLY
    );
    let error = serde_json::from_str::<Scarce>("\"more\"").unwrap_err();
    assert!(error.to_string().contains("is full"), "{error}");
    assert_eq!(
        [Scarce::try_new("more"), "more".parse()],
        [Err(Error::Full); 2]
    );
}

/// Takes every name that the macro might lean on.
#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod hostile {
    #![no_implicit_prelude]

    use ::flyweight as renamed;

    struct str;
    struct bool;
    struct Option;
    struct Result;
    struct String;
    struct Clone;
    mod core {}
    mod std {}
    mod flyweight {}
    const text: () = ();
    const number: () = ();
    const f: () = ();

    macro_rules! declare {
        ($vis:vis $name:ident $preset:ident $text:literal) => {
            renamed::symbols!($vis struct $name { $preset = $text });
        };
    }

    declare!(pub(super) S r#type r"type");
    renamed::symbols! {
        #[cfg(any())]
        pub struct D in U { GONE = "gone" }
        #[cfg(all())]
        pub struct D in U {
            #[cfg(any())]
            HIDDEN = "hidden",
            shown = "`shown`",
        }
        pub struct Empty in Nothing {}
    }
}

#[test]
fn the_macro_is_hygienic_and_passes_attributes_on() {
    use hostile::{D, Nothing, S, U};

    assert_eq!(S::new("type"), S::r#type);
    assert_eq!(
        (U::new().intern("`shown`"), D::shown.to_id().get()),
        (D::shown, 2)
    );
    assert!(Nothing::new().is_empty());
}

#[test]
fn three_thousand_presets_compile() {
    mod many {
        include!(concat!(env!("OUT_DIR"), "/many_presets.rs"));
    }
    assert_eq!(many::Many::new("word 2999"), many::Many::WORD_2999);
    assert_eq!(many::Many::WORD_2999.to_id().get(), 3000);
}
