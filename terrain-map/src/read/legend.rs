//! Legends, which say what each symbol of a map stands for.

use std::{collections::HashMap, io::Read, path::Path, sync::LazyLock};

use flyweight::IdMap;
use serde::Deserialize;
use toml::Spanned;

use super::{ReadError, decoded, with_file};
use crate::{
    ConcreteTerrain, Grid, TerrainFactory, TerrainId, TerrainRef, grid::Details,
    printable::is_control,
};

const MAX_MEBIBYTES: usize = 8;

/// The terrain that each symbol of a map stands for.
///
/// It is written in TOML, as `[[terrain]]` tables with a `name`, a `cost` and a one-character
/// `symbol`, and optionally `blocked` and a CSS `color`.
///
/// ```
/// use terrain_map::{Grid, Legend};
///
/// let toml = r##"
///     [[terrain]]
///     name = "lava"
///     cost = 9
///     symbol = "≈"
///     blocked = true
///     color = "#ff4500"
/// "##;
/// let legend = Legend::read(toml.as_bytes())?;
/// let grid = Grid::read("≈≈".as_bytes(), Some(&legend))?;
/// let lava = grid.get(1, 0).unwrap().to_id();
/// assert!(grid.is_blocked(lava));
/// assert_eq!(grid.color(lava), Some([0xff, 0x45, 0x00]));
/// # Ok::<(), terrain_map::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Legend {
    pub(super) terrains: TerrainFactory,
    pub(super) details: IdMap<ConcreteTerrain, Details>,
    ids: HashMap<char, TerrainId>,
    /// What messages call it, since a user who gave no legend may not know that one applies.
    pub(super) title: &'static str,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LegendFile {
    #[serde(default)]
    terrain: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[terrain]] table")]
struct Entry {
    name: String,
    cost: Spanned<toml::Value>,
    symbol: Spanned<String>,
    #[serde(default)]
    blocked: bool,
    color: Option<Spanned<String>>,
}

/// Whether a character cannot stand for a terrain in a file.
pub fn is_reserved(symbol: char) -> bool {
    is_control(symbol) || symbol == Grid::EMPTY_SYMBOL
}

impl Legend {
    /// Reads a legend file as [`read`](Self::read) does. Errors name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        with_file(path.as_ref(), Self::read)
    }

    /// Reads a legend of at most 8 MiB. Unknown keys and a symbol given twice are errors.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let limit = MAX_MEBIBYTES << 20;
        let mut bytes = Vec::new();
        let mut bounded = decoded(input).take(limit as u64 + 1);
        if bounded.read_to_end(&mut bytes).map_err(ReadError::io)? > limit {
            let message = format!("the legend is over the limit of {MAX_MEBIBYTES} MiB");
            return Err(ReadError::at(line_at(&bytes, limit), message));
        }
        match std::str::from_utf8(&bytes) {
            Ok(text) => Self::parse(text),
            Err(error) => Err(ReadError::not_text(line_at(&bytes, error.valid_up_to()))),
        }
    }

    /// The built-in legend for Moving AI maps: `.` and `G` ground, `S` swamp and `W` water, and
    /// blocked, `T` trees and `@` and `O` out of bounds. Every terrain costs 1.
    ///
    /// It applies by itself to a file with a header. Pass it to read such a map's
    /// [rows](Grid::to_rows) back.
    pub fn moving_ai() -> &'static Self {
        static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
            let text = include_str!("../../maps/moving-ai.toml");
            Legend::built_in("the built-in Moving AI legend", text)
        });
        &LEGEND
    }

    pub(super) fn plain() -> &'static Self {
        static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
            let text = include_str!("../../maps/plain.toml");
            Legend::built_in("the built-in legend for rows with no header", text)
        });
        &LEGEND
    }

    fn built_in(title: &'static str, text: &str) -> Self {
        let legend = Self::parse(text).expect("the built-in legends are valid");
        Self { title, ..legend }
    }

    pub(super) fn terrain(&self, symbol: char) -> Option<TerrainRef<'_>> {
        self.terrains.resolve(*self.ids.get(&symbol)?)
    }

    /// The line without the trailing white space that stands for no terrain.
    pub(super) fn trim<'a>(&self, line: &'a str) -> &'a str {
        line.trim_end_matches(|c: char| c.is_whitespace() && !self.ids.contains_key(&c))
    }

    fn parse(text: &str) -> Result<Self, ReadError> {
        let line = |offset| line_at(text.as_bytes(), offset);
        let file: LegendFile = toml::from_str(text).map_err(|error| {
            // The file's only sequence is its list of terrains.
            let hint = "tables headed [[terrain]], with double brackets";
            let message = error
                .message()
                .replace("expected a sequence", &format!("expected {hint}"));
            ReadError::at(line(error.span().map_or(0, |it| it.start)), message)
        })?;
        if file.terrain.is_empty() {
            return Err(ReadError::at(1, "the legend has no [[terrain]] table"));
        }
        let (terrains, mut details) = (TerrainFactory::new(), IdMap::new());
        let mut ids = HashMap::<char, TerrainId>::new();
        for entry in &file.terrain {
            let cost = check(text, &entry.cost, parse_cost)?;
            let symbol = check(text, &entry.symbol, |it| parse_symbol(it))?;
            let color = entry.color.as_ref();
            let color = color.map(|it| check(text, it, |it| parse_color(it)));
            let (blocked, color) = (entry.blocked, color.transpose()?);

            let id = terrains.get(&entry.name, cost, symbol).to_id();
            if let Some(first) = ids.insert(symbol, id) {
                // Until now every entry has made one terrain, so ids count entries.
                let first = line(file.terrain[first.index()].symbol.span().start);
                let message = format!("symbol {symbol:?} is given twice, first on line {first}");
                return Err(ReadError::at(line(entry.symbol.span().start), message));
            }
            details.insert(id, Details { blocked, color });
        }
        Ok(Self {
            terrains,
            details,
            ids,
            title: "the legend",
        })
    }
}

/// Parses a value of the file, and blames its line for a failure.
fn check<T, U>(
    text: &str,
    value: &Spanned<T>,
    parse: impl FnOnce(&T) -> Result<U, String>,
) -> Result<U, ReadError> {
    parse(value.get_ref())
        .map_err(|cause| ReadError::at(line_at(text.as_bytes(), value.span().start), cause))
}

fn parse_cost(value: &toml::Value) -> Result<u32, String> {
    if value.is_str() {
        return Err("cost must be a number, written without quotes".to_owned());
    }
    let cost = value.as_integer().and_then(|cost| cost.try_into().ok());
    cost.ok_or_else(|| format!("cost must be a whole number from 0 to {}", u32::MAX))
}

fn parse_symbol(text: &str) -> Result<char, String> {
    match text.parse() {
        Ok(symbol) if is_reserved(symbol) => Err(format!(
            "symbol {symbol:?} is a control character or marks empty tiles; choose another"
        )),
        Ok(symbol) => Ok(symbol),
        Err(_) => Err(format!(
            "symbol must be one character, but {text:?} has {}",
            text.chars().count()
        )),
    }
}

fn parse_color(text: &str) -> Result<[u8; 3], String> {
    let color = csscolorparser::parse(text).map_err(|_| {
        format!("color {text:?} is not a CSS colour such as \"#3a7d44\" or \"tan\"")
    })?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok([red, green, blue])
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&b| b == b'\n').count()
}
