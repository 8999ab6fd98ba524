//! Symbols in merges, in sweeps and inside `SaveOnce`.

use flyweight::{Flyweight, HasIds, IdMap, Pools, RemapError, SaveOnce, StrPool, Symbol, symbols};

use crate::program::{One, Program, id};
use crate::stored::assert_stored_once;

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

    #[derive(Default, Pools)]
    struct Side {
        #[pool]
        items: ItemFactory,
        #[pool]
        names: NamePool,
        #[pool]
        labels: LabelPool,
        #[pool]
        plain: StrPool,
    }

    let [mut ours, mut theirs] = <[Side; 2]>::default();
    ours.names.intern("ours");
    ours.plain.extend(["a", "b"]);
    theirs.plain.intern("c");
    let name = theirs.names.intern("theirs");
    let label = theirs.labels.intern("loop");
    let item = theirs.items.get(name, label, Word::new("word")).to_id();
    let mut roots = (item, Name::SELF, id::<str>(1));

    let moved = ours.merge(&mut theirs, &mut roots).unwrap();

    let Side {
        items,
        names,
        labels,
        plain,
    } = ours;
    assert_eq!(texts(&names), ["main", "self", "ours", "theirs"]);
    let Item(new_name, label, word) = items[roots.0];
    assert_eq!(
        [&names[new_name], &labels[label], &word],
        ["theirs", "loop", "word"]
    );
    assert_eq!((roots.1, &plain[roots.2]), (Name::SELF, "c"));
    assert_eq!(moved.get(name.to_id()), Some(new_name.to_id()));
    assert!(theirs.names.iter().eq([Name::MAIN, Name::SELF]));
    assert_eq!(theirs.names.find("self"), Some(Name::SELF));
}

#[test]
fn their_presets_need_no_room() {
    let [mut ours, mut theirs] = <[NamePool; 2]>::default();
    theirs.intern("moss");
    ours.set_limit(3);
    ours.set_text_limit(11);
    let outcome = One(&mut ours).merge(&mut One(&mut theirs), &mut ());
    assert!(matches!(outcome, Err(RemapError::NoRoom { id: 3, .. })));
    ours.set_text_limit(12);
    One(&mut ours)
        .merge(&mut One(&mut theirs), &mut ())
        .unwrap();
    assert_eq!(texts(&ours), ["main", "self", "moss"]);
}

#[test]
fn a_sweep_keeps_the_presets_and_their_entries() {
    let mut names = NamePool::new();
    let [dead, mut live, noted] = ["dead", "live", "noted"].map(|text| names.intern(text));
    let mut notes = IdMap::from_iter([(Name::SELF.to_id(), noted), (dead.to_id(), dead)]);
    names.set_limit(0);

    let moved = One(&mut names).sweep(&mut (&mut notes, &mut live)).unwrap();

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
    let mut program = Program::default();
    let outcome = program.sweep(&mut (Word::IF, Symbol::new("moss"), Name::SELF));
    assert!(matches!(
        outcome,
        Err(RemapError::UnlistedType { id: 2, .. })
    ));

    let mut uses = IdMap::from_iter([(Word::IF.to_id(), 3)]);
    let moss = Word::new("moss").to_id();
    uses.insert(moss, 4);
    let moved = program.sweep(&mut uses).unwrap();
    assert_eq!((uses[Word::IF.to_id()], uses[moss]), (3, 4));
    assert_eq!(moved.get(moss), Some(moss));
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
fn a_reference_to_another_types_symbol_gives_its_text() {
    let bytes = SaveOnce::to_bytes(&(Word::IF, Word::IF)).unwrap();
    assert!(SaveOnce::<(Word, Word)>::from_bytes(&bytes).is_ok());
    let (word, symbol) = SaveOnce::<(Word, Symbol)>::from_bytes(&bytes).unwrap();
    assert_eq!(word.as_str(), symbol.as_str());
}
