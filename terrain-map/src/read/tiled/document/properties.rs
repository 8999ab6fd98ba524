//! The values of properties, whichever syntax they were written in.

use std::borrow::Cow;

use toml::Value;

use super::model::Property;
use crate::read::error::quoted;

/// The value of a property of one of Tiled's types. Colours and paths are text, and no text is
/// the type's default.
pub fn parse(kind: &str, text: &str) -> Result<Value, String> {
    let number = Some(text.trim()).filter(|it| !it.is_empty()).unwrap_or("0");
    let value = match kind {
        "int" | "object" => number.parse().ok().map(Value::Integer),
        "float" => number.parse().ok().map(Value::Float),
        "bool" => parse_flag(number).map(Value::Boolean),
        "class" if text.is_empty() => Some(Value::Table(toml::Table::new())),
        "list" if text.is_empty() => Some(Value::Array(Vec::new())),
        _ => Some(Value::String(text.to_owned())),
    };
    value.ok_or_else(|| format!("{} is not a value of type `{kind}`", quoted(text)))
}

/// Fails if two have one name.
pub fn sort(mut properties: Vec<Property>) -> Result<Vec<Property>, String> {
    properties.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    match properties.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(format!(
            "the property {} is given twice",
            quoted(&pair[0].0)
        )),
        None => Ok(properties),
    }
}

/// Adds those of `defaults` whose names are not there yet.
pub fn with_defaults(mut properties: Vec<Property>, defaults: Vec<Property>) -> Vec<Property> {
    properties.extend(defaults);
    // The sort is stable, so of two with one name the first is kept.
    properties.sort_by(|a, b| a.0.cmp(&b.0));
    properties.dedup_by(|a, b| a.0 == b.0);
    properties
}

/// The property of exactly this name, or else one in another letter case. An empty text is none.
pub fn find<'p>(properties: &'p [Property], name: &str) -> Option<&'p Property> {
    let stated = || properties.iter().filter(|it| is_stated(&it.1));
    let exact = stated().find(|it| it.0 == name);
    exact.or_else(|| stated().find(|it| is_same_name(&it.0, name)))
}

/// Whether a value is anything but an empty text.
pub fn is_stated(value: &Value) -> bool {
    value.as_str().is_none_or(|text| !text.trim().is_empty())
}

/// The value of `blocked`, if it is among the properties.
pub fn blocked(properties: &[Property]) -> Result<Option<bool>, String> {
    let flag =
        |it: &Property| parse_flag(&as_text(&it.1)).ok_or_else(|| wrong(it, "true or false"));
    find(properties, "blocked").map(flag).transpose()
}

/// The value of the property `name`, as a cost, if it is among the properties.
pub fn cost(properties: &[Property], name: &str) -> Result<Option<u32>, String> {
    let whole = |property: &Property| match as_text(&property.1).trim().parse::<f64>() {
        Ok(cost) if f64::from(cost as u32) == cost => Ok(cost as u32),
        _ => Err(wrong(
            property,
            &format!("a whole number from 0 to {}", u32::MAX),
        )),
    };
    find(properties, name).map(whole).transpose()
}

fn wrong((name, value): &Property, expected: &str) -> String {
    let found = quoted(&as_text(value));
    format!("{} must be {expected}, not {found}", quoted(name))
}

fn parse_flag(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// Old releases of Tiled kept every property as text, so values are judged by their text.
pub fn as_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Table(_) => "a class".into(),
        Value::Array(_) => "a list".into(),
        other => other.to_string().into(),
    }
}

/// A finite number, with 1 for `true` and 0 for `false`.
pub fn as_number(text: &str) -> Option<f64> {
    let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    number.or_else(|| parse_flag(text).map(f64::from))
}

/// A name's letters in one case. Going by way of the capitals makes `ς` the same as `σ`.
pub fn folded(name: &str) -> impl Iterator<Item = char> {
    let capitals = name.chars().flat_map(char::to_uppercase);
    capitals.flat_map(char::to_lowercase)
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    folded(first).eq(folded(second))
}
