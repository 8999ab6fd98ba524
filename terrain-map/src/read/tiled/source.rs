//! A map while it is being made into a grid.

use super::{document::Map, layers::Placed, shapes::Projection, tilesets::Tilesets};
use crate::read::{Legend, error::quoted};

pub struct Source<'m> {
    pub map: &'m Map<'m>,
    pub layers: &'m [Placed<'m>],
    pub legend: Option<&'m Legend>,
    pub tilesets: Tilesets<'m>,
    pub warnings: Vec<String>,
}

impl Source<'_> {
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Warns of the tile layers among these that Tiled draws a tile or more from where we put them.
    pub fn warn_of_offsets<'a>(&mut self, layers: impl Iterator<Item = &'a Placed<'a>>) {
        let Some(projection) = Projection::of(self.map) else {
            return;
        };
        let mut offset = layers.filter(|layer| {
            let in_tiles = projection.offset_in_tiles(layer.total_offset);
            layer.has_tiles() && in_tiles.iter().any(|it| it.abs() >= 1.0)
        });
        let Some(first) = offset.next() else {
            return;
        };
        let name = quoted(&first.name);
        let [x, y] = first.total_offset;
        let others = match offset.count() {
            0 => String::new(),
            count => format!(", as are the offsets of {count} more"),
        };
        self.warn(format!(
            "layer {name} is offset by {x},{y} pixels, a tile or more, and that is ignored{others}"
        ));
    }
}
