//! What a grid knows of a terrain beyond its three shared values.

use super::{Data, Grid, GridError};
use crate::TerrainId;

/// What a legend, a tileset or the game said of a terrain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    pub blocked: bool,
    pub color: Option<[u8; 3]>,
    pub medium: Option<String>,
    pub data: Data,
}

impl Grid {
    /// Whether [`route`](Self::route) keeps off a terrain.
    pub fn is_blocked(&self, terrain: TerrainId) -> bool {
        self.details(terrain).blocked
    }

    /// Closes a terrain to [`route`](Self::route), or opens it. Fails if the id is unknown.
    pub fn set_blocked(&mut self, terrain: TerrainId, blocked: bool) -> Result<(), GridError> {
        self.details_mut(terrain)?.blocked = blocked;
        Ok(())
    }

    /// The red, green and blue of a terrain, if it was given any.
    pub fn color(&self, terrain: TerrainId) -> Option<[u8; 3]> {
        self.details(terrain).color
    }

    /// Gives a terrain a colour, or none. Fails if the id is unknown.
    pub fn set_color(
        &mut self,
        terrain: TerrainId,
        color: Option<[u8; 3]>,
    ) -> Result<(), GridError> {
        self.details_mut(terrain)?.color = color;
        Ok(())
    }

    /// The medium of a terrain, such as `water`, if it was given one.
    ///
    /// No step joins two media or cuts a corner of another, and having none is a medium too.
    ///
    /// ```
    /// use terrain_map::{Grid, Legend, Moves, RouteError};
    ///
    /// let grid = Grid::read(".W.".as_bytes(), Some(Legend::moving_ai()))?;
    /// assert_eq!(grid.medium(grid.get(1, 0).unwrap().to_id()), Some("water"));
    /// assert_eq!(grid.route((0, 0), (2, 0), Moves::Eight), Err(RouteError::Unreachable));
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn medium(&self, terrain: TerrainId) -> Option<&str> {
        self.details(terrain).medium.as_deref()
    }

    /// Puts a terrain in a [medium](Self::medium), or in none. Fails if the id is unknown.
    pub fn set_medium(
        &mut self,
        terrain: TerrainId,
        medium: Option<&str>,
    ) -> Result<(), GridError> {
        self.details_mut(terrain)?.medium = medium.map(String::from);
        Ok(())
    }

    pub(super) fn details_mut(&mut self, terrain: TerrainId) -> Result<&mut Details, GridError> {
        let id = self.known(terrain)?;
        Ok(self.details.get_or_insert_with(id, Details::default))
    }

    pub(super) fn details(&self, terrain: TerrainId) -> &Details {
        static NOTHING: Details = Details {
            blocked: false,
            color: None,
            medium: None,
            data: Data::EMPTY,
        };
        self.details.get(terrain).unwrap_or(&NOTHING)
    }
}
