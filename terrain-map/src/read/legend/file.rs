//! A legend's TOML.

use std::collections::HashMap;

use flyweight::IdMap;
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Value};

use super::Legend;
use super::numbers::{Numbers, parse_claims};
use crate::grid::{Data, Details};
use crate::read::symbols::{Symbols, is_reserved};
use crate::read::terrains::{Description, Terrains};
use crate::read::{ReadError, error::line_at};
use crate::toml_text::{self, Refusal};
use crate::{memory::OutOfMemory, printable::excerpt};

const MAX_DEPTH: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LegendFile {
    #[serde(default)]
    terrain: Vec<Spanned<Entry>>,
}

/// serde also reads this from an array of the values in order, so new keys go last, with defaults.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[terrain]] table")]
struct Entry {
    name: String,
    cost: Option<Spanned<AnyValue>>,
    symbol: Option<Spanned<String>>,
    #[serde(default)]
    blocked: bool,
    color: Option<Spanned<String>>,
    #[serde(default)]
    medium: Option<String>,
    #[serde(default)]
    tiles: Option<Spanned<AnyValue>>,
    #[serde(default)]
    data: Option<toml::Table>,
}

/// A value that we check ourselves, for a better message. `None` if it holds too large a number.
struct AnyValue(Option<Value>);

impl<'de> Deserialize<'de> for AnyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Value::deserialize(deserializer).ok()))
    }
}

pub fn parse(text: &str) -> Result<Legend, ReadError> {
    let source = Source(text);
    let entries = source.entries()?;
    // All the given symbols are known before any is chosen.
    let given = entries.iter().filter_map(|it| it.get_ref().symbol.as_ref());
    let mut symbols = Symbols::besides(given.filter_map(|it| it.get_ref().parse().ok()));
    let mut symbol_offsets = HashMap::new();
    let mut tiles_offsets = IdMap::new();
    let mut legend = Legend {
        terrains: Terrains::default(),
        by_symbol: HashMap::new(),
        numbers: Numbers::default(),
        title: "the legend",
    };
    for entry in entries {
        let start = entry.span().start;
        let mut entry = entry.into_inner();
        let description = source.describe(&mut entry, start)?;
        let claims = source.check(&entry.tiles, |it| parse_claims(it.0.as_ref()))?;
        let claims = claims.unwrap_or_default();
        let symbol = match source.check(&entry.symbol, |it| parse_symbol(it))? {
            Some(symbol) => symbol,
            None if claims.is_empty() => {
                return Err(source.error(start, "missing field `symbol`, or else `tiles`"));
            }
            None => {
                (symbols.choose(&entry.name, None)).map_err(|cause| source.error(start, cause))?
            }
        };

        let offset = entry.symbol.map_or(start, |it| it.span().start);
        if let Some(first) = symbol_offsets.insert(symbol, offset) {
            return Err(source.given_twice(&format!("symbol {symbol:?}"), first, offset));
        }
        let id = legend.terrains.add(description, symbol);
        legend.by_symbol.insert(symbol, id);
        let offset = entry.tiles.map_or(start, |it| it.span().start);
        tiles_offsets.insert(id, offset);
        for claim in claims {
            let added = legend.numbers.add(claim, id);
            added
                .map_err(|(what, first)| source.given_twice(&what, tiles_offsets[first], offset))?;
        }
    }
    Ok(legend)
}

/// The legend's text, for blaming its lines.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn entries(&self) -> Result<Vec<Spanned<Entry>>, ReadError> {
        toml_text::check(self.0, MAX_DEPTH).map_err(|refusal| match refusal {
            Refusal::OverLimit { offset, message } => self.error(offset, message),
            Refusal::OutOfMemory => OutOfMemory.into(),
        })?;
        let file: LegendFile = toml::from_str(self.0).map_err(|error| {
            // The only sequence that serde checks is the list of terrains.
            let hint = "expected tables headed [[terrain]], with double brackets";
            let message = toml_text::cause(&error).replace("expected a sequence", hint);
            self.error(error.span().map_or(0, |it| it.start), message)
        })?;
        if file.terrain.is_empty() {
            return Err(ReadError::at(1, "the legend has no [[terrain]] table"));
        }
        Ok(file.terrain)
    }

    fn describe(&self, entry: &mut Entry, start: usize) -> Result<Description, ReadError> {
        let cost = self.check(&entry.cost, parse_cost)?;
        let cost = cost.or(entry.blocked.then_some(1)).ok_or_else(|| {
            let message = "missing field `cost`, which only a blocked terrain can do without";
            self.error(start, message)
        })?;
        let data = Data::new(entry.data.take().unwrap_or_default());
        let details = Details {
            blocked: entry.blocked,
            color: self.check(&entry.color, |it| parse_color(it))?.flatten(),
            medium: entry.medium.take(),
            data: data.map_err(|cause| self.error(start, cause))?,
        };
        let name = entry.name.clone();
        Ok(Description {
            name,
            cost,
            details,
        })
    }

    /// Parses a value if it is there, and blames its line for a failure.
    fn check<T, U>(
        &self,
        value: &Option<Spanned<T>>,
        parse: impl FnOnce(&T) -> Result<U, String>,
    ) -> Result<Option<U>, ReadError> {
        let parse = |it: &Spanned<T>| {
            parse(it.get_ref()).map_err(|cause| self.error(it.span().start, cause))
        };
        value.as_ref().map(parse).transpose()
    }

    fn given_twice(&self, what: &str, first_offset: usize, offset: usize) -> ReadError {
        let first = line_at(self.0.as_bytes(), first_offset);
        self.error(
            offset,
            format!("{what} is given twice, first on line {first}"),
        )
    }

    fn error(&self, offset: usize, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.0, offset, message)
    }
}

fn whole_number(value: &Value) -> Option<u32> {
    value.as_integer()?.try_into().ok()
}

fn parse_cost(AnyValue(value): &AnyValue) -> Result<u32, String> {
    if value.as_ref().is_some_and(Value::is_str) {
        return Err("cost must be a number, written without quotes".to_owned());
    }
    let cost = value.as_ref().and_then(whole_number);
    cost.ok_or_else(|| format!("cost must be a whole number from 0 to {}", u32::MAX))
}

fn parse_symbol(text: &str) -> Result<char, String> {
    match text.parse() {
        Ok(symbol) if is_reserved(symbol) => Err(format!(
            "symbol {symbol:?} is a control character or marks empty tiles; choose another"
        )),
        Ok(symbol) => Ok(symbol),
        Err(_) => Err(format!(
            "symbol must be one character, but \"{}\" has {}",
            excerpt(text),
            text.chars().count()
        )),
    }
}

/// A colour that is wholly transparent is no colour.
fn parse_color(text: &str) -> Result<Option<[u8; 3]>, String> {
    let color = csscolorparser::parse(text).map_err(|_| {
        let text = excerpt(text);
        format!("color \"{text}\" is not a CSS colour such as \"#3a7d44\" or \"tan\"")
    })?;
    let [red, green, blue, alpha] = color.to_rgba8();
    Ok((alpha > 0).then_some([red, green, blue]))
}
