//! The fields that are no pools.

use flyweight::{Id, Pools, RemapError, StrPool};

use crate::program::id;

#[derive(Default, Pools)]
struct Text {
    title: Option<Id<str>>,
    #[pool]
    words: StrPool,
    line: Vec<Id<str>>,
    #[has_ids(skip)]
    foreign: Option<Id<str>>,
}

fn text(title: &str, line: &str) -> Text {
    let mut text = Text::default();
    text.foreign = Some(text.words.intern("unused").to_id());
    text.line = text.words.intern_batch(line.split(' '));
    text.title = Some(text.words.intern(title).to_id());
    text
}

fn spell<'a>(words: &'a StrPool, text: &Text) -> Vec<&'a str> {
    let ids = text.title.iter().chain(&text.line);
    ids.map(|&word| &words[word]).collect()
}

#[test]
fn a_sweep_keeps_and_rewrites_every_field_and_the_further_roots() {
    let mut text = text("Song", "to and fro");
    let mut note = text.words.intern("note").to_id();
    text.sweep(&mut note).unwrap();
    assert_eq!(spell(&text.words, &text), ["Song", "to", "and", "fro"]);
    assert_eq!((&text.words[note], text.words.len()), ("note", 5));
    assert_eq!(text.foreign, Some(id(1)));
}

#[test]
fn a_merge_rewrites_their_fields_and_never_looks_at_ours() {
    let mut ours = text("Ours", "up and down");
    let mut theirs = text("Theirs", "down we go");
    let mut note = theirs.words.intern("note").to_id();
    ours.foreign = ours.title.replace(id(99));

    ours.merge(&mut theirs, &mut note).unwrap();

    assert_eq!(spell(&ours.words, &theirs), ["Theirs", "down", "we", "go"]);
    assert_eq!((&ours.words[note], ours.title), ("note", Some(id(99))));
    ours.title = ours.foreign;
    assert_eq!(spell(&ours.words, &ours), ["Ours", "up", "and", "down"]);
}

#[test]
fn an_unknown_id_in_a_field_is_an_error() {
    let mut damaged = text("Song", "la");
    damaged.line.push(id(4));
    let errors = [
        damaged.check(&()).err(),
        damaged.sweep(&mut ()).err(),
        Text::default().merge(&mut damaged, &mut ()).err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(RemapError::UnknownId { id: 4, .. })));
    }
    assert_eq!(damaged.words.len(), 3);
}
