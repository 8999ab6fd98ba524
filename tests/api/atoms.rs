//! `Atom`, and the types that `atoms!` declares. A test that reads a pool declares a type of its own.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::thread;

use flyweight::{Atom, Error, Flyweight, atoms};

use crate::support::{bytes_kept, panic_message, without_allocating};

atoms!(struct Tag { DIV = "div", BLOCKQUOTE = "blockquote", FIGCAPTION = "figcaption" });

#[test]
fn an_atom_comes_from_any_string_and_acts_as_its_text() {
    for text in ["moss", "a long stretch of moss"] {
        let atom = Atom::new(text);
        let mut owned = String::from(text);
        let all: [Atom; 11] = [
            text.into(),
            (&owned).into(),
            owned.as_mut_str().into(),
            owned.clone().into(),
            Box::<str>::from(text).into(),
            std::rc::Rc::<str>::from(text).into(),
            std::sync::Arc::<str>::from(text).into(),
            Cow::from(text).into(),
            text.parse().unwrap(),
            Atom::new(&owned),
            Atom::new(&atom),
        ];
        assert!(all.iter().all(|other| *other == atom));
        assert!(atom == *text && atom == text && atom == owned && atom != "fern");
        assert!(*text == atom && text == atom && owned == atom);
        assert_eq!(AsRef::<Path>::as_ref(&atom), Path::new(text));
        assert_eq!(format!("{atom:?} {atom:>5}"), format!("{text:?} {text:>5}"));
        assert_eq!(atom.find('m'), text.find('m'));
        assert_eq!(String::from(atom), owned);
    }
    assert_eq!(Atom::default(), "");
    assert!(Atom::new("zz made first") > Atom::new("aa made second"));
}

#[test]
fn an_atom_goes_wherever_a_string_does() {
    fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_plain::<(Atom, Tag, &flyweight::AtomPool)>();
}

#[test]
fn presets_are_patterns_and_constants() {
    static BLOCKS: [Tag; 2] = [Tag::DIV, Tag::BLOCKQUOTE];
    let kind = |tag: Option<&Tag>| match tag {
        Some(&Tag::DIV | &Tag::BLOCKQUOTE) => "block",
        Some(&Tag::FIGCAPTION) => "caption",
        _ => "other",
    };
    let asked = ["div", "blockquote", "figcaption", "blockquotes", "di"];
    let kinds = asked.map(|text| kind(Some(&Tag::new(text))));
    assert_eq!(kinds, ["block", "block", "caption", "other", "other"]);
    assert_eq!(BLOCKS, ["div", "blockquote"]);
}

#[test]
fn short_text_and_presets_allocate_nothing_and_are_never_refused() {
    atoms!(struct Bare { LONG = "longer than seven bytes" });
    Bare::pool().set_limit(0);
    without_allocating(|| {
        for text in ["", "seven b", "longer than seven bytes"] {
            assert_eq!(Bare::new(text).clone(), text);
            assert_eq!(Bare::find(text), Some(Bare::new(text)));
        }
        assert_eq!(Bare::try_new("eight by"), Err(Error::Full));
        assert_eq!(Bare::find("eight by"), None);
    });
    assert_eq!(Bare::new("longer than seven bytes"), Bare::LONG);
    assert_eq!((Bare::pool().len(), Bare::pool().memory_usage()), (0, 0));
}

#[test]
fn other_text_takes_one_allocation_until_its_last_copy_drops() {
    atoms!(
        struct Host;
    );
    for (len, beside) in [(8, 13), (254, 13), (255, 21)] {
        let text = "a".repeat(len);
        // This gives its shard a table.
        drop(Host::new(&text));
        let before = Host::pool().memory_usage();

        let mut first = None;
        let made = allocation_counter::measure(|| first = Some(Host::new(&text)));
        assert_eq!(
            (made.count_total, made.bytes_total),
            (1, (len + beside) as u64)
        );
        assert_eq!(Host::pool().memory_usage(), before + len + beside);

        let second = without_allocating(|| Host::new(&text));
        let third = without_allocating(|| second.clone());
        assert_eq!(bytes_kept(|| drop((first, second))).1, 0);
        assert_eq!(Host::find(&text).as_ref(), Some(&third));
        assert_eq!(bytes_kept(|| drop(third)).1, -made.bytes_current);
        assert_eq!((Host::find(&text), Host::pool().len()), (None, 0));
    }
}

