//! The errors for a map on which a route would rest on a guess. Each offers the ways out.

use std::cmp::Reverse;

use super::document::{Bounds, Layer, Map};
use super::terrains::{Canvas, Describer};
use super::walls::{Positions, suggests_walls};
use crate::printable::shortened;
use crate::read::{NUMBER_BITS, ReadError, Result, WallCandidate, error::quoted};

/// Of the candidates or the hidden layers in one message.
const MAX_OFFERED: usize = 6;
/// No candidate's name is longer, so each can be typed as it is shown.
const MAX_NAME_CHARS: usize = 100;

/// One question, as the library asks it in a line and as the program does in a list.
pub struct Doubt {
    with_calls: String,
    with_flags: String,
}

impl Doubt {
    fn new(cause: &str) -> Self {
        Self {
            with_calls: format!("{cause}:"),
            with_flags: format!("{cause}:"),
        }
    }

    /// Adds a call of the reader, which the program has as a flag of the same name.
    fn offer(&mut self, call: &str, name: Option<&str>, note: &str) {
        let name = name.map(|it| shortened(it, MAX_NAME_CHARS, 0));
        let argument = name.as_ref().map_or(String::new(), |it| format!("{it:?}"));
        if !self.with_calls.ends_with(':') {
            self.with_calls.push(',');
        }
        self.with_calls += &format!(" `{call}({argument})` ({note})");
        let value = name.as_deref().map_or(String::new(), for_shell);
        let flag = format!("--{} {value}", call.replace('_', "-"));
        self.with_flags += &format!("\n  {flag:26}  {note}");
    }

    /// Asks both at once, so that one more attempt is enough.
    pub fn add(&mut self, other: Self) {
        self.with_calls += &format!("; also, {}", other.with_calls);
        self.with_flags += &format!("\nAlso, {}", other.with_flags);
    }

    pub fn into_error(self) -> ReadError {
        ReadError::anywhere(self.with_calls).for_program(self.with_flags)
    }
}

pub fn unknown_walls(candidates: &[WallCandidate]) -> Doubt {
    let mut doubt = Doubt::new("the walls are unknown; choose one or more");
    let useful = || candidates.iter().filter(|it| it.tiles > 0);
    for it in useful().take(MAX_OFFERED) {
        let note = format!("{}, {}", it.kind, tiles(it.tiles));
        doubt.offer("blocked_by", Some(&it.name), &note);
    }
    if !(1..=MAX_OFFERED).contains(&useful().count()) {
        doubt.offer("blocked_by", Some("NAME"), "any layer, class or property");
    }
    doubt.offer("no_walls", None, "if it has none but its `blocked` tiles");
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
    hidden.sort_by_key(|it| (suggests_walls(&it.name), Reverse(it.tile_count)));
    let mut doubt = Doubt::new("most of the map is on hidden layers; pick its floor");
    for it in hidden.iter().take(MAX_OFFERED) {
        doubt.offer("layer", Some(&it.name), &tiles(it.tile_count));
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
    let mut lower_layer = "NAME";
    for layer in map.layers.iter().filter(|it| it.is_shown) {
        map.for_each_tile(layer, |x, y, gid| {
            match gid & NUMBER_BITS {
                _ if (x, y) != position => {}
                number if number == lower => lower_layer = &layer.name,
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
    let mut doubt = Doubt::new(&format!(
        "at {}, tile {} lies over {}, which {hindrance}, and may be a bridge or a flower; \
         give the upper tile a class or a cost, or choose",
        canvas.name_of(place),
        upper.0,
        quoted(&lower.name),
    ));
    doubt.offer("layer", Some(lower_layer), "reads the lower layer alone");
    doubt.offer("blocked_by", Some(wall), "closes such positions");
    Ok(Some(doubt))
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}

/// The name as one word of a command line.
fn for_shell(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-=/.:".contains(c);
    if !name.is_empty() && name.chars().all(is_plain) {
        return name.to_owned();
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}
