//! The keys of Tiled's JSON that we read. Any of them may be absent or `null`.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json_list::List;
use crate::read::tiled::document::limits;

/// A value as the file has it, since Tiled has written it in more than one form.
pub type Raw<'a> = Option<&'a RawValue>;

/// A name, a class or a path, which is empty if it is absent.
#[derive(Default, Deserialize)]
#[serde(try_from = "Option<String>")]
pub struct Text(pub String);

impl TryFrom<Option<String>> for Text {
    type Error = String;

    fn try_from(text: Option<String>) -> Result<Self, String> {
        let text = text.unwrap_or_default();
        limits::check_text("a name, a class or a path", text.len()).map(|()| Self(text))
    }
}

#[derive(Deserialize)]
pub struct Map<'a> {
    pub r#type: Text,
    pub orientation: Text,
    pub infinite: Option<bool>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub skewx: Option<f64>,
    pub skewy: Option<f64>,
    #[serde(borrow)]
    pub layers: Option<List<Layer<'a>>>,
    pub tilesets: Option<List<Tileset<'a>>>,
}

/// A layer, a chunk of one, or the collision shapes of a tile.
#[derive(Deserialize)]
pub struct Layer<'a> {
    pub r#type: Text,
    pub name: Text,
    pub class: Text,
    pub visible: Option<bool>,
    pub offsetx: Option<f64>,
    pub offsety: Option<f64>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub compression: Text,
    #[serde(borrow)]
    pub data: Raw<'a>,
    pub properties: Raw<'a>,
    pub propertytypes: Raw<'a>,
    pub chunks: Option<List<Self>>,
    pub layers: Option<List<Self>>,
    /// Each is parsed by itself, so that its line is known.
    pub objects: Option<List<&'a RawValue>>,
}

#[derive(Deserialize)]
pub struct Object<'a> {
    pub name: Text,
    pub r#type: Text,
    pub class: Text,
    pub template: Text,
    pub gid: Option<f64>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub point: Option<bool>,
    pub ellipse: Option<bool>,
    pub capsule: Option<bool>,
    pub polygon: Option<List<Point>>,
    pub polyline: Option<List<Point>>,
    #[serde(borrow)]
    pub text: Raw<'a>,
    pub properties: Raw<'a>,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Tileset<'a> {
    pub r#type: Text,
    pub source: Text,
    pub objectalignment: Text,
    pub tilerendersize: Text,
    pub fillmode: Text,
    pub firstgid: Option<f64>,
    pub tilecount: Option<f64>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Option<Point>,
    pub grid: Option<Grid>,
    #[serde(borrow)]
    pub tiles: Raw<'a>,
    pub tileproperties: Raw<'a>,
    pub tilepropertytypes: Raw<'a>,
}

#[derive(Deserialize)]
pub struct Grid {
    pub orientation: Text,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

#[derive(Deserialize)]
pub struct Tile<'a> {
    pub id: Option<f64>,
    pub r#type: Text,
    pub class: Text,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    #[serde(borrow)]
    pub properties: Raw<'a>,
    pub propertytypes: Raw<'a>,
    pub objectgroup: Option<Layer<'a>>,
}

#[derive(Deserialize)]
pub struct Template<'a> {
    #[serde(borrow)]
    pub object: &'a RawValue,
    pub tileset: Option<Tileset<'a>>,
}

#[derive(Deserialize)]
pub struct Property {
    pub name: String,
    pub r#type: Text,
    #[serde(default)]
    pub value: serde_json::Value,
}