#[test]
fn each_type_has_a_pool_and_limits_of_its_own() {
    atoms! {
        struct Scarce;
        struct Plenty;
    }
    Scarce::pool().set_limit(1);
    let only = Scarce::new("the only one");
    assert_eq!(Plenty::find("the only one"), None);
    assert_eq!(Plenty::new("one too many"), "one too many");
    assert_eq!(Scarce::try_new("the only one").as_ref(), Ok(&only));
    assert_eq!(
        bytes_kept(|| Scarce::try_new("one too many")),
        (Err(Error::Full), 0)
    );
    assert_eq!("one too many".parse::<Scarce>(), Err(Error::Full));
    assert!(panic_message(|| Scarce::new("one too many")).contains("is full"));
    assert_eq!(
        (Scarce::pool().limit(), Plenty::pool().limit()),
        (1, usize::MAX)
    );
    drop(only);
    assert!(Scarce::try_new("one too many").is_ok());

    Plenty::pool().set_text_limit(20);
    let _held = Plenty::new("eleven byte");
    assert_eq!(Plenty::try_new("ten bytes."), Err(Error::Full));
    assert!(Plenty::try_new("nine byte").is_ok());
}

#[test]
fn agrees_with_a_plain_map() {
    atoms!(struct Modelled { PRESET = "000000003" });
    let mut rng = fastrand::Rng::with_seed(5);
    let mut held: HashMap<String, Vec<Modelled>> = HashMap::new();
    let is_counted = |text: &str| text.len() > 7 && text != "000000003";
    for step in 0..40_000 {
        let key = rng.usize(..1500);
        let text = format!("{key:0$}", 6 + key % 12);
        let known = held.get(&text).map(|copies| copies[0].clone());
        match is_counted(&text) {
            true => assert_eq!(Modelled::find(&text), known),
            false => assert_eq!(Modelled::find(&text).unwrap(), text),
        }
        // By turns it mostly grows and mostly shrinks.
        if rng.u8(..10) < [8, 1][step / 10_000 % 2] {
            let atom = Modelled::new(&text);
            assert!(atom == text && known.is_none_or(|known| known == atom));
            held.entry(text).or_default().push(atom);
        } else {
            drop(known);
            held.remove(&text);
        }
        if step % 100 == 0 {
            let counted = held.keys().filter(|text| is_counted(text));
            assert_eq!(Modelled::pool().len(), counted.clone().count());
            assert_eq!(
                Modelled::pool().text_len(),
                counted.map(String::len).sum::<usize>()
            );
        }
    }
}

#[test]
fn the_index_shrinks_as_atoms_go_and_memory_usage_is_exact() {
    const COUNT: usize = 200_000;
    atoms!(
        struct Many;
    );
    drop(Tag::new("the first hasher draws its seed"));
    let texts: Vec<_> = (0..COUNT).map(|number| format!("{number:015}")).collect();
    let mut held = Vec::with_capacity(COUNT);
    let ((), peak) = bytes_kept(|| held.extend(texts.iter().map(Many::new)));
    assert_eq!(Many::pool().memory_usage() as i64, peak);
    assert!(peak < 42 * COUNT as i64, "{peak} bytes");
    let left = peak + bytes_kept(|| held.clear()).1;
    assert_eq!(Many::pool().memory_usage() as i64, left);
    assert!(left < 40_000, "{left} bytes");
}

#[test]
fn texts_whose_hashes_collide_stay_apart() {
    atoms!(
        struct Crowded;
    );
    // A table keeps 32 bits of a hash, so about 19 pairs of these agree, whatever the seed.
    let text = |number: u32| {
        format!(
            "{:016x}",
            u64::from(number).wrapping_mul(0x2545_f491_4f6c_dd1d)
        )
    };
    let texts: Vec<_> = (0..400_000).map(text).collect();
    let held: Vec<_> = texts.iter().map(Crowded::new).collect();
    assert!(held == texts && Crowded::pool().len() == texts.len());
    assert!(texts.iter().map(Crowded::new).eq(held.iter().cloned()));
}

#[test]
fn a_hash_goes_by_the_order_of_creation_and_not_by_the_text_or_an_address() {
    atoms! {
        struct Ours { PRESET = "a long preset" }
        struct Theirs { PRESET = "another long preset" }
    }
    let fixed = BuildHasherDefault::<DefaultHasher>::default();
    let ours = ["the first of ours", "our second", "short", "a long preset"].map(Ours::new);
    let theirs = [
        "their first",
        "the first of ours",
        "short",
        "another long preset",
    ];
    let theirs = theirs.map(Theirs::new);
    let hashes = ours.each_ref().map(|atom| fixed.hash_one(atom));
    assert_eq!(hashes, theirs.each_ref().map(|atom| fixed.hash_one(atom)));
    assert_eq!(HashSet::from(hashes).len(), 4);
    assert_eq!(hashes[1], fixed.hash_one(Ours::new("our second")));
}

