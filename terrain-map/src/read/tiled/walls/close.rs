//! Closing the positions of everything that has a wall's name.

use super::matcher::{Matcher, Matches, union};
use crate::{
    memory,
    read::{
        ReadError,
        error::quoted,
        tiled::{
            bounds::Bounds,
            canvas::{Canvas, Mark},
            document::Object,
            layers::Placed,
            pieces::pieces,
            shapes::{Coverer, Outline, Placement, Projection},
            source::Source,
        },
    },
};

/// Over all the object layers.
const MAX_OBJECTS: usize = 1 << 20;

/// Marks the walls on the canvas.
pub fn close(source: &mut Source, canvas: &mut Canvas, names: &[String]) -> Result<(), ReadError> {
    let mut closer = Closer {
        matcher: Matcher::new(names, source.legend.is_some()),
        of_layers: memory::with_capacity(source.layers.len())?,
        coverer: Coverer::new(canvas.size),
        source,
        canvas,
    };
    closer.match_layers()?;
    closer.close_tiles()?;
    closer.close_objects()?;
    closer.matcher.finish(closer.source)
}

struct Closer<'a, 'm> {
    source: &'a mut Source<'m>,
    canvas: &'a mut Canvas,
    matcher: Matcher<'a>,
    /// In the order of the source's layers.
    of_layers: Vec<Matches>,
    coverer: Coverer,
}

impl Closer<'_, '_> {
    fn match_layers(&mut self) -> Result<(), ReadError> {
        let layers = self.source.layers;
        for layer in layers {
            let inherited = layer.group.map(|group| &self.of_layers[group]);
            let matches = self.matcher.of_layer(layers, layer, inherited)?;
            self.of_layers.push(matches);
        }
        Ok(())
    }

    fn close_tiles(&mut self) -> Result<(), ReadError> {
        let Source { map, layers, .. } = *self.source;
        let area = Bounds::of(self.canvas.origin, self.canvas.size);
        let counts =
            |it: &&Placed| it.has_its_tiles_judged() || !self.of_layers[it.index].is_empty();
        self.source.warn_of_offsets(layers.iter().filter(counts));
        for piece in pieces(map, layers.iter().filter(counts))? {
            let of_layer = &self.of_layers[piece.layer.index];
            piece.for_each_tile(area, |offset, number| {
                let position = &mut self.canvas.tiles[offset];
                if let Some(&name) = of_layer.first() {
                    Mark::Wall(name).put(position);
                    self.matcher.note_closing(of_layer);
                }
                if !piece.layer.has_its_tiles_judged() {
                    return Ok(());
                }
                let of_tile = self.matcher.of_tile(number, &mut self.source.tilesets)?;
                match (of_tile.first(), self.source.legend) {
                    (None, _) => {}
                    (Some(&name), Some(_)) => Mark::Wall(name).put(position),
                    (Some(_), None) => Mark::WallTile(number).put(position),
                }
                self.matcher.note_closing(&of_tile);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn close_objects(&mut self) -> Result<(), ReadError> {
        let mut count = 0;
        let mut of_templates = 0;
        for layer in self.source.layers {
            layer.for_each_object(|object| {
                count += 1;
                if count > MAX_OBJECTS {
                    let message = format!("the map is over the limit of {MAX_OBJECTS} objects");
                    return Err(ReadError::at_offset(
                        self.source.map.text,
                        object.offset,
                        message,
                    ));
                }
                let matches = self.matches_of(&object, layer)?;
                if matches.is_empty() {
                    of_templates += usize::from(object.has_template);
                    return Ok(());
                }
                self.close_object(&object, layer, &matches)
            })?;
        }
        if of_templates > 0 {
            self.source.warn(format!(
                "templates are not read, so an object that has a wall's name only from its \
                 template closes nothing; objects with a template: {of_templates}"
            ));
        }
        Ok(())
    }

    /// An object's own names, and those of its layer and of its tile.
    fn matches_of(&mut self, object: &Object, layer: &Placed) -> Result<Matches, ReadError> {
        let matches = union(
            &self.matcher.of_object(object),
            &self.of_layers[layer.index],
        );
        let Some(number) = object.tile_number() else {
            return Ok(matches);
        };
        let of_tile = self.matcher.of_tile(number, &mut self.source.tilesets)?;
        Ok(union(&of_tile, &matches))
    }

    fn close_object(
        &mut self,
        object: &Object,
        layer: &Placed,
        matches: &[usize],
    ) -> Result<(), ReadError> {
        let map = self.source.map;
        let blame = |cause: &str| {
            let name = match &*object.name {
                "" => "an object".to_owned(),
                name => format!("the object {}", quoted(name)),
            };
            let message = format!("{name} in layer {} {cause}", quoted(&layer.name));
            ReadError::at_offset(map.text, object.offset, message)
        };
        let no_size = || blame("cannot be placed: the map needs a `tilewidth` and a `tileheight`");
        let tile = match object.tile_number() {
            Some(number) => self.matcher.find(number, &mut self.source.tilesets)?,
            None => None,
        };
        let placement = Placement {
            projection: &Projection::of(map).ok_or_else(no_size)?,
            layer_offset: layer.total_offset,
            origin: self.canvas.origin,
            tile: tile.as_ref(),
        };
        let outline = Outline::of(object, &placement, blame)?;
        let width = self.canvas.size.0 as usize;
        self.coverer.cover(&outline, |y, columns| {
            for position in &mut self.canvas.tiles[y * width..][columns] {
                Mark::Wall(matches[0]).put(position);
            }
            self.matcher.note_closing(matches);
        })
    }
}
