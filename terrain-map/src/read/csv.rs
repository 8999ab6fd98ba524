//! Tables of tile numbers.

use std::{collections::VecDeque, io::Read};

use csv::{ReaderBuilder, StringRecord};

use super::{Legend, Lines, NUMBER_BITS, ReadError, numbering::Numbering, terrains::Description};
use crate::{Grid, TerrainId, memory, read::error::quoted};

/// A flipped tile as Tiled writes it, in quotes, with a separator and some spaces.
const BYTES_PER_CELL: usize = 16;
const MAX_SIDE: usize = Grid::MAX_SIDE as usize;

pub fn read(input: impl Read, legend: Option<&Legend>) -> Result<Grid, ReadError> {
    let mut lines = Lines::new(input, BYTES_PER_CELL)?;
    let mut splitter = Splitter::new(&mut lines)?;
    let mut table = Table {
        numbering: Numbering::new(legend),
        tiles: Vec::new(),
        width: 0,
        height: 0,
        spare_column: SpareColumn::Possible,
    };
    let mut blank_lines = 0;
    while let Some(line) = lines.current() {
        if line.trim().is_empty() && !line.contains(|c| c == '\t' && splitter.separator == c) {
            blank_lines += 1;
        } else {
            // In a single column, a blank line between two rows is an empty cell.
            for _ in 0..if table.width == 1 { blank_lines } else { 0 } {
                table.push_row(&StringRecord::from(vec![""]), &lines)?;
            }
            blank_lines = 0;
            let cells = splitter.split(line).map_err(|cause| lines.error(cause))?;
            table.push_row(cells, &lines)?;
        }
        lines.advance()?;
    }
    table.finish()
}

/// Parts lines into cells. It is fed one line at a time, so an open quote cannot swallow the file.
struct Splitter {
    separator: char,
    reader: csv::Reader<VecDeque<u8>>,
    cells: StringRecord,
}

impl Splitter {
    /// Learns the separator, and leaves `lines` on the first row.
    fn new(lines: &mut Lines<impl Read>) -> Result<Self, ReadError> {
        lines.skip_while(|line| line.trim_matches(' ').is_empty())?;
        let first = lines.current().unwrap_or_default();
        let separator = match declared_separator(first) {
            Some(declared) if is_separator(declared) => {
                lines.advance()?;
                declared
            }
            Some(other) => return Err(lines.error(format!("{other:?} cannot part the cells"))),
            None => guess_separator(first),
        };
        let reader = ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(VecDeque::new());
        Ok(Self {
            separator,
            reader,
            cells: StringRecord::new(),
        })
    }

    fn split(&mut self, line: &str) -> Result<&StringRecord, String> {
        let input = self.reader.get_mut();
        if self.separator == ' ' {
            let cells: Vec<_> = line.split_whitespace().collect();
            input.extend(cells.join(" ").as_bytes());
        } else {
            input.extend(line.as_bytes());
        }
        input.push_back(b'\n');
        let read = self.reader.read_record(&mut self.cells);
        read.map_err(|error| error.to_string())?;
        if self.cells.as_slice().ends_with('\n') {
            return Err("a quote is opened and not closed".to_owned());
        }
        Ok(&self.cells)
    }
}

/// Excel reads, and some programs write, a first line such as `sep=;`.
pub fn declared_separator(line: &str) -> Option<char> {
    let (key, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    // Spaces are padding, unless there is nothing else.
    let visible = rest.chars().find(|it| !matches!(it, ' ' | '"'));
    let separator = visible.unwrap_or(if rest.starts_with(' ') { ' ' } else { ',' });
    key.trim_end()
        .eq_ignore_ascii_case("sep")
        .then_some(separator)
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t') || c.is_ascii_punctuation() && c != '-'
}

/// No number holds a semicolon. A comma may be a decimal one, and tabs and spaces may be padding.
fn guess_separator(row: &str) -> char {
    let is_between_cells = |space: char| row.split(',').any(|it| bare(it).contains(space));
    let is_cell = |text: &str| parse_cell(bare(text)).is_some();
    match row {
        _ if row.contains(';') => ';',
        _ if is_between_cells('\t') || row.contains('\t') && !row.contains(',') => '\t',
        _ if is_between_cells(' ') && (!row.contains(',') || row.split(' ').all(is_cell)) => ' ',
        _ => ',',
    }
}

/// Whether the first row's last cell only follows a trailing separator.
#[derive(PartialEq)]
enum SpareColumn {
    /// It has been empty in every row so far.
    Possible,
    /// And some row has ended before it.
    Certain,
    No,
}

struct Table<'a> {
    numbering: Numbering<'a>,
    tiles: Vec<Option<TerrainId>>,
    /// The number of cells in the first row.
    width: usize,
    height: usize,
    spare_column: SpareColumn,
}

