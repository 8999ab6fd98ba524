//! Symbols in merges, in sweeps and inside `SaveOnce`.

use flyweight::{
    Flyweight, HasIds, IdMap, Merge, RemapError, SaveOnce, StrPool, Sweep, Symbol, symbols,
};

use crate::program::id;
use crate::stored::assert_stored_once;
use crate::support::Colliding;

symbols! {
    struct Word { IF = "if" }
    struct Name in NamePool { MAIN = "main", SELF = "self" }
    struct Label in LabelPool {}
}

fn texts(names: &NamePool) -> Vec<&str> {
    names.iter().map(|name| &names[name]).collect()
}

#[test]
fn a_merge_moves_each_pools_symbols_and_leaves_their_presets() {
    #[derive(Flyweight, HasIds)]
    struct Item(Name, Label, Word);

    let (names, labels, items) = (NamePool::new(), LabelPool::new(), ItemFactory::new());
    names.intern("ours");
    let plain = <StrPool>::from_iter(["a", "b"]);

    let (mut their_names, mut their_labels) = (NamePool::<Colliding>::default(), LabelPool::new());
    let (mut their_plain, mut their_items) = (<StrPool>::from_iter(["c"]), ItemFactory::new());
    let (name, label) = (their_names.intern("theirs"), their_labels.intern("loop"));
    let item = their_items.get(name, label, Word::new("word")).to_id();
    let mut roots = (item, Name::SELF, id::<str>(1));

    let moved = Merge::new()
        .with(&items, &mut their_items)
        .with(&names, &mut their_names)
        .with(&labels, &mut their_labels)
        .with(&plain, &mut their_plain)
        .run(&mut roots)
        .unwrap();

    assert_eq!(texts(&names), ["main", "self", "ours", "theirs"]);
    let Item(new_name, label, word) = items[roots.0];
    assert_eq!(
        [&names[new_name], &labels[label], &word],
        ["theirs", "loop", "word"]
    );
    assert_eq!((roots.1, &plain[roots.2]), (Name::SELF, "c"));
    assert_eq!(moved.get(name.to_id()), Some(new_name.to_id()));
    assert!(their_names.iter().eq([Name::MAIN, Name::SELF]));
    assert_eq!(their_names.find("self"), Some(Name::SELF));
}

#[test]
fn their_presets_need_no_room() {
    let (ours, mut theirs) = (NamePool::new(), NamePool::new());
    theirs.intern("moss");
    ours.set_limit(3);
    ours.set_text_limit(11);
    let outcome = Merge::new().with(&ours, &mut theirs).run(&mut ());
    assert!(matches!(outcome, Err(RemapError::NoRoom { id: 3, .. })));
    ours.set_text_limit(12);
    Merge::new().with(&ours, &mut theirs).run(&mut ()).unwrap();
    assert_eq!(texts(&ours), ["main", "self", "moss"]);
}

#[test]
fn a_sweep_keeps_the_presets_and_their_entries() {
    let mut names = NamePool::new();
    let [dead, mut live, noted] = ["dead", "live", "noted"].map(|text| names.intern(text));
    let mut notes = IdMap::from_iter([(Name::SELF.to_id(), noted), (dead.to_id(), dead)]);
    names.set_limit(0);

    let sweep = Sweep::new().with(&mut names);
    let moved = sweep.run(&mut (&mut notes, &mut live)).unwrap();

    assert_eq!(texts(&names), ["main", "self", "live", "noted"]);
    let noted = notes[Name::SELF.to_id()];
    assert_eq!(
        (&names[live], &names[noted], notes.len()),
        ("live", "noted", 1)
    );
    assert_eq!(moved.get(Name::MAIN.to_id()), Some(Name::MAIN.to_id()));
    assert_eq!((moved.get(dead.to_id()), names.limit()), (None, 0));
}

#[test]
fn a_scoped_symbol_needs_its_pool_and_a_process_wide_one_does_not() {
    let outcome = Sweep::new().run(&mut (Word::IF, Symbol::new("moss"), Name::SELF));
    assert!(matches!(
        outcome,
        Err(RemapError::UnlistedType { id: 2, .. })
    ));

    let mut uses = IdMap::from_iter([(Word::IF.to_id(), 3)]);
    Sweep::new().keep::<Word>().run(&mut uses).unwrap();
    assert_eq!(uses[Word::IF.to_id()], 3);
}

#[test]
fn a_process_wide_symbol_is_saved_once() {
    let words = ["if", "moss", "if", "moss"].map(Word::new).to_vec();
    let symbols = (words, Symbol::new("moss"));
    assert_stored_once(&symbols, "save-once-symbols");
    assert_eq!(
        postcard::to_stdvec(&[Word::IF; 2]).unwrap(),
        b"\x02if\x02if"
    );
}

#[test]
fn a_reference_to_another_types_symbol_is_refused() {
    let bytes = SaveOnce::to_bytes(&(Word::IF, Word::IF)).unwrap();
    assert!(SaveOnce::<(Word, Word)>::from_bytes(&bytes).is_ok());
    assert!(SaveOnce::<(Word, Symbol)>::from_bytes(&bytes).is_err());
}
