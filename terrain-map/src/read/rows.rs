//! Rows of symbols, which are the body of both map formats.

use std::{collections::HashMap, io::Read};

use flyweight::IdMap;

use super::{Header, Legend, Lines, ReadError};
use crate::{Grid, TerrainFactory, TerrainId, TerrainRef};

pub fn read(
    lines: &mut Lines<impl Read>,
    legend: &Legend,
    header: Option<Header>,
) -> Result<Grid, ReadError> {
    let is_blank = |line: &str| legend.trim(line).is_empty();
    let mut builder = Builder::new(legend);
    let mut width = header.as_ref().map(|header| header.width.tiles as usize);
    let claimed_height = header.as_ref().map(|header| header.height.tiles);

    lines.skip_while(is_blank)?;
    while let Some(row) = lines.current().map(|line| legend.trim(line)) {
        if row.is_empty() {
            break;
        }
        if Some(builder.grid.height) == claimed_height {
            let height = builder.grid.height;
            return Err(lines.error(format!(
                "one row too many: the header gives height {height}"
            )));
        }
        if builder.grid.height == Grid::MAX_SIDE {
            return Err(lines.over_limit("the map has too many rows"));
        }
        let found = builder.push_row(row).map_err(|cause| lines.error(cause))?;
        if found > Grid::MAX_SIDE as usize {
            return Err(lines.over_limit("the row is too wide"));
        }
        let expected = *width.get_or_insert(found);
        if found != expected {
            let source = claimed_height.map_or("the first row has", |_| "the header gives");
            let message = format!("this row has width {found}, but {source} width {expected}");
            return Err(lines.error(message));
        }
        lines.advance()?;
    }

    let end = lines.number();
    lines.skip_while(is_blank)?;
    if lines.current().is_some() {
        let message = format!("a blank line parts the map from line {}", lines.number());
        return Err(ReadError::at(end, message));
    }
    let rows = builder.grid.height;
    match (header, width) {
        (Some(Header { height, .. }), _) if height.tiles != rows => {
            let claimed = height.tiles;
            let message = format!(
                "the header gives height {claimed}, but the rows end at line {} with height {rows}",
                end - 1
            );
            Err(ReadError::at(height.line, message))
        }
        (_, Some(width)) => Ok(builder.finish(width as u32)),
        (_, None) => Err(ReadError::at(1, "the map is empty")),
    }
}

/// A grid that grows by the rows really read, so a false header allocates nothing.
struct Builder<'a> {
    legend: &'a Legend,
    grid: Grid,
    /// The ids of the symbols met so far. Most maps never need the hash map.
    ascii_ids: [Option<TerrainId>; 128],
    other_ids: HashMap<char, TerrainId>,
}

impl<'a> Builder<'a> {
    fn new(legend: &'a Legend) -> Self {
        let grid = Grid {
            width: 0,
            height: 0,
            tiles: Vec::new(),
            terrains: TerrainFactory::new(),
            details: IdMap::new(),
        };
        Self {
            legend,
            grid,
            ascii_ids: [None; 128],
            other_ids: HashMap::new(),
        }
    }

    /// Gives the row's width, or the cause of its refusal.
    fn push_row(&mut self, row: &str) -> Result<usize, String> {
        let start = self.grid.tiles.len();
        for (x, symbol) in row.chars().enumerate() {
            let tile = match self.ascii_ids.get(symbol as usize) {
                Some(&Some(id)) => Some(id),
                _ if symbol == Grid::EMPTY_SYMBOL => None,
                _ => Some(self.id_of(symbol).ok_or_else(|| self.unknown(symbol, x))?),
            };
            self.grid.tiles.push(tile);
        }
        self.grid.height += 1;
        Ok(self.grid.tiles.len() - start)
    }

    fn id_of(&mut self, symbol: char) -> Option<TerrainId> {
        if let Some(&id) = self.other_ids.get(&symbol) {
            return Some(id);
        }
        let id = self.adopt(self.legend.terrain(symbol)?);
        match self.ascii_ids.get_mut(symbol as usize) {
            Some(slot) => *slot = Some(id),
            None => _ = self.other_ids.insert(symbol, id),
        }
        Some(id)
    }

    /// Gives the grid one of the legend's terrains, unless it has it already.
    fn adopt(&mut self, terrain: TerrainRef<'_>) -> TerrainId {
        let (name, cost, symbol) = (terrain.name(), terrain.cost(), terrain.symbol());
        let id = self.grid.terrains.get(name, cost, symbol).to_id();
        let details = self.legend.details[terrain.to_id()];
        self.grid.details.insert(id, details);
        id
    }

    #[cold]
    fn unknown(&self, symbol: char, x: usize) -> String {
        const LISTED: usize = 20;
        let symbols = self.legend.terrains.iter().map(|terrain| terrain.symbol());
        let mut known: Vec<_> = symbols.take(LISTED).map(String::from).collect();
        if self.legend.terrains.count() > LISTED {
            known.push("and more".to_owned());
        }
        let (column, legend, known) = (x + 1, self.legend.title, known.join(" "));
        format!("unknown symbol {symbol:?} in column {column}; {legend} has {known}")
    }

    fn finish(mut self, width: u32) -> Grid {
        // A wall that the game builds later must still be blocked as the legend says.
        for terrain in self.legend.terrains.iter() {
            self.adopt(terrain);
        }
        self.grid.width = width;
        self.grid.tiles.shrink_to_fit();
        self.grid
    }
}
