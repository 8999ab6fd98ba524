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
//! - [`Grid`] is a rectangle of tiles, 4 bytes each. It reads [rows of symbols and Moving AI
//!   maps](Grid::open), [CSV tables](Grid::read_csv) and Tiled's maps, with a [`Legend`].
//! - [`Search`] finds the cheapest [`Route`], the [`Reach`] of a unit, and the [`Flow`] that leads
//!   any number of units to their nearest goal.
//!
//! # Features
//!
//! - `cli` (default): the `terrain-map` program, and `tiled`. Library users can turn it off.
//! - `tiled`: `TiledReader`, and its short forms `Grid::open_tiled` and `Grid::read_tiled`.
//! - `serde`: `Serialize` and `Deserialize` for [`Grid`], [`GameMap`], [`ConcreteTerrain`] and
//!   [`TerrainFactory`].

mod cell;
mod game_map;
mod grid;
mod memory;
pub mod printable;
mod read;
mod search;
mod terrain;
mod toml_text;

pub use cell::Cell;
pub use game_map::GameMap;
pub use grid::{DataError, Grid, GridError};
pub use read::{Choice, Doubt, Legend, Offer, ReadError};
#[cfg(feature = "tiled")]
pub use read::{TiledReader, WallCandidate, WallKind};
pub use search::{Flow, Moves, Reach, Route, RouteError, Search};
pub use terrain::{ConcreteTerrain, Terrain, TerrainFactory, TerrainId, TerrainRef};

#[cfg(all(doctest, feature = "serde", feature = "tiled"))]
#[doc = include_str!("../docs/library.md")]
mod library_page {}

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/formats.md")]
mod formats_page {}
