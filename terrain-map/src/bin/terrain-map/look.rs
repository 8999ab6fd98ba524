//! How each terrain is drawn, as text and in a picture.

use flyweight::IdMap;
use terrain_map::{ConcreteTerrain, Grid, TerrainRef};

use crate::census::Census;
use crate::palette::{BLACK, Rgb, SpareColors};

/// Up to this many terrains, a letter and a colour for each can still be told apart.
const FEW_TERRAINS: usize = 16;

const WALL_SYMBOL: char = '#';
const WALL_COLOR: Rgb = [58, 62, 78];
const FLOOR_SYMBOL: char = '.';
const FLOOR_COLOR: Rgb = [190, 187, 176];
/// Neighbouring floor tiles differ by up to this much, which shows the map's features faintly.
const FLOOR_SHADES: u32 = 24;

pub struct Looks(IdMap<ConcreteTerrain, Look>);

#[derive(Clone, Copy)]
struct Look {
    symbol: char,
    color: Rgb,
}

impl Looks {
    pub fn new(grid: &Grid, census: &Census, has_legend: bool) -> Self {
        let terrains = || census.iter().map(|&(terrain, _)| terrain);
        let has_walls = terrains().any(|it| grid.is_blocked(it.to_id()));
        // Tile numbers mean nothing to the eye, so there all that shows is open and closed.
        let is_plan = !has_legend
            && terrains().any(is_numbered)
            && (has_walls || census.len() > FEW_TERRAINS);
        let mut spare = SpareColors::besides(terrains().filter_map(|it| given_color(grid, it)));
        let look_of = |terrain: TerrainRef| {
            let look = if is_plan {
                on_plan(grid, terrain, &mut spare)
            } else {
                own(grid, terrain, &mut spare)
            };
            (terrain.to_id(), look)
        };
        Self(terrains().map(look_of).collect())
    }

    pub fn symbol(&self, terrain: TerrainRef) -> char {
        self.0[terrain.to_id()].symbol
    }

    pub fn color(&self, tile: Option<TerrainRef>) -> Rgb {
        tile.map_or(BLACK, |terrain| self.0[terrain.to_id()].color)
    }
}

/// Whether it is called as the library calls a tile that has no class.
fn is_numbered(terrain: TerrainRef) -> bool {
    let number = terrain.name().strip_prefix("tile ");
    number.is_some_and(|it| it.parse::<u32>().is_ok())
}

/// The terrain's own symbol, and its given colour or else the one least like those in use.
fn own(grid: &Grid, terrain: TerrainRef, spare: &mut SpareColors) -> Look {
    let given = given_color(grid, terrain);
    Look {
        symbol: terrain.symbol(),
        color: given.unwrap_or_else(|| spare.take(terrain.to_id().get())),
    }
}

/// The legend's colour, or for what is plainly a wall, a wall's.
fn given_color(grid: &Grid, terrain: TerrainRef) -> Option<Rgb> {
    let is_wall = terrain.symbol() == WALL_SYMBOL && grid.is_blocked(terrain.to_id());
    grid.color(terrain.to_id())
        .or(is_wall.then_some(WALL_COLOR))
}

/// Dark if it is closed and light if it is open, and always one column wide.
fn on_plan(grid: &Grid, terrain: TerrainRef, spare: &mut SpareColors) -> Look {
    let id = terrain.to_id();
    if grid.is_blocked(id) {
        return Look {
            symbol: WALL_SYMBOL,
            color: WALL_COLOR,
        };
    }
    if is_numbered(terrain) {
        let shade = (id.get() * 7 % FLOOR_SHADES) as u8;
        let is_plain = terrain.cost() == 1;
        return Look {
            symbol: if is_plain { FLOOR_SYMBOL } else { ':' },
            color: FLOOR_COLOR.map(|it| it + shade),
        };
    }
    let initial = terrain.name().chars().find(char::is_ascii_alphabetic);
    Look {
        symbol: initial.map_or(',', |it| it.to_ascii_lowercase()),
        color: spare.take(id.get()).map(|it| it.midpoint(u8::MAX)),
    }
}
