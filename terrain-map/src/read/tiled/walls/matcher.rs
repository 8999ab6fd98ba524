//! Which of the caller's names each layer, object and tile has, and what became of each name.

use std::rc::Rc;

use super::{
    lists::nothing_has,
    names::{self, Owner},
};
use crate::read::{
    ReadError,
    error::quoted,
    terrains::ByNumber,
    tiled::{
        document::Object,
        layers::Placed,
        source::Source,
        tilesets::{Found, Tilesets, Unreadable},
    },
};

/// Some of the names, by their places in order.
pub type Matches = Rc<[usize]>;

/// What has been found of one name.
#[derive(Clone, Copy, Default)]
struct Tally {
    is_on_layer_or_object: bool,
    is_on_tile: bool,
    closes_something: bool,
}

pub struct Matcher<'a> {
    names: &'a [String],
    tallies: Vec<Tally>,
    of_tiles: ByNumber<Matches>,
    /// Shared, since most things have no name.
    none: Matches,
    may_miss_tilesets: bool,
    /// The first tileset that was needed and is not there.
    missing: Option<Unreadable>,
}

impl<'a> Matcher<'a> {
    pub fn new(names: &'a [String], may_miss_tilesets: bool) -> Self {
        Self {
            names,
            tallies: vec![Tally::default(); names.len()],
            of_tiles: ByNumber::default(),
            none: Rc::default(),
            may_miss_tilesets,
            missing: None,
        }
    }

    /// A layer has the names of its group too, which are `inherited`.
    pub fn of_layer(
        &mut self,
        list: &[Placed],
        layer: &Placed,
        inherited: Option<&Matches>,
    ) -> Result<Matches, ReadError> {
        let properties = layer.read_properties()?;
        let owner = Owner::layer(layer, &properties);
        let own = self.matching(|name| owner.has(name) || names::is_at(list, layer, name));
        self.note(&own, |it| it.is_on_layer_or_object = true);
        Ok(union(&own, inherited.unwrap_or(&own)))
    }

    pub fn of_object(&mut self, object: &Object) -> Matches {
        let own = self.matching(|name| Owner::object(object).has(name));
        self.note(&own, |it| it.is_on_layer_or_object = true);
        own
    }

    #[inline]
    pub fn of_tile(&mut self, number: u32, tilesets: &mut Tilesets) -> Result<Matches, ReadError> {
        if let Some(known) = self.of_tiles.get(number) {
            return Ok(known);
        }
        let found = self.find(number, tilesets)?;
        let own = match found.as_ref().map(Found::tile).transpose()?.flatten() {
            Some(tile) => self.matching(|name| Owner::tile(tile).has(name)),
            None => self.none.clone(),
        };
        self.note(&own, |it| it.is_on_tile = true);
        self.of_tiles.reserve()?;
        Ok(self.of_tiles.insert(number, own))
    }

    /// A tile's place in its tileset, unless that is missing and may be.
    pub fn find(
        &mut self,
        number: u32,
        tilesets: &mut Tilesets,
    ) -> Result<Option<Found>, ReadError> {
        match tilesets.find(number) {
            Err(unreadable) if unreadable.is_missing && self.may_miss_tilesets => {
                self.missing.get_or_insert(unreadable);
                Ok(None)
            }
            found => Ok(found?),
        }
    }

    #[inline]
    pub fn note_closing(&mut self, matches: &[usize]) {
        self.note(matches, |it| it.closes_something = true);
    }

    /// Fails if nothing has one of the names, and warns of those that closed nothing.
    pub fn finish(self, source: &mut Source) -> Result<(), ReadError> {
        for (name, tally) in self.names.iter().zip(&self.tallies) {
            if !tally.is_on_layer_or_object {
                if let Some(missing) = self.missing {
                    return Err(missing.into());
                }
                if !tally.is_on_tile && !source.tilesets.any_tile(|it| Owner::tile(it).has(name))? {
                    return Err(nothing_has(name, source));
                }
            }
            if !tally.closes_something {
                source.warn(format!("{} closes nothing on this map", quoted(name)));
            }
        }
        if let Some(Unreadable { message, .. }) = self.missing {
            source.warn(format!("no walls were looked for in {message}"));
        }
        Ok(())
    }

    fn matching(&self, has: impl Fn(&str) -> bool) -> Matches {
        let places = (0..self.names.len()).filter(|&it| has(&self.names[it]));
        match places.collect::<Vec<_>>() {
            places if places.is_empty() => self.none.clone(),
            places => places.into(),
        }
    }

    #[inline]
    fn note(&mut self, matches: &[usize], change: impl Fn(&mut Tally)) {
        for &place in matches {
            change(&mut self.tallies[place]);
        }
    }
}

pub fn union(first: &Matches, second: &Matches) -> Matches {
    if first.is_empty() {
        return second.clone();
    }
    let mut places = [&first[..], second].concat();
    places.sort_unstable();
    places.dedup();
    places.into()
}
