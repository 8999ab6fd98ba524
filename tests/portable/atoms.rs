//! An atom keeps text inside a word, and a node's layout depends on the size of a pointer.

use std::collections::HashSet;

use flyweight::{Atom, CountedPool, Shared};

use super::strings::awkward_strings;

flyweight::atoms! {
    struct Lengths { EMPTY = "", THREE = "abc", SEVEN = "abcdefg", EIGHT = "abcdefgh", NUL = "a\0" }
}

/// Around each length at which an atom changes its way, and with no two bytes alike nearby.
fn texts() -> Vec<String> {
    let letters = ('a'..='z').cycle();
    let prefixes = (0..40).chain(250..260).chain([70_000]);
    let mut texts = awkward_strings();
    texts.extend(prefixes.map(|len| String::from_iter(letters.clone().take(len))));
    texts.sort();
    texts.dedup();
    texts
}

#[cfg_attr(test, test)]
pub fn atoms_keep_text_of_every_length_apart() {
    assert_eq!((size_of::<Atom>(), size_of::<Option<Atom>>()), (8, 8));
    let texts = texts();
    let atoms: Vec<_> = texts.iter().map(Lengths::new).collect();
    assert!(atoms.iter().map(Lengths::as_str).eq(&texts));
    assert!(atoms.is_sorted());
    assert!(texts.iter().map(Lengths::new).eq(atoms.iter().cloned()));
    assert_eq!(HashSet::<_>::from_iter(&atoms).len(), texts.len());

    let presets = [
        Lengths::EMPTY,
        Lengths::THREE,
        Lengths::SEVEN,
        Lengths::EIGHT,
        Lengths::NUL,
    ];
    assert_eq!(
        presets,
        ["", "abc", "abcdefg", "abcdefgh", "a\0"].map(Lengths::new)
    );
    assert!(matches!(Lengths::new("abcdefg"), Lengths::SEVEN));

    let counted = texts.iter().filter(|it| it.len() > 7 && *it != "abcdefgh");
    assert_eq!(Lengths::pool().len(), counted.clone().count());
    assert_eq!(
        Lengths::pool().text_len(),
        counted.map(String::len).sum::<usize>()
    );
    drop(atoms);
    assert_eq!((Lengths::pool().len(), Lengths::pool().text_len()), (0, 0));
}

#[cfg_attr(test, test)]
pub fn counted_values_of_any_layout() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[repr(align(256))]
    struct Aligned(u8);

    fn check<E: Clone + std::hash::Hash + Eq + 'static>(elements: [E; 3]) {
        let lists = CountedPool::<[E]>::new();
        let held = [0, 1, 2, 3].map(|len| lists.intern(&elements[..len]));
        for (len, list) in held.iter().enumerate() {
            assert!(*list == elements[..len] && list.as_ptr().is_aligned());
            assert!(*list == lists.intern(&elements[..len]));
        }
        assert_eq!((lists.len(), lists.text_len()), (4, 6 * size_of::<E>()));

        let value = CountedPool::<E>::new().intern(&elements[2]);
        assert!(*value == elements[2] && std::ptr::from_ref(&*value).is_aligned());
    }
    check([(); 3]);
    check([1_u8, 2, 3]);
    check([1_u128, 2, u128::MAX]);
    check([1, 2, 3].map(Aligned));
    check(["a", "b", "a string of its own"].map(String::from));

    let texts = texts();
    let held = CountedPool::<str>::new().intern_batch(&texts);
    assert_eq!(held, texts);
    assert_eq!(size_of::<Option<Shared<str>>>(), size_of::<usize>());
}
