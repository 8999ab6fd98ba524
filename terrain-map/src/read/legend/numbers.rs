//! A legend's `tiles`: which terrain each tile number stands for.

use std::{collections::BTreeMap, ops::RangeInclusive};

use toml::Value;

use crate::TerrainId;
use crate::read::{NUMBER_BITS, error::quoted};

/// One item of a terrain's `tiles`.
pub enum Claim {
    Numbers(RangeInclusive<u32>),
    Rest,
    Empty,
}

#[derive(Clone, Debug, Default)]
pub struct Numbers {
    /// By its first number, the last number of each range and its terrain. None overlap.
    ranges: BTreeMap<u32, (u32, TerrainId)>,
    rest: Option<TerrainId>,
    /// For the positions that have no tile.
    pub empty: Option<TerrainId>,
}

impl Numbers {
    pub fn get(&self, number: u32) -> Option<TerrainId> {
        let listed = self.overlap(&(number..=number));
        listed.map(|(_, id)| id).or(self.rest)
    }

    /// Gives a terrain what it claims. If another claim was there first, this fails with what the
    /// two share, and that claim's terrain.
    pub fn add(&mut self, claim: Claim, id: TerrainId) -> Result<(), (String, TerrainId)> {
        let clash = match claim {
            Claim::Rest => self.rest.replace(id).map(|it| ("\"rest\"".to_owned(), it)),
            Claim::Empty => self
                .empty
                .replace(id)
                .map(|it| ("\"empty\"".to_owned(), it)),
            Claim::Numbers(range) => {
                let shared = self.overlap(&range);
                self.ranges.insert(*range.start(), (*range.end(), id));
                shared.map(|(number, it)| (format!("tile {number}"), it))
            }
        };
        clash.map_or(Ok(()), Err)
    }

    /// A number of the range that is listed, and its terrain.
    fn overlap(&self, range: &RangeInclusive<u32>) -> Option<(u32, TerrainId)> {
        let (&first, &(last, id)) = self.ranges.range(..=range.end()).next_back()?;
        (last >= *range.start()).then_some((first.max(*range.start()), id))
    }
}

/// Reads a list, or one string that stands for a list of itself.
pub fn parse_claims(value: Option<&Value>) -> Result<Vec<Claim>, String> {
    match value {
        Some(Value::Array(items)) => items.iter().map(parse_claim).collect(),
        Some(word @ Value::String(_)) => Ok(vec![parse_claim(word)?]),
        _ => Err(expected()),
    }
}

fn parse_claim(item: &Value) -> Result<Claim, String> {
    let number = |it: i64| u32::try_from(it).ok().filter(|&it| it <= NUMBER_BITS);
    let text = match item {
        Value::String(text) => text,
        _ => {
            let number = item.as_integer().and_then(number).ok_or_else(expected)?;
            return Ok(Claim::Numbers(number..=number));
        }
    };
    let (first, last) = match &**text {
        "rest" => return Ok(Claim::Rest),
        "empty" => return Ok(Claim::Empty),
        range => range.split_once('-').unwrap_or((range, range)),
    };
    match [first, last].map(|it| it.trim().parse().ok().and_then(number)) {
        [Some(first), Some(last)] if first <= last => Ok(Claim::Numbers(first..=last)),
        [Some(_), Some(_)] => Err(format!("the range {} runs backwards", quoted(text))),
        _ => Err(format!("{}; {} is none", expected(), quoted(text))),
    }
}

fn expected() -> String {
    format!(
        "tiles must be a list such as [3, 4], of whole numbers from 0 to {NUMBER_BITS}, \
         ranges such as \"10-19\", \"rest\" or \"empty\""
    )
}
