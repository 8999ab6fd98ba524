//! The objects of an object layer.

use super::{Fields, Json, class_of, properties};
use crate::read::{
    ReadError,
    tiled::{
        document::{Object, Point, Shape},
        limits,
    },
};

#[rustfmt::skip]
const OBJECT_KEYS: &[&str] = &[
    "name", "type", "class", "properties", "template", "gid", "x", "y", "width", "height",
    "rotation", "point", "text", "ellipse", "capsule", "polygon", "polyline",
];

pub fn for_each_object(
    list: Json,
    mut visit: impl FnMut(Object) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    list.items(|json| {
        let object = json.fields(OBJECT_KEYS)?;
        visit(Object {
            name: object.get("name").string()?.unwrap_or_default(),
            class: class_of(&object)?,
            properties: properties(object.get("properties"))?,
            has_template: !object.get("template").is_absent(),
            gid: object.get("gid").whole()?,
            position: ["x", "y"].map(|it| object.get(it).measure().unwrap_or(0.0)),
            size: ["width", "height"].map(|it| object.get(it).measure()),
            rotation: object.get("rotation").measure().unwrap_or(0.0),
            shape: shape(&object)?,
            offset: json.offset(),
        })
    })
}

fn shape(object: &Fields) -> Result<Shape, ReadError> {
    let has = |key| !object.get(key).is_absent();
    let is = |key| object.get(key).flag().map(|it| it == Some(true));
    Ok(if has("polygon") {
        Shape::Polygon(points(object.get("polygon"))?)
    } else if has("polyline") {
        Shape::Polyline(points(object.get("polyline"))?)
    } else if has("text") || is("point")? {
        Shape::Marker
    } else if is("ellipse")? {
        Shape::Ellipse
    } else if is("capsule")? {
        Shape::Capsule
    } else {
        Shape::Rectangle
    })
}

fn points(list: Json) -> Result<Vec<Point>, ReadError> {
    let mut points = Vec::new();
    list.items(|json| {
        let fields = json.fields(&["x", "y"])?;
        let point = ["x", "y"].map(|it| fields.get(it).measure().unwrap_or(f64::NAN));
        limits::push_point(&mut points, point, |cause| list.error(cause))
    })?;
    Ok(points)
}
