//! The shared part of a map.

use flyweight::{Flyweight, Id, Ref};

/// What a cell asks of its terrain. The position is passed in, so one terrain serves every cell.
///
/// ```
/// use terrain_map::{Cell, Terrain};
///
/// struct Lava;
///
/// impl Terrain for Lava {
///     fn render(&self, x: i32, y: i32) -> String {
///         format!("lava bubbles at ({x},{y})")
///     }
///     fn cost(&self) -> u32 {
///         50
///     }
/// }
///
/// let lava: &dyn Terrain = &Lava;
/// assert_eq!(Cell::new(lava, 4, 2).render(), "lava bubbles at (4,2)");
/// ```
pub trait Terrain {
    /// Describes this terrain at a position.
    fn render(&self, x: i32, y: i32) -> String;

    /// What it costs to move onto this terrain.
    fn cost(&self) -> u32;
}

/// A name, a movement cost and a symbol, and nothing else.
///
/// Its [`TerrainFactory`] gives the identical object for equal values:
///
/// ```
/// use terrain_map::{Terrain, TerrainFactory};
///
/// let factory = TerrainFactory::new();
/// let grass = factory.get("grass", 1, '.');
/// assert!(std::ptr::eq(&*grass, &*factory.get("grass", 1, '.')));
/// assert_ne!(grass, factory.get("grass", 2, '.'));
/// assert_eq!(factory.count(), 2);
/// assert_eq!(grass.render(2, 0), "[grass, cost 1] '.' at (2,0)");
/// ```
#[derive(Flyweight, Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[flyweight(factory = TerrainFactory)]
pub struct ConcreteTerrain {
    name: String,
    cost: u32,
    symbol: char,
}

/// A terrain's number in its map, counted from 1. It means nothing in another map.
///
/// ```
/// use terrain_map::{TerrainFactory, TerrainId};
///
/// let factory = TerrainFactory::new();
/// let id: TerrainId = factory.get("sand", 2, ':').to_id();
/// assert_eq!((id.get(), factory[id].name()), (1, "sand"));
/// ```
pub type TerrainId = Id<ConcreteTerrain>;

/// A handle to a shared terrain. It derefs to the terrain, and `to_id` gives its [`TerrainId`].
///
/// ```
/// use terrain_map::{TerrainFactory, TerrainRef};
///
/// let factory = TerrainFactory::new();
/// let sand: TerrainRef = factory.get("sand", 2, ':');
/// assert_eq!((sand.name(), sand.cost(), sand.symbol()), ("sand", 2, ':'));
/// ```
pub type TerrainRef<'a> = Ref<'a, ConcreteTerrain>;

impl ConcreteTerrain {
    /// Makes a terrain that is not shared. [`TerrainFactory::get`] gives shared ones.
    pub fn new(name: impl Into<String>, cost: u32, symbol: char) -> Self {
        let name = name.into();
        Self { name, cost, symbol }
    }

    /// What the terrain is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it costs to move onto this terrain.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The character that stands for the terrain in a drawing or a file.
    pub fn symbol(&self) -> char {
        self.symbol
    }
}

impl Terrain for ConcreteTerrain {
    fn render(&self, x: i32, y: i32) -> String {
        let Self { name, cost, symbol } = self;
        format!("[{name}, cost {cost}] '{symbol}' at ({x},{y})")
    }

    fn cost(&self) -> u32 {
        self.cost
    }
}

impl<T: Terrain> Terrain for Ref<'_, T> {
    fn render(&self, x: i32, y: i32) -> String {
        T::render(self, x, y)
    }

    fn cost(&self) -> u32 {
        T::cost(self)
    }
}
