//! Finding a map's layers by name.

use super::document::{Content, Layer};
use crate::read::{ReadError, error::quoted};

/// Every layer and group, each before those inside it.
fn all<'a>(layers: &'a [Layer<'a>]) -> impl Iterator<Item = &'a Layer<'a>> {
    let mut open = vec![layers.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(layer) = open.last_mut()?.next() else {
                open.pop();
                continue;
            };
            if let Content::Group(inner) = &layer.content {
                open.push(inner.iter());
            }
            return Some(layer);
        }
    })
}

/// The one layer or group that has this name, or that this path of names leads to.
pub fn find<'a>(layers: &'a [Layer<'a>], name: &str) -> Result<&'a Layer<'a>, ReadError> {
    let mut found = Vec::new();
    all(layers).for_each(|layer| follow(layer, name, &mut found));
    // A group is often named after its main layer, which is then the one meant.
    let is_tiles = |it: &&Layer| matches!(it.content, Content::Tiles(_));
    if found.iter().any(is_tiles) {
        found.retain(is_tiles);
    }
    let name = quoted(name);
    Err(ReadError::anywhere(match found[..] {
        [layer] => return Ok(layer),
        [] => format!("no tile layer is named {name}; {}", list(layers)),
        _ => format!(
            "{} layers are named {name}; give a path such as `group/name`, or rename one",
            found.len()
        ),
    }))
}

fn follow<'a>(layer: &'a Layer<'a>, path: &str, found: &mut Vec<&'a Layer<'a>>) {
    match (path.strip_prefix(&layer.name), &layer.content) {
        (Some(""), _) => found.push(layer),
        (Some(rest), Content::Group(inner)) if rest.starts_with('/') => {
            inner.iter().for_each(|it| follow(it, &rest[1..], found));
        }
        _ => {}
    }
}

/// The names of the tile layers, for a message.
pub fn list(layers: &[Layer]) -> String {
    const COLUMNS: usize = 80;
    let mut names = String::new();
    for layer in all(layers).filter(|it| matches!(it.content, Content::Tiles(_))) {
        if names.len() > COLUMNS {
            return format!("the map has {names} and more");
        }
        names += if names.is_empty() { "" } else { ", " };
        names += &quoted(&layer.name);
    }
    format!(
        "the map has {}",
        if names.is_empty() { "none" } else { &names }
    )
}
