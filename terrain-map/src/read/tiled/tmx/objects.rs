//! The objects of an object layer.

use super::{Element, Fragment, Xml, class_of, properties};
use crate::read::{
    ReadError,
    tiled::{
        document::{Object, Point, Shape},
        limits,
    },
};

/// Reads an `<objectgroup>`.
pub fn for_each_object(
    layer: Fragment,
    mut visit: impl FnMut(Object) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (mut xml, _) = layer.open()?;
    xml.each("object", |xml, element| visit(object(xml, &element)?))
}

fn object(xml: &mut Xml, element: &Element) -> Result<Object, ReadError> {
    let mut shape = Shape::Rectangle;
    let mut listed = None;
    xml.content(|xml, child| {
        match child.name() {
            "properties" => xml.keep_only(&child, &mut listed)?,
            "point" | "text" => shape = Shape::Marker,
            "ellipse" => shape = Shape::Ellipse,
            "capsule" => shape = Shape::Capsule,
            "polygon" => shape = Shape::Polygon(points(&child)?),
            "polyline" => shape = Shape::Polyline(points(&child)?),
            _ => {}
        }
        Ok(())
    })?;
    let [x, y, rotation] = element.measures_or_zero(["x", "y", "rotation"])?;
    Ok(Object {
        name: element.string("name")?,
        class: class_of(element)?,
        properties: listed.map(properties).transpose()?.unwrap_or_default(),
        has_template: element.attribute("template")?.is_some(),
        gid: element.number("gid")?,
        position: [x, y],
        size: element.measures(["width", "height"])?,
        rotation,
        shape,
        offset: element.offset,
    })
}

fn points(element: &Element) -> Result<Vec<Point>, ReadError> {
    let mut points = Vec::new();
    for pair in element.long_attribute("points")?.split_ascii_whitespace() {
        let (x, y) = pair.split_once(',').unwrap_or_default();
        let point = [x, y].map(|it| it.parse().unwrap_or(f64::NAN));
        limits::push_point(&mut points, point, |cause| element.error(cause))?;
    }
    Ok(points)
}
