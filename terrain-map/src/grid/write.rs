//! Writing a grid as rows of symbols.

use std::collections::HashSet;

use crate::{Grid, GridError, memory::OutOfMemory, read};

impl Grid {
    /// The grid as one line of symbols per row, with [`EMPTY_SYMBOL`](Self::EMPTY_SYMBOL) for an
    /// empty tile.
    ///
    /// [Reading](Self::read) the rows with a legend of the same terrains gives the same tiles. Where
    /// it would not, as when two terrains on the grid share a symbol, this fails instead.
    pub fn to_rows(&self) -> Result<String, GridError> {
        self.check_symbols()?;
        let mut rows = String::new();
        let room = rows.try_reserve_exact(self.bytes_as_rows());
        room.map_err(OutOfMemory::from)?;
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

    fn bytes_as_rows(&self) -> usize {
        let terrains = self.terrains.iter();
        let filled = terrains.map(|it| self.tile_count(it.to_id()) * it.symbol().len_utf8());
        let empty = self.tile_counts[0] as usize * Self::EMPTY_SYMBOL.len_utf8();
        filled.sum::<usize>() + empty + self.height as usize
    }

    fn check_symbols(&self) -> Result<(), GridError> {
        let mut symbols = HashSet::new();
        for terrain in self
            .terrains
            .iter()
            .filter(|it| self.tile_count(it.to_id()) > 0)
        {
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
