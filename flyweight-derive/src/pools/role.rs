//! Reads `#[pool]` and `#[pool(kept)]`.

use syn::{Attribute, Error, Ident, Meta};

use crate::has_ids;
use crate::options::{Target, Vocabulary};

const POOL: Vocabulary = Vocabulary {
    attribute: "pool",
    example: "kept",
    on_types: &[],
    on_fields: &["kept"],
};

pub enum Role {
    Moving,
    Kept,
    Root(has_ids::Role),
}

impl Role {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Self {
        let mut marks = named("pool", attributes);
        let Some(mark) = marks.next() else {
            return Self::Root(has_ids::Role::parse(attributes, errors));
        };
        let twice = "`#[pool]` is given twice; remove one";
        errors.extend(marks.map(|extra| Error::new_spanned(extra, twice)));
        let on_a_pool = "a pool's values are always looked into; remove `#[has_ids(..)]`, \
                         and write `#[pool(kept)]` if its ids are to stay";
        errors.extend(named("has_ids", attributes).map(|it| Error::new_spanned(it, on_a_pool)));

        if let Meta::Path(_) = mark.meta {
            return Self::Moving;
        }
        if matches!(&mark.meta, Meta::List(list) if list.tokens.is_empty()) {
            return Self::Moving;
        }
        if mark.parse_args::<Ident>().is_ok_and(|word| word == "skip") {
            let message = "to leave out a field that is no pool, write `#[has_ids(skip)]` instead";
            errors.push(Error::new_spanned(mark, message));
            return Self::Root(has_ids::Role::Skipped);
        }
        // Also after a mistake, since this asks the least of the field.
        let mark = std::slice::from_ref(mark);
        POOL.read(Target::Field, mark, errors, |kept| kept.flag(()));
        Self::Kept
    }
}

pub fn refuse_on_type(attributes: &[Attribute]) -> impl Iterator<Item = Error> {
    let message = "`#[pool]` does not go on a type; move it to each field that is a pool";
    named("pool", attributes).map(move |mark| Error::new_spanned(mark, message))
}

fn named<'a>(name: &str, attributes: &'a [Attribute]) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |it| it.path().is_ident(name))
}