impl Table<'_> {
    fn push_row(
        &mut self,
        cells: &StringRecord,
        lines: &Lines<impl Read>,
    ) -> Result<(), ReadError> {
        let ends_empty = cells
            .iter()
            .next_back()
            .is_some_and(|it| bare(it).is_empty());
        let least_width = cells.len() - usize::from(ends_empty);
        if least_width > MAX_SIDE {
            return Err(lines.over_limit("the row is too wide"));
        }
        if self.height == MAX_SIDE {
            return Err(lines.over_limit("the map has too many rows"));
        }
        if self.height == 0 {
            self.width = cells.len();
        }
        let start = self.tiles.len();
        let y = self.height;
        memory::reserve(&mut self.tiles, self.width.max(cells.len()))?;
        for (x, cell) in cells.iter().enumerate() {
            let number = parse_cell(bare(cell));
            let number = number.ok_or_else(|| lines.error(not_a_number(cells, x, y)))?;
            let id_of = |number| self.id_of(number, (x, y), |cause| lines.error(cause));
            let tile = number.map(id_of).transpose()?;
            self.tiles.push(tile);
        }
        self.check_width(cells.len(), least_width)
            .map_err(|cause| lines.error(cause))?;
        self.tiles.resize(start + self.width, None);
        self.height += 1;
        Ok(())
    }

    /// Any row may have a trailing separator, or not. `least` is its width without that.
    fn check_width(&mut self, found: usize, least: usize) -> Result<(), String> {
        let is_spare = self.spare_column != SpareColumn::No;
        let expected = self.width - usize::from(is_spare && found < self.width);
        if is_spare && least + 1 == self.width {
            if found == least {
                self.spare_column = SpareColumn::Certain;
            }
        } else if self.spare_column == SpareColumn::Certain {
            return Err(ragged(least, self.width - 1));
        } else if found == self.width || least == self.width {
            self.spare_column = SpareColumn::No;
        } else {
            return Err(ragged(least, expected));
        }
        Ok(())
    }

    fn id_of(
        &mut self,
        number: u32,
        (x, y): (usize, usize),
        blame: impl Fn(String) -> ReadError,
    ) -> Result<TerrainId, ReadError> {
        let describe = || Ok(Description::of_number(number));
        let place = || format!("{x},{y}");
        self.numbering.id_of(number, describe, place, blame)
    }

    fn finish(mut self) -> Result<Grid, ReadError> {
        let cells = self.width;
        let height = self.height;
        let width = cells.saturating_sub((self.spare_column != SpareColumn::No).into());
        if width == 0 {
            return Err(ReadError::at(1, "the map is empty"));
        }
        if width < cells {
            for y in 1..height {
                self.tiles
                    .copy_within(y * cells..y * cells + width, y * width);
            }
            self.tiles.truncate(width * height);
        }
        let size = (width as u32, height as u32);
        Ok(self.numbering.into_grid(size, self.tiles))
    }
}

/// The cell without padding, or the quotes that padding hid from the CSV reader.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.map_or(cell, str::trim)
}

/// The cell's number without its flip bits, or none for no tile. `None` if it is neither.
fn parse_cell(cell: &str) -> Option<Option<u32>> {
    // Some spreadsheets write a true minus sign.
    if matches!(cell, "" | "\u{2212}1") {
        return Some(None);
    }
    // A column with gaps is often saved as decimals. Three zeros could be a thousand.
    let whole = cell.parse().ok().or_else(|| {
        let (whole, zeros) = cell.split_once(['.', ','])?;
        whole.parse().ok().filter(|_| matches!(zeros, "0" | "00"))
    })?;
    match whole {
        -1_i64 => Some(None),
        0.. => u32::try_from(whole).ok().map(|it| Some(it & NUMBER_BITS)),
        // Tiled's export takes the top flip bit for a sign. -2 is not such a number.
        _ => {
            let number = i32::try_from(whole).ok()?.cast_unsigned() & NUMBER_BITS;
            (number <= NUMBER_BITS / 2).then_some(Some(number))
        }
    }
}

fn not_a_number(row: &StringRecord, x: usize, y: usize) -> String {
    let cell = bare(&row[x]);
    let is_gap = ["nan", "na", "n/a", "#n/a", "<na>", "null", "none"]
        .iter()
        .any(|it| cell.eq_ignore_ascii_case(it));
    let is_number = |text: &&str| bare(text).replace(',', ".").parse::<f64>().is_ok();
    let is_mostly_words = 2 * row.iter().filter(is_number).count() <= row.len();
    let hint = match (x, y) {
        _ if is_gap => "; write -1 or nothing where there is no tile",
        (0, 0) if is_mostly_words => "; a map has no title or header row",
        _ => "",
    };
    let cell = quoted(cell);
    let column = x + 1;
    format!("{cell} in column {column} is not a tile number, -1 or an empty cell{hint}")
}

fn ragged(found: usize, expected: usize) -> String {
    format!("this row has width {found}, but the rows above have width {expected}")
}
