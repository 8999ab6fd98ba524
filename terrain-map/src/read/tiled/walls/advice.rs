//! Warning of a map that was read with no wall's name, and whose routes may go through walls.
//!
//! Whatever cannot be read here is passed over, since the grid did not need it.

use super::{
    lists::{MAX_NAME_BYTES, Shortlist, property_names, suggests_walls},
    names::Owner,
};
use crate::{
    Grid,
    read::{
        ReadError,
        terrains::ByNumber,
        tiled::{bounds::Bounds, describe, pieces::pieces, source::Source},
    },
};

pub fn advise(source: &mut Source, grid: &Grid) {
    let mut survey = Survey {
        source,
        offers: Shortlist::default(),
        are_blocked: ByNumber::default(),
        buried: None,
    };
    _ = survey.look_at_tiles(grid);
    let is_closing = |id| grid.is_blocked(id) && grid.tile_count(id) > 0;
    let trouble = match survey.buried {
        Some((x, y)) => {
            format!("a blocked tile lies under an open one at ({x},{y}), and routes go over it")
        }
        None if grid.terrains().ids().any(is_closing) => return,
        None => "nothing on this map is blocked, so routes go through any walls".to_owned(),
    };
    survey.look_at_layers_and_objects();
    let remedy = match survey
        .offers
        .join(|name| format!("--blocked-by {}", for_shell(name)))
    {
        Some(flags) => format!("try {flags}"),
        None => "name their layer, objects or property with --blocked-by NAME".to_owned(),
    };
    source.warn(format!("{trouble}; {remedy}"));
}

struct Survey<'a, 'm> {
    source: &'a mut Source<'m>,
    offers: Shortlist,
    are_blocked: ByNumber<bool>,
    /// The first position found where a blocked tile lies under an open one.
    buried: Option<(u32, u32)>,
}

impl Survey<'_, '_> {
    fn look_at_tiles(&mut self, grid: &Grid) -> Result<(), ReadError> {
        let Source { map, layers, .. } = *self.source;
        let width = grid.width();
        let area = Bounds::of(grid.origin(), (width, grid.height()));
        for piece in pieces(map, layers.iter().filter(|it| it.has_its_tiles_judged()))? {
            piece.for_each_tile(area, |offset, number| {
                if self.look_at_tile(number)? && piece.layer.is_shown && self.buried.is_none() {
                    let x = offset as u32 % width;
                    let y = offset as u32 / width;
                    let is_open = grid
                        .get(x, y)
                        .is_some_and(|it| !grid.is_blocked(it.to_id()));
                    self.buried = is_open.then_some((x, y));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Gives whether the tile is blocked.
    #[inline]
    fn look_at_tile(&mut self, number: u32) -> Result<bool, ReadError> {
        if let Some(known) = self.are_blocked.get(number) {
            return Ok(known);
        }
        let found = self.source.tilesets.find(number).ok().flatten();
        let tile = found.as_ref().and_then(|it| it.tile().ok()?);
        if let Some(tile) = tile {
            self.offer(Owner::tile(tile));
        }
        let is_blocked = match self.source.legend {
            Some(legend) => legend.blocks(number),
            None => tile.is_some_and(describe::is_blocked),
        };
        self.are_blocked.reserve()?;
        Ok(self.are_blocked.insert(number, is_blocked))
    }

    fn look_at_layers_and_objects(&mut self) {
        for layer in self.source.layers {
            // Each fault costs a count of the lines before it, so the first is the last.
            let Ok(properties) = layer.read_properties() else {
                return;
            };
            self.offer(Owner::layer(layer, &properties));
            let looked = layer.for_each_object(|object| {
                self.offer(Owner::object(&object));
                let number = object.tile_number();
                number.map_or(Ok(()), |it| self.look_at_tile(it).map(drop))
            });
            if looked.is_err() {
                return;
            }
        }
    }

    fn offer(&mut self, owner: Owner) {
        // A layer of `walls` may be scenery where one of `collisions` is not, and a short name is
        // likelier than `wall 17` to be that of all the walls.
        let rank = |name: &str| {
            let is_scenery = !name.contains("colli");
            suggests_walls(name).then_some(name.len() + usize::from(is_scenery) * MAX_NAME_BYTES)
        };
        for name in owner.names() {
            self.offers.add(name, rank);
        }
        for (name, _) in property_names(owner).filter(|(_, is_off)| !is_off) {
            self.offers.add(&name, rank);
        }
    }
}

/// The name as one word of a command line.
fn for_shell(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-=/.:".contains(c);
    if name.chars().all(is_plain) {
        return name.to_owned();
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}
