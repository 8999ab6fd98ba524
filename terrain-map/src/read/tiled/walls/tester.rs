//! Which tests a layer, a tile or an object passes, by its own labels and those that it inherits.
//!
//! Any number of objects may share a tile or a template, so each of those is tested once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{ptr, rc::Rc};

use super::names::{Label, Owner};
use crate::read::Result;
use crate::read::tiled::document::properties::{folded, is_stated};
use crate::read::tiled::document::{Found, Object, Tilesets};

/// Gives the numbers of the tests that a label passes.
pub type Test<'a> = &'a mut dyn FnMut(&Label) -> Vec<usize>;

pub struct Tester<'a> {
    test: Test<'a>,
    /// By the address of the tile or the template.
    shared: HashMap<usize, Rc<Passes>>,
}

/// The tests that an owner passes, by what makes it pass. Properties' names are [`folded`].
#[derive(Default)]
struct Passes {
    /// `None` if it has no name.
    by_name: Option<Vec<usize>>,
    /// `None` if it has no class.
    by_class: Option<Vec<usize>>,
    /// For each test, the properties that pass it.
    by_properties: BTreeMap<usize, BTreeSet<String>>,
    /// All its properties, and whether each [`is_stated`].
    properties: BTreeMap<String, bool>,
}

impl<'a> Tester<'a> {
    pub fn new(test: Test<'a>) -> Self {
        let shared = HashMap::new();
        Self { test, shared }
    }

    /// `inherited` are the tests that its group passes.
    pub fn layer(&mut self, layer: Owner, inherited: &[usize]) -> Vec<usize> {
        let own = layer.labels().flat_map(|it| (self.test)(&it));
        in_order(own.chain(inherited.iter().copied()))
    }

    pub fn tile(&mut self, found: Option<Found>) -> Vec<usize> {
        let tile = self.of_tile(found);
        let by_class = tile.by_class.iter().flatten().copied();
        in_order(by_class.chain(tile.by_properties_but(|_| false)))
    }

    /// An object has what it states, then what its template does, and then what its tile does.
    /// `inherited` are the tests that its layer passes.
    pub fn object(
        &mut self,
        object: &Object,
        tilesets: &Tilesets,
        inherited: &[usize],
    ) -> Result<Vec<usize>> {
        let own = self.passes(Owner::object(object));
        let base = object.base.as_deref();
        let template = base.map_or_else(Rc::default, |it| self.once(it, Owner::object(it)));
        let tile = self.of_tile(tilesets.shown_by(object)?);
        // In Tiled, an instance that shows another tile keeps the class of its template's.
        let first_tile = self.of_tile(tilesets.shown_by(base.unwrap_or(object))?);

        let by_name = own.by_name.as_ref().or(template.by_name.as_ref());
        let by_class = [&own, &*template, &*first_tile]
            .into_iter()
            .find_map(|it| it.by_class.as_ref());
        let by_names = by_name.into_iter().chain(by_class).flatten().copied();
        let by_own = own.by_properties_but(|_| false);
        let by_template = template.by_properties_but(|name| own.properties.contains_key(name));
        let by_tile = tile.by_properties_but(|name| {
            let nearest = own.properties.get(name).or(template.properties.get(name));
            nearest == Some(&true)
        });
        let passed = by_names.chain(by_own).chain(by_template).chain(by_tile);
        Ok(in_order(passed.chain(inherited.iter().copied())))
    }

    fn of_tile(&mut self, found: Option<Found>) -> Rc<Passes> {
        let tile = found.and_then(|it| it.tile);
        tile.map_or_else(Rc::default, |it| self.once(it, Owner::tile(it)))
    }

    fn once<T>(&mut self, shared: &T, owner: Owner) -> Rc<Passes> {
        let address = ptr::from_ref(shared).addr();
        if let Some(known) = self.shared.get(&address) {
            return known.clone();
        }
        let passes = Rc::new(self.passes(owner));
        self.shared.insert(address, passes.clone());
        passes
    }

    fn passes(&mut self, owner: Owner) -> Passes {
        let mut passes = Passes {
            by_name: owner.name().map(|it| (self.test)(&it)),
            by_class: owner.class().map(|it| (self.test)(&it)),
            ..Passes::default()
        };
        for (name, label) in owner.simple_properties() {
            for test in (self.test)(&label) {
                let names = passes.by_properties.entry(test).or_default();
                names.insert(folded(name).collect());
            }
        }
        for (name, value) in owner.properties {
            *passes.properties.entry(folded(name).collect()).or_default() |= is_stated(value);
        }
        passes
    }
}

impl Passes {
    /// The tests that it passes by a property that is not overridden. Each search ends at the first
    /// such property, so it takes time by the overriding ones, however many there are here.
    fn by_properties_but(
        &self,
        is_overridden: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = usize> {
        let passed = self.by_properties.iter();
        let kept = passed.filter(move |(_, names)| names.iter().any(|it| !is_overridden(it)));
        kept.map(|(&test, _)| test)
    }
}

fn in_order(tests: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut tests: Vec<_> = tests.collect();
    tests.sort_unstable();
    tests.dedup();
    tests
}
