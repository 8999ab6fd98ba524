//! What an error offers when a Tiled map's walls are unknown.

use std::fmt;

/// A name that could be given to [`TiledReader::blocked_by`](crate::TiledReader::blocked_by).
///
/// ```
/// use terrain_map::{TiledReader, WallKind};
///
/// let error = TiledReader::new().open("maps/cellar.tmx").unwrap_err();
/// let first = &error.wall_candidates().unwrap()[0];
/// assert_eq!((&*first.name, first.kind, first.tiles), ("Collision", WallKind::HiddenLayer, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallCandidate {
    /// The name, as the map spells it.
    pub name: String,
    /// What has the name. If several kinds of thing do, layers come first.
    pub kind: WallKind,
    /// How many tiles it closes.
    pub tiles: usize,
}

/// What a [`WallCandidate`] is the name of.
///
/// ```
/// assert_eq!(terrain_map::WallKind::ObjectLayer.to_string(), "object layer");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallKind {
    /// A visible tile layer.
    TileLayer,
    /// A visible group of layers.
    Group,
    /// A hidden tile layer or group.
    HiddenLayer,
    /// An object layer, hidden or not.
    ObjectLayer,
    /// Objects, as their name or class.
    Objects,
    /// Tiles, as their class.
    TileClass,
    /// A property of tiles, objects or layers.
    Property,
}

impl fmt::Display for WallKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TileLayer => "tile layer",
            Self::Group => "group",
            Self::HiddenLayer => "hidden layer",
            Self::ObjectLayer => "object layer",
            Self::Objects => "objects",
            Self::TileClass => "class of tiles",
            Self::Property => "property",
        })
    }
}
