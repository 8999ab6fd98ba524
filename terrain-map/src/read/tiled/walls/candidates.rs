//! The names by which a map's walls could be asked for.

use std::{collections::BTreeSet, ops::Range};

use super::{find::find, lists::Shortlist, positions::Positions};
use super::{hints::Hint, names::Label};
use crate::memory;
use crate::read::tiled::document::properties::as_number;
use crate::read::tiled::document::{Bounds, Document};
use crate::read::{ReadError, Result, WallCandidate, WallKind};

/// Each takes a bit for every position while its tiles are counted.
const MAX_CANDIDATES: usize = 64;
/// Each takes a count of the lines before it.
const MAX_FORGIVEN_FAULTS: usize = 100;
/// A generous share of what it takes to remember an object's name and class, beside their text.
const BYTES_PER_OBJECT: usize = 256;

/// Looks for walls that the caller has not named.
pub struct Survey<'a> {
    pub document: &'a Document<'a>,
    pub area: Bounds,
    /// The names that the caller gave.
    pub given: &'a [String],
    /// Whether every `blocked` tile has been painted. One that is open then lies under a bridge, say.
    pub has_painted_blocked: bool,
    /// Whether a route could enter one of these positions.
    pub is_open: &'a dyn Fn(Range<usize>) -> bool,
}

pub struct Candidates {
    /// The likeliest first.
    pub all: Vec<WallCandidate>,
    /// Those of their names that speak of collisions or blocking, and close something.
    pub strong: Vec<String>,
}

