//! Game maps whose tiles share their terrains.
//!
//! A map has thousands of cells and a handful of terrains. Each terrain's name, movement cost and
//! symbol are stored once, in a [`TerrainFactory`], and the map holds 4-byte ids.
//!
//! ```
//! use terrain_map::{GameMap, Grid, Moves};
//!
//! let mut map = GameMap::new();
//! map.paint("grass", 1, '.', 0, 0);
//! map.paint("grass", 1, '.', 1, 0);
//! assert_eq!(map.paint("water", 3, '~', 2, 0), "[water, cost 3] '~' at (2,0)");
//! assert_eq!((map.terrain_count(), map.cell_count(), map.total_cost()), (2, 3, 5));
//!
//! let grid = Grid::try_from(&map)?;
//! assert_eq!(grid.to_rows()?, "..~\n");
//! assert_eq!(grid.route((0, 0), (2, 0), Moves::Eight)?.cost(), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`GameMap`] is a list of painted [`Cell`]s, 12 bytes each.
//! - [`Grid`] is a rectangle of tiles, 4 bytes each. It [reads](Grid::open) Moving AI maps and
//!   rows of symbols with a [`Legend`], and finds the cheapest [`Route`].
//!
//! # Features
//!
//! - `cli` (default): the `terrain-map` program. Library users can turn it off.
//! - `serde`: `Serialize` and `Deserialize` for [`GameMap`], [`ConcreteTerrain`] and
//!   [`TerrainFactory`].

mod cell;
mod flood;
mod game_map;
mod grid;
mod printable;
mod read;
mod route;
mod terrain;
mod write;

pub use cell::Cell;
pub use game_map::GameMap;
pub use grid::{Grid, GridError};
pub use read::{Legend, ReadError};
pub use route::{Moves, Route, RouteError};
pub use terrain::{ConcreteTerrain, Terrain, TerrainFactory, TerrainId, TerrainRef};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
mod library_page {}

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/formats.md")]
mod formats_page {}
