//! From a canvas to a grid.

use super::canvas::{Canvas, Mark};
use super::describe::Describer;
use crate::Grid;
use crate::read::{ReadError, Result, numbering::Numbering};

/// Replaces each mark by the id of its terrain. `walls` are the names that the marks refer to.
/// Also gives a warning, if a number is in no tileset.
pub fn into_grid(
    mut canvas: Canvas,
    mut describer: Describer,
    walls: &[String],
) -> Result<(Grid, Option<String>)> {
    let tilesets = &describer.document.tilesets;
    let legend = describer.legend;
    let mut numbering = Numbering::new(legend);
    let mut wall_ids = vec![None; walls.len()];
    let mut strays = Vec::new();
    for place in 0..canvas.tiles.len() {
        let (number, is_wall) = match Mark::of(canvas.tiles[place]) {
            None => continue,
            Some(Mark::Tile(number) | Mark::Covered(number)) => (number, false),
            Some(Mark::WallTile(number)) => (number, true),
            Some(Mark::Wall(name)) => {
                if wall_ids[name].is_none() {
                    wall_ids[name] = Some(numbering.id_of_wall(&walls[name], ReadError::anywhere)?);
                }
                canvas.tiles[place] = wall_ids[name];
                continue;
            }
        };
        let describe = || {
            let found = tilesets.find(number)?;
            let is_stray = found.map_or(!tilesets.is_empty(), |it| it.tileset.lacks(it.id));
            strays.extend(is_stray.then_some((number, place)));
            let mut description = describer.describe(number)?;
            description.details.blocked |= is_wall;
            Ok(description)
        };
        // A large tile may be a wall where its shapes lie, and open at its own position.
        let key = legend.map_or(2 * number + u32::from(is_wall), |_| number);
        let id = numbering.id_of(key, describe, || canvas.name_of(place), ReadError::anywhere)?;
        canvas.tiles[place] = Some(id);
    }
    let warning = strays.first().map(|&(number, place)| {
        let place = canvas.name_of(place);
        let cause = "lies past the end of its tileset, or before the first";
        format!(
            "tile {number} at {place} {cause}; such numbers: {}",
            strays.len()
        )
    });
    let size = canvas.area.size("the map").map_err(ReadError::anywhere)?;
    let mut grid = numbering.into_grid(size, canvas.tiles);
    grid.origin = (canvas.area.left as i32, canvas.area.top as i32);
    Ok((grid, warning))
}
