//! The properties of a tile, a layer or an object.

use toml::Value;

use super::{Element, Fragment, Xml};
use crate::{
    memory,
    read::{
        ReadError,
        tiled::{
            document::Properties,
            limits,
            properties::{parse, sort},
        },
    },
};

/// Reads a `<properties>`.
pub fn properties(fragment: Fragment) -> Result<Properties, ReadError> {
    let (mut xml, element) = fragment.open()?;
    limits::check_text("properties", fragment.len(), |cause| element.error(cause))?;
    members(&mut xml, &element)
}

fn members(xml: &mut Xml, list: &Element) -> Result<Properties, ReadError> {
    let mut found = Properties::new();
    xml.each("property", |xml, property| {
        let name = property.attribute("name")?;
        let name = name.ok_or_else(|| property.lacks("name"))?;
        let value = value_of(xml, &property)?;
        Ok(memory::push(&mut found, (name.into_owned(), value))?)
    })?;
    sort(found).map_err(|cause| list.error(cause))
}

fn value_of(xml: &mut Xml, property: &Element) -> Result<Value, ReadError> {
    let mut inner = Properties::new();
    let mut items = Vec::new();
    let text = xml.content(|xml, child| {
        match child.name() {
            "properties" => inner.append(&mut members(xml, &child)?),
            "item" => memory::push(&mut items, value_of(xml, &child)?)?,
            _ => {}
        }
        Ok(())
    })?;
    match &*property.string("type")? {
        "class" => Ok(Value::Table(inner.into_iter().collect())),
        "list" => Ok(Value::Array(items)),
        kind => {
            // Text of several lines stands inside the element.
            let lines = || text.replace("\r\n", "\n").into();
            let text = property.attribute("value")?.unwrap_or_else(lines);
            parse(kind, &text).map_err(|cause| property.error(cause))
        }
    }
}
