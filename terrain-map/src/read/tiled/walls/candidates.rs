//! The names by which a map's walls could be asked for.

use std::ops::Range;

use super::names::{Owner, asking_for, suggests_walls};
use super::{find::find, lists::Shortlist, positions::Positions};
use crate::memory;
use crate::read::tiled::document::properties::{as_number, is_same_name};
use crate::read::tiled::document::{Bounds, Document};
use crate::read::{Result, WallCandidate, WallKind};

/// Each takes a bit for every position while its tiles are counted.
const MAX_CANDIDATES: usize = 64;
/// Each takes a count of the lines before it.
const MAX_FORGIVEN_FAULTS: usize = 100;

/// What a map that was given no name for its walls has to offer.
pub struct Survey<'a> {
    document: &'a Document<'a>,
    area: Bounds,
    names: Shortlist<WallKind>,
    has_blocked_tile: bool,
}

impl<'a> Survey<'a> {
    pub fn new(document: &'a Document<'a>, area: Bounds) -> Result<Self> {
        let mut names = Shortlist::new(MAX_CANDIDATES);
        let mut has_blocked_tile = false;
        let note = |owner: Owner| {
            has_blocked_tile |= owner.is_blocked_tile();
            for (name, kind) in offers(owner) {
                names.add(&name, rank(&name), kind);
            }
            Vec::new()
        };
        find(document, area, note, &mut |_, _, _| {}, Err)?;
        Ok(Self {
            document,
            area,
            names,
            has_blocked_tile,
        })
    }

    /// Whether the `blocked` tiles are all the walls: there are some, and no name that suggests
    /// walls would close a run of positions of which one `is_open`.
    ///
    /// If every visible layer is read, a `blocked` tile that is open lies under a bridge, say.
    pub fn is_conclusive(
        &self,
        reads_all: bool,
        is_open: impl Fn(Range<usize>) -> bool,
    ) -> Result<bool> {
        let mut is_conclusive = self.has_blocked_tile;
        if is_conclusive {
            let test = |owner: Owner| {
                let is_applied = reads_all && owner.is_blocked_tile();
                let mut names = offers(owner).map(|it| it.0).filter(|it| suggests_walls(it));
                let suggests = names.any(|it| !(is_applied && is_same_name(&it, "blocked")));
                Vec::from_iter(suggests.then_some(0))
            };
            let close = &mut |places, _: &_, _| is_conclusive = is_conclusive && !is_open(places);
            find(self.document, self.area, test, close, Err)?;
        }
        Ok(is_conclusive)
    }

    /// The likeliest first, each with what it would close.
    pub fn candidates(&self) -> Result<Vec<WallCandidate>> {
        let (names, kinds): (Vec<_>, Vec<_>) = self.names.iter().cloned().unzip();
        let mut closed = memory::collect(names.iter().map(|_| Positions::new(self.area)))?;
        let test = |owner: Owner| owner.matching(&names);
        let close = &mut |places: Range<usize>, passed: &[usize], _| {
            for &name in passed {
                closed[name].insert(places.clone());
            }
        };
        // A broken object matters only once it is named.
        let mut faults = 0;
        let forgive = |fault| {
            faults += 1;
            (faults <= MAX_FORGIVEN_FAULTS).then_some(()).ok_or(fault)
        };
        find(self.document, self.area, test, close, forgive)?;
        let candidate = |place: usize| WallCandidate {
            name: names[place].clone(),
            kind: kinds[place],
            tiles: closed[place].count(),
        };
        Ok((0..names.len()).map(candidate).collect())
    }
}

/// The names of an owner that suggest walls, and those of an object layer, a hidden layer or a
/// true property.
fn offers(owner: Owner<'_>) -> impl Iterator<Item = (String, WallKind)> {
    let is_likely = matches!(owner.kind, WallKind::ObjectLayer | WallKind::HiddenLayer);
    let is_offered = move |name: &&str| is_likely || suggests_walls(name);
    let names = owner.names().filter(is_offered);
    let names = names.map(move |it| (it.to_owned(), owner.kind));
    let properties = owner.properties().filter_map(|(name, value)| {
        let is_off = value.trim().is_empty() || as_number(&value) == Some(0.0);
        let name = asking_for(name, &value);
        let is_likely = value.eq_ignore_ascii_case("true") || !is_off && suggests_walls(&name);
        is_likely.then_some((name, WallKind::Property))
    });
    names.chain(properties)
}

/// A layer of `walls` may be scenery where one of `collisions` is not, and a short name is likelier
/// than `wall 17` to be that of all the walls.
fn rank(name: &str) -> (u8, usize) {
    match name {
        _ if !suggests_walls(name) => (2, 0),
        _ if name.to_ascii_lowercase().contains("colli") => (0, name.len()),
        _ => (1, name.len()),
    }
}
