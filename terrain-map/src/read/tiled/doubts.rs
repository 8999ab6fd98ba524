//! The doubts about a map on which a route would rest on a guess. Each offers the ways out.

use std::{cmp::Reverse, collections::HashSet};

use super::document::{Bounds, Layer, Map};
use super::terrains::{Canvas, Describer};
use super::walls::{Candidates, Hint, Positions};
use crate::read::{Choice, Doubt, NUMBER_BITS, Offer, Result, error::quoted};

/// Of the candidates or the hidden layers that are offered one by one.
const MAX_OFFERED: usize = 6;
/// Of the layers whose names are listed.
const MAX_LAYERS: usize = 1000;

impl Doubt {
    fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            offers: Vec::new(),
        }
    }

    fn offer(&mut self, choice: Choice, note: impl Into<String>) {
        let note = note.into();
        self.offers.push(Offer { choice, note });
    }
}

/// Asks for the walls, or for those that the `given` names leave out.
pub fn unknown_walls(map: &Map, given: &[String], candidates: &Candidates) -> Doubt {
    let mut doubt = Doubt::new(match given {
        [] => "the walls are unknown; choose one or more",
        _ => "some walls may be left out, since other names would close more; add one or more",
    });
    // A single name is offered below, where it comes first.
    let together = [given, &candidates.strong].concat();
    if together.len() > given.len().max(1) {
        let note = "with every name that speaks of collisions or blocking";
        doubt.offer(Choice::BlockedBy(together), note);
    }
    let useful = candidates.all.iter().filter(|it| it.tiles > 0);
    for it in useful.take(MAX_OFFERED) {
        let note = format!("{}, {}", it.kind, tiles(it.tiles));
        doubt.offer(Choice::BlockedBy(vec![it.name.clone()]), note);
    }

    let mut seen = HashSet::new();
    let names = map.layers.iter().map(|it| &it.name);
    let mut names = names.filter(|&it| !it.is_empty() && seen.insert(it));
    let layers = names.by_ref().take(MAX_LAYERS).cloned().collect();
    let note = match names.next() {
        Some(_) => format!("any layer, class or property; only {MAX_LAYERS} layers are listed"),
        None => "any layer, class or property".to_owned(),
    };
    doubt.offer(Choice::BlockedByOther { layers }, note);
    let note = match given {
        [] => "if it has none but its `blocked` tiles",
        _ => "beside the names given, if it has no others",
    };
    doubt.offer(Choice::NoWalls, note);
    doubt
}

/// Asks for the floor if these layers have more positions with only hidden tiles than with visible.
pub fn hidden_floor(map: &Map, layers: &[&Layer]) -> Result<Option<Doubt>> {
    let filled = layers.iter().filter(|it| it.filled.is_some());
    let (seen, mut hidden): (Vec<&Layer>, Vec<_>) = filled.partition(|it| it.is_seen);
    let all = layers.iter().filter_map(|it| it.filled);
    let Some(all) = all.reduce(Bounds::union).filter(|_| !hidden.is_empty()) else {
        return Ok(None);
    };
    // Layers that lie too far apart for one grid are taken not to overlap.
    let count = |layers: &[&Layer]| match all.size("the map") {
        Ok(_) => Positions::of_layers(map, layers, all).map(|it| it.count()),
        Err(_) => Ok(layers.iter().map(|it| it.tile_count).sum()),
    };
    if count(layers)? <= 2 * count(&seen)? {
        return Ok(None);
    }
    hidden.sort_by_cached_key(|it| (Hint::of(&it.name), Reverse(it.tile_count)));
    let mut doubt = Doubt::new("most of the map is on hidden layers; pick its floor");
    for it in hidden.iter().take(MAX_OFFERED) {
        doubt.offer(Choice::Layer(it.name.clone()), tiles(it.tile_count));
    }
    Ok(Some(doubt))
}

/// Asks about the first tile that is no terrain, and lies over one that is blocked or costly.
pub fn covered(map: &Map, canvas: &Canvas, describer: &mut Describer) -> Result<Option<Doubt>> {
    let Some((place, lower)) = canvas.first_covered() else {
        return Ok(None);
    };
    let position = canvas.in_map(place);
    let mut upper = (0, "");
    let mut lower_layer = None;
    for layer in map.layers.iter().filter(|it| it.is_shown) {
        map.for_each_tile(layer, |x, y, gid| {
            match gid & NUMBER_BITS {
                _ if (x, y) != position => {}
                number if number == lower => lower_layer = Some(&layer.name),
                number => upper = (number, &layer.name),
            }
            Ok(())
        })?;
    }
    let lower = describer.describe(lower)?;
    let (hindrance, wall) = match lower.details.blocked {
        true => ("is blocked".to_owned(), "blocked"),
        false => (format!("costs {}", lower.cost), upper.1),
    };
    let mut doubt = Doubt::new(format!(
        "at {}, tile {} lies over {}, which {hindrance}, and may be a bridge or a flower; \
         give the upper tile a class or a cost, or choose",
        canvas.name_of(place),
        upper.0,
        quoted(&lower.name),
    ));
    if let Some(name) = lower_layer {
        doubt.offer(Choice::Layer(name.clone()), "reads the lower layer alone");
    }
    doubt.offer(
        Choice::BlockedBy(vec![wall.to_owned()]),
        "closes such positions",
    );
    Ok(Some(doubt))
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
