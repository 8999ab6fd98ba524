//! Lists of a map's names, for the messages that say what could be meant.

use std::collections::BTreeMap;

use super::names::{Owner, is_set};
use crate::read::{
    ReadError,
    error::quoted,
    tiled::{
        properties::{as_number, folded, is_same_name},
        source::Source,
    },
};

const MAX_LISTED: usize = 20;
/// Nobody would type a longer name.
pub const MAX_NAME_BYTES: usize = 100;

/// The first few of many names, each once whatever its letter case.
#[derive(Default)]
pub struct Shortlist {
    /// By rank, lowest first, and then by the alphabet.
    names: BTreeMap<(usize, String), String>,
    is_cut: bool,
}

impl Shortlist {
    /// `rank` is given the name in lower case, and may turn it down.
    pub fn add(&mut self, name: &str, rank: impl Fn(&str) -> Option<usize>) {
        if name.len() > MAX_NAME_BYTES {
            return;
        }
        let lower: String = folded(name).collect();
        let Some(rank) = rank(&lower) else {
            return;
        };
        // Tiles come in no fixed order, and the message should not depend on it.
        let spelling = self.names.entry((rank, lower)).or_default();
        if name > spelling.as_str() {
            name.clone_into(spelling);
        }
        if self.names.len() > MAX_LISTED {
            self.names.pop_last();
            self.is_cut = true;
        }
    }

    /// `None` if it is empty.
    pub fn join(&self, show: impl Fn(&str) -> String) -> Option<String> {
        let shown: Vec<_> = self.names.values().map(|it| show(it)).collect();
        let more = if self.is_cut { " and more" } else { "" };
        (!shown.is_empty()).then(|| shown.join(", ") + more)
    }
}

/// Whether a name in lower case is one that games give their walls.
pub fn suggests_walls(name: &str) -> bool {
    let stems = ["collision", "collid", "wall", "block", "solid", "obstacle"];
    stems.iter().any(|stem| name.contains(stem))
}

/// The names that an owner's properties answer to, each with whether its value is off: `false`,
/// 0 or empty.
pub fn property_names(owner: Owner<'_>) -> impl Iterator<Item = (String, bool)> {
    owner.properties().map(|(name, value)| {
        if is_set(&value) {
            return (name.to_owned(), false);
        }
        let is_off = value.is_empty() || as_number(&value).is_some();
        (format!("{name}={value}"), is_off)
    })
}

/// Puts first the names that are like the wanted one, and then those that suggest walls.
fn by_likeness(wanted: &str) -> impl Fn(&str) -> Option<usize> {
    const SHARED_LETTERS: usize = 4;
    let start: String = folded(wanted).take(SHARED_LETTERS).collect();
    move |name| match name {
        _ if name.contains(&start) => Some(0),
        _ if suggests_walls(name) => Some(1),
        _ => Some(2),
    }
}

/// The error for a name that nothing has.
pub fn nothing_has(wanted: &str, source: &mut Source) -> ReadError {
    let rank = by_likeness(wanted);
    let [mut layers, mut objects, mut classes, mut properties] = <[Shortlist; 4]>::default();
    let mut add = |owner: Owner, list: &mut Shortlist| {
        owner.names().for_each(|name| list.add(name, &rank));
        property_names(owner).for_each(|(name, _)| properties.add(&name, &rank));
    };
    // All of this has been read once without a fault.
    for layer in source.layers {
        let listed = layer.read_properties().unwrap_or_default();
        add(Owner::layer(layer, &listed), &mut layers);
        _ = layer.for_each_object(|object| {
            add(Owner::object(&object), &mut objects);
            Ok(())
        });
    }
    _ = source
        .tilesets
        .for_each_tile(|tile| add(Owner::tile(tile), &mut classes));

    let mut message = format!("nothing on the map has the name {}", quoted(wanted));
    for (kind, list) in [
        ("layers", layers),
        ("objects", objects),
        ("classes of tiles", classes),
        ("properties", properties),
    ] {
        if let Some(names) = list.join(quoted) {
            message += &format!("; its {kind} are {names}");
        }
    }
    ReadError::anywhere(message)
}

/// Fails if no tile has the property, since every cost would then be 1 without a word.
pub fn check_cost_property(wanted: &str, source: &mut Source) -> Result<(), ReadError> {
    let tilesets = &mut source.tilesets;
    if tilesets.any_tile(|tile| tile.properties.iter().any(|it| is_same_name(&it.0, wanted)))? {
        return Ok(());
    }
    let rank = by_likeness(wanted);
    let mut found = Shortlist::default();
    tilesets.for_each_tile(|tile| {
        tile.properties
            .iter()
            .for_each(|it| found.add(&it.0, &rank))
    })?;
    let found = found.join(quoted).unwrap_or("none".to_owned());
    let wanted = quoted(wanted);
    let message = format!("no tile has the cost property {wanted}; the tiles have {found}");
    Err(ReadError::anywhere(message))
}
