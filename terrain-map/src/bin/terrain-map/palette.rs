//! A colour for every terrain.

use flyweight::IdMap;
use terrain_map::{ConcreteTerrain, Grid, TerrainRef};

use crate::census::Census;

pub type Rgb = [u8; 3];

pub const ROUTE: Rgb = [230, 20, 60];
pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

pub struct Palette(IdMap<ConcreteTerrain, Rgb>);

impl Palette {
    /// Takes the legend's colours, and gives each other terrain the one least like those in use.
    pub fn new(grid: &Grid, census: &Census) -> Self {
        let ids = || census.iter().map(|(terrain, _)| terrain.to_id());
        let mut spare = SpareColors::new();
        let given = ids().filter_map(|id| grid.color(id));
        for color in given.chain([ROUTE, WHITE, BLACK]) {
            spare.avoid(color);
        }
        let color_of = |id| (id, grid.color(id).unwrap_or_else(|| spare.take(id.get())));
        Self(ids().map(color_of).collect())
    }

    pub fn color(&self, tile: Option<TerrainRef>) -> Rgb {
        tile.map_or(BLACK, |terrain| self.0[terrain.to_id()])
    }
}

/// Points of the colour cube, each with its squared distance to the nearest colour in use.
struct SpareColors(Vec<(Rgb, u32)>);

impl SpareColors {
    fn new() -> Self {
        let level = |n: u8| 60 + 40 * (n % 5);
        let colors = (0..125).map(|n| [level(n / 25), level(n / 5), level(n)]);
        Self(colors.map(|color| (color, u32::MAX)).collect())
    }

    fn avoid(&mut self, used: Rgb) {
        for (color, nearest) in &mut self.0 {
            let squares = (0..3).map(|i| u32::from(color[i].abs_diff(used[i])).pow(2));
            *nearest = squares.sum::<u32>().min(*nearest);
        }
    }

    fn take(&mut self, id: u32) -> Rgb {
        match self.0.iter().max_by_key(|(_, nearest)| nearest) {
            Some(&(color, 1..)) => {
                self.avoid(color);
                color
            }
            // The cube is used up. An odd multiplier sends different ids to different colours.
            _ => {
                let [_, rgb @ ..] = id.wrapping_mul(0x9e_3779).to_be_bytes();
                rgb
            }
        }
    }
}
