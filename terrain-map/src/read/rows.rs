//! Rows of symbols, which are the body of both map formats.

use std::io::Read;

use super::terrains::{ByNumber, Terrains};
use super::{Header, Legend, Lines, ReadError};
use crate::{Grid, TerrainId, memory};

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
        if Some(builder.height) == claimed_height {
            let height = builder.height;
            return Err(lines.error(format!(
                "one row too many: the header gives height {height}"
            )));
        }
        if builder.height == Grid::MAX_SIDE {
            return Err(lines.over_limit("the map has too many rows"));
        }
        memory::reserve(&mut builder.tiles, row.len())?;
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
    let rows = builder.height;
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
    terrains: Terrains,
    ids: ByNumber<TerrainId>,
    tiles: Vec<Option<TerrainId>>,
    height: u32,
}

impl<'a> Builder<'a> {
    fn new(legend: &'a Legend) -> Self {
        Self {
            legend,
            terrains: Terrains::default(),
            ids: ByNumber::default(),
            tiles: Vec::new(),
            height: 0,
        }
    }

    /// Gives the row's width, or the cause of its refusal.
    fn push_row(&mut self, row: &str) -> Result<usize, String> {
        let start = self.tiles.len();
        for (x, symbol) in row.chars().enumerate() {
            let tile = match self.ids.get(symbol.into()) {
                Some(id) => Some(id),
                None if symbol == Grid::EMPTY_SYMBOL => None,
                None => Some(self.adopt(symbol).ok_or_else(|| self.unknown(symbol, x))?),
            };
            self.tiles.push(tile);
        }
        self.height += 1;
        Ok(self.tiles.len() - start)
    }

    fn adopt(&mut self, symbol: char) -> Option<TerrainId> {
        let listed = *self.legend.by_symbol.get(&symbol)?;
        let id = self.terrains.adopt(&self.legend.terrains, listed);
        Some(self.ids.insert(symbol.into(), id))
    }

    #[cold]
    fn unknown(&self, symbol: char, x: usize) -> String {
        const LISTED: usize = 20;
        let symbols = self.legend.terrains.factory.iter().map(|it| it.symbol());
        let mut known: Vec<_> = symbols.take(LISTED).map(String::from).collect();
        if self.legend.terrains.factory.count() > LISTED {
            known.push("and more".to_owned());
        }
        let column = x + 1;
        let legend = self.legend.title;
        let known = known.join(" ");
        format!("unknown symbol {symbol:?} in column {column}; {legend} has {known}")
    }

    fn finish(self, width: u32) -> Grid {
        let size = (width, self.height);
        self.terrains.into_grid(Some(self.legend), size, self.tiles)
    }
}
