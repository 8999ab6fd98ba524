//! Legends, which say what each symbol or tile number of a map stands for.

mod file;
mod numbers;

use std::{collections::HashMap, io::Read, path::Path, sync::LazyLock};

use super::{ReadError, terrains::Terrains, text, with_file};
use crate::TerrainId;
use numbers::Numbers;

const MAX_MEBIBYTES: usize = 8;

/// The terrain that each symbol or tile number of a map stands for.
///
/// It is written in TOML, as `[[terrain]]` tables with these keys:
///
/// | Key | Value |
/// |---|---|
/// | `name` | any text |
/// | `cost` | a whole number; a blocked terrain may leave it out, and then costs 1 |
/// | `symbol` | one character; a terrain with `tiles` may leave it out, and is then given one |
/// | `tiles` | optional: the numbers that stand for it in a Tiled map or a CSV table, as in `[3, "10-19"]`; `"rest"` is every number that no other terrain lists, and `"empty"` the positions with no tile |
/// | `blocked` | optional: `true` [closes](crate::Grid::is_blocked) it to routes |
/// | `medium` | optional: the name of its [medium](crate::Grid::medium) |
/// | `color` | optional: a CSS colour |
/// | `data` | optional: a table of your own keys, for [`Grid::data`](crate::Grid::data) |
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
    pub(super) terrains: Terrains,
    pub(super) by_symbol: HashMap<char, TerrainId>,
    pub(super) numbers: Numbers,
    /// What messages call it, since a user who gave no legend may not know that one applies.
    pub(super) title: &'static str,
}

impl Legend {
    /// Reads a legend file as [`read`](Self::read) does. Errors name the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        with_file(path.as_ref(), Self::read)
    }

    /// Reads a legend of at most 8 MiB, nested at most 16 deep. Unknown keys, and a symbol or a
    /// tile number given twice, are errors.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let text = text::read_all(text::decoded(input), "the legend", MAX_MEBIBYTES)?;
        file::parse(&text)
    }

    /// The built-in legend for Moving AI maps: `.` and `G` ground, `S` swamp and `W` water, and
    /// blocked, `T` trees and `@` and `O` out of bounds. Every terrain costs 1, and the water is
    /// a [medium](crate::Grid::medium) of its own.
    ///
    /// It applies by itself to a file with a header. Pass it to read such a map's
    /// [rows](crate::Grid::to_rows) back.
    pub fn moving_ai() -> &'static Self {
        static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
            let text = include_str!("../../../maps/moving-ai.toml");
            Legend::built_in("the built-in Moving AI legend", text)
        });
        &LEGEND
    }

    pub(super) fn plain() -> &'static Self {
        static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
            let text = include_str!("../../../maps/plain.toml");
            Legend::built_in("the built-in legend for rows with no header", text)
        });
        &LEGEND
    }

    fn built_in(title: &'static str, text: &str) -> Self {
        let legend = file::parse(text).expect("the built-in legends are valid");
        Self { title, ..legend }
    }

    /// Whether a tile number stands for a blocked terrain.
    #[cfg(feature = "tiled")]
    pub(super) fn blocks(&self, number: u32) -> bool {
        let listed = self.numbers.get(number);
        listed.is_some_and(|id| self.terrains.is_blocked(id))
    }

    /// Whether it gives the positions that have no tile a terrain that is not blocked.
    #[cfg(feature = "tiled")]
    pub(super) fn opens_empty(&self) -> bool {
        (self.numbers.empty).is_some_and(|id| !self.terrains.is_blocked(id))
    }

    /// Whether any of its terrains is blocked.
    #[cfg(feature = "tiled")]
    pub(super) fn blocks_any(&self) -> bool {
        (self.terrains.factory.ids()).any(|id| self.terrains.is_blocked(id))
    }

    /// The line without the trailing white space that stands for no terrain.
    pub(super) fn trim<'a>(&self, line: &'a str) -> &'a str {
        line.trim_end_matches(|c: char| c.is_whitespace() && !self.by_symbol.contains_key(&c))
    }
}