impl Survey<'_> {
    /// Whether the walls are known. If names are given, no strong hint must close more. If none
    /// is, there must be `blocked` tiles, and no hint at all must close more.
    pub fn is_conclusive(&self) -> Result<bool> {
        let closes_more = |least| self.finds(|it| self.hint(it) >= least, self.is_open);
        if !self.given.is_empty() {
            return Ok(!closes_more(Hint::Strong)?);
        }
        Ok(self.finds(|it| it.blocks_tile(), &|_| true)? && !closes_more(Hint::Weak)?)
    }

    /// Whether something with a wanted label covers a run of positions that `counts`.
    fn finds(
        &self,
        is_wanted: impl Fn(&Label) -> bool,
        counts: &dyn Fn(Range<usize>) -> bool,
    ) -> Result<bool> {
        let mut is_found = false;
        let test = &mut |label: &Label| Vec::from_iter(is_wanted(label).then_some(0));
        let close = &mut |places, _: &_, _| is_found = is_found || counts(places);
        find(self.document, self.area, test, close, Err)?;
        Ok(is_found)
    }

    /// If names are given, these are only the strong hints that would close more.
    pub fn candidates(&self) -> Result<Candidates> {
        let shortlist = match self.given {
            [] => self.likely_names()?,
            _ => self.further_names()?,
        };
        let names: Vec<_> = shortlist.iter().map(|it| it.0.clone()).collect();
        let mut closed = memory::collect(names.iter().map(|_| Positions::new(self.area)))?;
        let mut are_wanted = vec![self.given.is_empty(); names.len()];
        let test = &mut |label: &Label| label.matching(&names);
        let close = &mut |places: Range<usize>, passed: &[usize], _| {
            for &name in passed {
                closed[name].insert(places.clone());
                are_wanted[name] = are_wanted[name] || (self.is_open)(places.clone());
            }
        };
        find(self.document, self.area, test, close, forgiving())?;

        let mut all = Vec::new();
        let mut strong = Vec::new();
        let wanted = shortlist.iter().enumerate().filter(|it| are_wanted[it.0]);
        for (place, (name, (kind, hint))) in wanted {
            let tiles = closed[place].count();
            if *hint == Hint::Strong && tiles > 0 {
                strong.push(name.clone());
            }
            all.push(WallCandidate {
                name: name.clone(),
                kind: *kind,
                tiles,
            });
        }
        Ok(Candidates { all, strong })
    }

    fn likely_names(&self) -> Result<Shortlist<(WallKind, Hint)>> {
        let mut list = Shortlist::new(MAX_CANDIDATES);
        let note = &mut |label: &Label| {
            let hint = self.hint(label);
            let is_offered = hint > Hint::None || is_often_walls(label);
            if is_offered && let Some((name, kind)) = label.spelled() {
                list.add(&name, rank(&name, kind, hint), (kind, hint));
            }
            Vec::new()
        };
        find(self.document, self.area, note, &mut |_, _, _| {}, Err)?;
        Ok(list)
    }

    /// The strong hints. Names and classes that close no further position are left out, since the
    /// objects of a given layer may have hundreds. Properties are not tried here, and come last:
    /// to try each for every object that inherits it would take quadratic time.
    fn further_names(&self) -> Result<Shortlist<(WallKind, Hint)>> {
        let map = &self.document.map;
        let objects: usize = map.layers.iter().map(|it| it.objects.len()).sum();
        memory::check_room(map.text.len() + objects * BYTES_PER_OBJECT)?;

        let mut list = Shortlist::new(MAX_CANDIDATES);
        let mut tried = Vec::new();
        let test = &mut |label: &Label| {
            let is_strong = self.hint(label) == Hint::Strong;
            match label.spelled().filter(|_| is_strong) {
                Some((name, kind @ WallKind::Property)) => {
                    list.add(&name, (u8::MAX, name.len()), (kind, Hint::Strong));
                    Vec::new()
                }
                Some(name_and_kind) => {
                    tried.push(name_and_kind);
                    vec![tried.len() - 1]
                }
                None => Vec::new(),
            }
        };
        let mut closing_more = BTreeSet::<usize>::new();
        let close = &mut |places, passed: &[usize], _| {
            if (self.is_open)(places) {
                closing_more.extend(passed);
            }
        };
        find(self.document, self.area, test, close, forgiving())?;
        for (name, kind) in closing_more.into_iter().map(|it| &tried[it]) {
            list.add(name, rank(name, *kind, Hint::Strong), (*kind, Hint::Strong));
        }
        Ok(list)
    }

    /// What a label suggests of walls that are not yet closed.
    fn hint(&self, label: &Label) -> Hint {
        let is_applied = self.has_painted_blocked && label.blocks_tile();
        if is_applied || self.given.iter().any(|it| label.is(it)) {
            return Hint::None;
        }
        let hint = label.spelled().map_or(Hint::None, |it| Hint::of(&it.0));
        let Label::Property { value, .. } = label else {
            return hint;
        };
        match value.trim() {
            value if value.is_empty() || as_number(value) == Some(0.0) => Hint::None,
            // A sentence or a script, such as a sign's "The road is blocked".
            value if value.contains(char::is_whitespace) => hint.min(Hint::Weak),
            _ => hint,
        }
    }
}

/// Passes over the first faults, since a broken object matters only once it is named.
fn forgiving() -> impl FnMut(ReadError) -> Result<()> {
    let mut faults = 0;
    move |fault| {
        faults += 1;
        (faults <= MAX_FORGIVEN_FAULTS).then_some(()).ok_or(fault)
    }
}

/// Whether it is the name of an object layer or a hidden layer, or a true property.
fn is_often_walls(label: &Label) -> bool {
    match label {
        Label::Name(_, kind) => matches!(kind, WallKind::ObjectLayer | WallKind::HiddenLayer),
        Label::Path(..) => false,
        Label::Property { value, .. } => value.eq_ignore_ascii_case("true"),
    }
}

/// A short name is likelier than `wall 17` to be that of all the walls. Each object may have a
/// name of its own, and those must not crowd out the layers'.
fn rank(name: &str, kind: WallKind, hint: Hint) -> (u8, usize) {
    match hint {
        Hint::Strong if kind == WallKind::Objects => (2, name.len()),
        Hint::Strong if name.to_ascii_lowercase().contains("colli") => (0, name.len()),
        Hint::Strong => (1, name.len()),
        Hint::Weak => (3, name.len()),
        Hint::None => (4, 0),
    }
}