#[test]
fn threads_that_make_and_drop_never_see_two_atoms_for_a_text() {
    atoms!(
        struct Raced;
    );
    const TEXTS: [&str; 3] = ["the first text", "the second text", "the third text"];
    // Exactly enough, so that a dying atom which kept its place would be seen.
    Raced::pool().set_limit(TEXTS.len());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for text in TEXTS.into_iter().cycle().take(20_000) {
                    let held = Raced::new(text);
                    assert!(held == text && held == Raced::new(text));
                }
            });
        }
    });
    assert_eq!((Raced::pool().len(), Raced::pool().text_len()), (0, 0));
}

#[test]
fn atoms_come_and_go_while_a_threads_locals_are_destroyed() {
    atoms!(
        struct Late;
    );
    struct Farewell(Late);

    impl Drop for Farewell {
        fn drop(&mut self) {
            assert_eq!(Late::new("held to the end"), self.0);
            assert_eq!(Late::new("made at the end"), "made at the end");
        }
    }

    thread_local!(static HELD: RefCell<Option<Farewell>> = const { RefCell::new(None) });
    let hold = || HELD.set(Some(Farewell(Late::new("held to the end"))));
    thread::spawn(hold).join().unwrap();
    assert!(Late::pool().is_empty());
}

#[test]
fn text_whose_drop_panics_leaks_no_atom() {
    atoms!(
        struct Lent;
    );
    struct Explosive;

    impl AsRef<str> for Explosive {
        fn as_ref(&self) -> &str {
            "about to explode"
        }
    }

    impl Drop for Explosive {
        fn drop(&mut self) {
            panic!("{}", self.as_ref());
        }
    }

    let held = Lent::new("about to explode");
    panic_message(|| Lent::new(Explosive));
    panic_message(|| Lent::find(Explosive));
    drop(held);
    assert!(Lent::pool().is_empty());
}

#[test]
fn atoms_are_fields_of_flyweights() {
    atoms!(
        struct Name;
    );

    #[derive(Flyweight, Debug)]
    #[flyweight(counted)]
    struct Element(Name, Option<Tag>, Vec<(Name, Atom)>);

    let elements = ElementFactory::new();
    let name = Name::new("my-element");
    let attributes = [(Name::new("data-colour"), Atom::new("green"))];
    let get = || elements.get(&name, Some(&Tag::DIV), &attributes);
    let element = get();
    assert_eq!(without_allocating(get), element);
    drop((name, attributes));
    assert_eq!(Name::pool().len(), 2);
    drop(element);
    assert!(Name::pool().is_empty());
}

/// Takes every name that the macro might lean on.
#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod hostile {
    #![no_implicit_prelude]

    use ::flyweight as renamed;

    struct str;
    struct u32;
    struct Option;
    struct Result;
    struct Clone;
    mod core {}
    mod std {}
    mod flyweight {}
    const text: () = ();
    const word: () = ();
    fn drop() {}

    renamed::atoms! {
        #[cfg(any())]
        pub struct Word { GONE = "gone" }
        #[cfg(all())]
        pub struct Word {
            #[cfg(any())]
            HIDDEN = "hidden from view",
            r#type = r"a type of word",
            PRESETS = "a preset's name",
        }
        pub struct AtomType {}
    }
}

#[test]
fn the_macro_is_hygienic_and_passes_attributes_on() {
    use hostile::{AtomType, Word};

    assert_eq!(Word::new("a type of word"), Word::r#type);
    assert_eq!(Word::new("a preset's name"), Word::PRESETS);
    assert_eq!(AtomType::new("a type of word"), "a type of word");
}

#[test]
fn each_of_three_thousand_presets_is_found() {
    mod many {
        include!(concat!(env!("OUT_DIR"), "/many_atoms.rs"));
    }
    use many::Many;

    let all: HashSet<_> = (0..3000)
        .map(|it| Many::new(format!("word {it}")))
        .collect();
    assert!(all.len() == 3000 && all.contains(&Many::WORD_2999) && Many::pool().is_empty());
    assert_eq!(Many::find("word 3000"), None);
}
