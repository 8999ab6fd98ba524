//! Writing a grid as rows of symbols.

use std::collections::HashSet;

use crate::{Grid, GridError, read};

impl Grid {
    /// The grid as one line of symbols per row, with [`EMPTY_SYMBOL`](Self::EMPTY_SYMBOL) for an
    /// empty tile.
    ///
    /// [Reading](Self::read) the rows with a legend of the same terrains gives the same tiles. Where
    /// it would not, as when two terrains on the grid share a symbol, this fails instead.
    pub fn to_rows(&self) -> Result<String, GridError> {
        self.check_symbols()?;
        let mut rows = String::with_capacity(self.tiles.len() + self.height as usize);
        for (x, _, terrain) in self.iter() {
            rows.push(terrain.map_or(Self::EMPTY_SYMBOL, |terrain| terrain.symbol()));
            if x + 1 == self.width {
                rows.push('\n');
            }
        }
        if rows.lines().next().is_none_or(read::starts_header) {
            return Err(GridError::NotRows);
        }
        Ok(rows)
    }

    fn check_symbols(&self) -> Result<(), GridError> {
        let mut in_use = vec![false; self.terrains.count()];
        for id in self.tiles.iter().flatten() {
            in_use[id.index()] = true;
        }
        let mut symbols = HashSet::new();
        for (terrain, _) in self.terrains.iter().zip(in_use).filter(|(_, used)| *used) {
            let symbol = terrain.symbol();
            if read::is_reserved(symbol) {
                return Err(GridError::ReservedSymbol(symbol));
            }
            if !symbols.insert(symbol) {
                return Err(GridError::SharedSymbol(symbol));
            }
        }
        Ok(())
    }
}
