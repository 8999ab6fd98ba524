//! A grid's saved form, which `docs/formats.md` describes.

use std::{borrow::Cow, fmt, iter};

use flyweight::IdMap;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::SerializeSeq};

use super::{Data, Details, Grid, GridError, number};
use crate::{ConcreteTerrain, TerrainFactory, TerrainId, TerrainRef, memory};

const VERSION: u32 = 1;
const MAX_TILES: usize = (Grid::MAX_SIDE * Grid::MAX_SIDE) as usize;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", expecting = "a grid")]
struct Saved<'a, Tiles> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    width: u32,
    height: u32,
    origin: (i32, i32),
    terrains: Vec<SavedTerrain<'a>>,
    /// Row by row: an id, 0 for an empty tile, or `-n` for `n` more of the tile before.
    tiles: Tiles,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Terrain", expecting = "a terrain")]
struct SavedTerrain<'a> {
    name: Cow<'a, str>,
    cost: u32,
    symbol: char,
    blocked: bool,
    color: Option<[u8; 3]>,
    medium: Option<Cow<'a, str>>,
    data: Option<Cow<'a, str>>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let terrains: Vec<TerrainRef> = self.terrains.iter().collect();
        let terrains = terrains.iter().map(|terrain| {
            let details = self.details(terrain.to_id());
            SavedTerrain {
                name: terrain.name().into(),
                cost: terrain.cost(),
                symbol: terrain.symbol(),
                blocked: details.blocked,
                color: details.color,
                medium: details.medium.as_deref().map(Cow::from),
                data: details.data.text().map(Cow::from),
            }
        });
        let saved = Saved {
            version: VERSION,
            width: self.width,
            height: self.height,
            origin: self.origin,
            terrains: terrains.collect(),
            tiles: AsRuns(&self.tiles),
        };
        saved.serialize(serializer)
    }
}

struct AsRuns<'a>(&'a [Option<TerrainId>]);

impl Serialize for AsRuns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let codes = || {
            self.0.chunk_by(PartialEq::eq).flat_map(|run| {
                let id = number(run[0]) as i64;
                let more = run.len() as i64 - 1;
                // A pair is shorter written out.
                let rest = if more == 1 { id } else { -more };
                iter::once(id).chain((more > 0).then_some(rest))
            })
        };
        // Some formats must know the length first.
        let mut sequence = serializer.serialize_seq(Some(codes().count()))?;
        for code in codes() {
            sequence.serialize_element(&code)?;
        }
        sequence.end()
    }
}

/// Checks the size, the ids and the number of tiles before it takes memory for the grid.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<Runs>::deserialize(deserializer)?;
        let width = saved.width;
        let height = saved.height;
        let area = Self::area(width, height).map_err(de::Error::custom)?;
        let Runs { codes, len } = saved.tiles;
        if len != area {
            let message = format!("the grid is {width} x {height}, but has {len} tiles");
            return Err(de::Error::custom(message));
        }
        let count = saved.terrains.len();
        if let Some(id) = codes.iter().max().filter(|&&id| id as usize > count) {
            let message = format!("a tile names unknown terrain {id}: the grid has {count}");
            return Err(de::Error::custom(message));
        }
        let (terrains, details) = load_terrains(saved.terrains).map_err(de::Error::custom)?;

        let mut tiles = memory::with_capacity(area).map_err(out_of_memory)?;
        let mut tile = None;
        for code in codes {
            if let Ok(id) = u32::try_from(code) {
                tile = TerrainId::new(id);
            }
            tiles.extend(iter::repeat_n(tile, tiles_in(code)));
        }
        let mut grid = Self::from_parts((width, height), tiles, terrains, details);
        grid.origin = saved.origin;
        Ok(grid)
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format_args!(
            "the grid was saved in version {other} of the format, and only {VERSION} is known"
        ))),
    }
}

fn load_terrains(
    saved: Vec<SavedTerrain>,
) -> Result<(TerrainFactory, IdMap<ConcreteTerrain, Details>), String> {
    let terrains = TerrainFactory::new();
    let mut details = IdMap::new();
    for (position, it) in (1..).zip(saved) {
        let id = terrains.get(&it.name, it.cost, it.symbol).to_id();
        if id.get() != position {
            return Err(format!("terrain {position} is a duplicate of terrain {id}"));
        }
        let data = Data::parse(it.data.unwrap_or_default().into_owned());
        let entry = Details {
            blocked: it.blocked,
            color: it.color,
            medium: it.medium.map(Cow::into_owned),
            data: data.map_err(|cause| format!("the data of terrain {id}: {cause}"))?,
        };
        details.insert(id, entry);
    }
    Ok((terrains, details))
}

/// The saved tiles, which take memory only for the numbers that were really there.
#[derive(Default)]
struct Runs {
    codes: Vec<i32>,
    /// The tiles that they stand for.
    len: usize,
}

fn tiles_in(code: i32) -> usize {
    code.min(-1).unsigned_abs() as usize
}

impl<'de> Deserialize<'de> for Runs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Runs {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of terrain ids and repeats")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut codes: A) -> Result<Self, A::Error> {
        while let Some(code) = codes.next_element::<i64>()? {
            let code = i32::try_from(code).map_err(|_| {
                de::Error::custom(format_args!(
                    "{code} is neither a terrain's id nor a repeat"
                ))
            })?;
            if code < 0 && self.len == 0 {
                return Err(de::Error::custom("the tiles begin with a repeat"));
            }
            self.len += tiles_in(code);
            if self.len > MAX_TILES {
                let side = Grid::MAX_SIDE;
                let message = format!("the tiles are over the limit of {side} x {side}");
                return Err(de::Error::custom(message));
            }
            memory::push(&mut self.codes, code).map_err(out_of_memory)?;
        }
        Ok(self)
    }
}

fn out_of_memory<E: de::Error>(cause: memory::OutOfMemory) -> E {
    E::custom(GridError::from(cause))
}
