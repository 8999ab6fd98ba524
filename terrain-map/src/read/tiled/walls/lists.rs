//! Lists of a map's names, for the messages that say what could be meant.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::hints::Hint;
use super::names::{Label, Owner};
use crate::read::tiled::document::properties::{folded, is_same_name};
use crate::read::tiled::document::{Layer, Tile, Tilesets};
use crate::read::{ReadError, Result, error::quoted};

const MAX_LISTED: usize = 20;
/// Nobody would type a longer name.
const MAX_NAME_BYTES: usize = 100;

type Rank = (u8, usize);

/// The first few of many names, each once whatever its letter case, and each with a `T`.
pub struct Shortlist<T> {
    /// By rank, lowest first, and then by the alphabet.
    names: BTreeMap<(Rank, String), (String, T)>,
    limit: usize,
    is_cut: bool,
}

impl<T> Shortlist<T> {
    pub fn new(limit: usize) -> Self {
        Self {
            names: BTreeMap::new(),
            limit,
            is_cut: false,
        }
    }

    /// A name that is added again keeps its lowest rank, and the fact that came first with that.
    pub fn add(&mut self, name: &str, rank: Rank, fact: T) {
        if name.len() > MAX_NAME_BYTES {
            return;
        }
        let key = (rank, folded(name).collect::<String>());
        if self.names.keys().any(|it| it.1 == key.1 && it.0 <= rank) {
            return;
        }
        self.names.retain(|it, _| it.1 != key.1);
        self.names.insert(key, (name.to_owned(), fact));
        if self.names.len() > self.limit {
            self.names.pop_last();
            self.is_cut = true;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(String, T)> {
        self.names.values()
    }
}

/// Lists names: first those that are like the wanted one, and then those that suggest walls.
fn by_likeness(wanted: &str, names: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    const SHARED_LETTERS: usize = 4;
    let start: String = folded(wanted).take(SHARED_LETTERS).collect();
    let mut list = Shortlist::new(MAX_LISTED);
    for name in names {
        let name = name.as_ref();
        let rank = match folded(name).collect::<String>() {
            lower if lower.contains(&start) => 0,
            _ if Hint::of(name) > Hint::None => 1,
            _ => 2,
        };
        list.add(name, (rank, 0), ());
    }
    let shown: Vec<_> = list.iter().map(|it| quoted(&it.0)).collect();
    let more = if list.is_cut { " and more" } else { "" };
    (!shown.is_empty()).then(|| shown.join(", ") + more)
}

/// The error for a name that nothing has.
pub fn nothing_has(wanted: &str, all: &[Layer], tiles: &[&Tile]) -> ReadError {
    let layers: Vec<_> = all.iter().map(|it| Owner::layer(it, all)).collect();
    let placed = all.iter().flat_map(|it| &it.objects);
    let mut seen = HashSet::new();
    let templates = placed.clone().filter_map(|it| it.base.as_ref());
    let templates = templates.filter(|it| seen.insert(Rc::as_ptr(it)));
    let objects: Vec<_> = placed
        .chain(templates.map(Rc::as_ref))
        .map(Owner::object)
        .collect();
    let tiles: Vec<_> = tiles.iter().map(|it| Owner::tile(it)).collect();
    let owners = layers.iter().chain(&objects).chain(&tiles);
    let properties = owners.flat_map(|it| it.simple_properties()).map(|it| it.1);

    let mut message = format!("nothing on the map has the name {}", quoted(wanted));
    let spelled = |label: Label| label.spelled().map(|it| it.0);
    let names_of = |owners: &[Owner]| {
        let labels = owners
            .iter()
            .flat_map(|it| [it.name(), it.class()])
            .flatten();
        by_likeness(wanted, labels.filter_map(spelled))
    };
    for (kind, list) in [
        ("layers", names_of(&layers)),
        ("objects", names_of(&objects)),
        ("classes of tiles", names_of(&tiles)),
        (
            "properties",
            by_likeness(wanted, properties.filter_map(spelled)),
        ),
    ] {
        if let Some(names) = list {
            message += &format!("; its {kind} are {names}");
        }
    }
    ReadError::anywhere(message)
}

/// Fails if no tile has the property, since every cost would then be 1 without a word.
pub fn check_cost_property(wanted: &str, tilesets: &Tilesets) -> Result<()> {
    let tiles = tilesets.tiles()?;
    let names = || tiles.iter().flat_map(|it| &it.properties).map(|it| &it.0);
    if names().any(|it| is_same_name(it, wanted)) {
        return Ok(());
    }
    let found = by_likeness(wanted, names()).unwrap_or("none".to_owned());
    let wanted = quoted(wanted);
    let message = format!("no tile has the cost property {wanted}; the tiles have {found}");
    Err(ReadError::anywhere(message))
}
