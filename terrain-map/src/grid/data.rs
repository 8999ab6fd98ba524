//! The game's own facts about each terrain.

use std::{fmt, mem};

use flyweight::IdMap;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Value, ser::ValueSerializer};

use super::{Grid, GridError};
use crate::printable::{abridged, excerpt};
use crate::toml_text::{self, Refusal};
use crate::{ConcreteTerrain, TerrainId};

/// Twice a legend's limit, since a header such as `[[a.b]]` hides an array behind each dot.
const MAX_DEPTH: usize = 32;

/// A terrain's data as one inline TOML table, or no text if there is none.
///
/// As text it is small, it compares exactly, and any format can save it, NaN and dates included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Data(String);

impl Data {
    pub const EMPTY: Self = Self(String::new());

    /// Fails if the text would not load again.
    pub fn new(table: toml::Table) -> Result<Self, String> {
        if table.is_empty() {
            return Ok(Self::EMPTY);
        }
        let mut value = Value::Table(table);
        sort(&mut value);
        let text = value.to_string();
        check_size(&text)?;
        Ok(Self(text))
    }

    pub fn parse(text: String) -> Result<Self, String> {
        check_size(&text)?;
        Self::new(Self(text).read()?)
    }

    fn of(data: &(impl Serialize + ?Sized)) -> Result<Self, String> {
        let mut text = String::new();
        let written = data.serialize(ValueSerializer::new(&mut text));
        written.map_err(|error| abridged(&error.to_string()))?;
        if !text.starts_with('{') {
            return Err(format!("`{}` is not a struct or a map", excerpt(&text)));
        }
        Self::parse(text)
    }

    pub fn text(&self) -> Option<&str> {
        Some(&*self.0).filter(|text| !text.is_empty())
    }

    fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        let text = self.text().unwrap_or("{}");
        let read = ValueDeserializer::parse(text).and_then(Deserialize::deserialize);
        read.map_err(|error| {
            let cause = toml_text::cause(&error);
            match error.span().and_then(|span| key_at(text, span.start)) {
                Some(key) => format!("`{key}`: {cause}"),
                None => cause,
            }
        })
    }
}

/// Equal data must be equal text, and any crate in a build can make tables keep their keys in the
/// order given, by turning on toml's `preserve_order`.
fn sort(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(sort),
        Value::Table(table) => {
            let mut entries: Vec<_> = mem::take(table).into_iter().collect();
            entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            entries.iter_mut().for_each(|(_, inner)| sort(inner));
            table.extend(entries);
        }
        _ => {}
    }
}

fn check_size(text: &str) -> Result<(), String> {
    toml_text::check(text, MAX_DEPTH).map_err(|refusal| match refusal {
        Refusal::OverLimit { message, .. } => message,
        Refusal::OutOfMemory => "there is not enough memory for the data".to_owned(),
    })
}

/// The outermost key whose value covers this offset.
fn key_at(text: &str, offset: usize) -> Option<String> {
    let value = DeValue::parse(text).ok()?;
    let table: &DeTable = value.get_ref().as_table()?;
    let (key, _) = table.iter().find(|(_, it)| it.span().contains(&offset))?;
    Some(excerpt(key.get_ref()))
}

impl Grid {
    /// Reads every terrain's data as a type of yours.
    ///
    /// The data is a legend's `[terrain.data]`, or a tile's properties in Tiled. A terrain without
    /// any is read from an empty table, so give such fields a default. Call this once and keep the
    /// result: it parses the data of all [`terrains`](Self::terrains), on a tile or not.
    ///
    /// ```
    /// use terrain_map::{Grid, Legend};
    ///
    /// #[derive(serde::Deserialize)]
    /// struct Cover {
    ///     #[serde(default)]
    ///     defence: u32,
    /// }
    ///
    /// let toml = r#"terrain = [
    ///     { name = "grass", cost = 1, symbol = "." },
    ///     { name = "forest", cost = 2, symbol = "f", data = { defence = 30 } },
    /// ]"#;
    /// let grid = Grid::read(".f".as_bytes(), Some(&Legend::read(toml.as_bytes())?))?;
    /// let cover = grid.data::<Cover>()?;
    /// let defence = |x| cover[grid.get(x, 0).unwrap().to_id()].defence;
    /// assert_eq!((defence(0), defence(1)), (0, 30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn data<T: DeserializeOwned>(&self) -> Result<IdMap<ConcreteTerrain, T>, DataError> {
        let entries = self.terrains.iter().map(|it| {
            let terrain = it.to_id();
            let read = self.details(terrain).data.read();
            read.map(|data| (terrain, data)).map_err(|cause| DataError {
                terrain,
                message: format!("the data of terrain `{}`: {cause}", excerpt(it.name())),
            })
        });
        entries.collect()
    }

    /// Replaces a terrain's [data](Self::data) by the fields of a struct or a map.
    ///
    /// Fails, changing nothing, if the id is unknown or the data cannot be a TOML table, nested at
    /// most 32 deep. A field that is `None` is left out.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    /// use terrain_map::Grid;
    ///
    /// let mut grid = Grid::new(1, 1)?;
    /// let lava = grid.terrains().get("lava", 9, '!').to_id();
    /// grid.set_data(lava, &BTreeMap::from([("damage", 5)]))?;
    /// assert_eq!(grid.data::<BTreeMap<String, u32>>()?[lava]["damage"], 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_data(
        &mut self,
        terrain: TerrainId,
        data: &(impl Serialize + ?Sized),
    ) -> Result<(), GridError> {
        let details = self.details_mut(terrain)?;
        details.data = Data::of(data).map_err(GridError::InvalidData)?;
        Ok(())
    }
}

/// Why a terrain's data does not fit the type given to [`Grid::data`].
///
/// ```
/// use terrain_map::Grid;
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Cover {
///     defence: u32,
/// }
///
/// let error = Grid::read(".".as_bytes(), None)?.data::<Cover>().unwrap_err();
/// assert_eq!(error.terrain().get(), 1);
/// assert_eq!(error.to_string(), "the data of terrain `grass`: missing field `defence`");
/// # Ok::<(), terrain_map::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    terrain: TerrainId,
    message: String,
}

impl DataError {
    /// The first terrain whose data does not fit.
    pub fn terrain(&self) -> TerrainId {
        self.terrain
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for DataError {}
