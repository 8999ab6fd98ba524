//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

mod element;
mod map;
mod objects;
mod properties;
mod tileset;
mod xml;

pub use map::map;
pub use objects::for_each_object;
pub use properties::properties;
pub use tileset::tileset;
pub use xml::Fragment;

use crate::{printable::excerpt, read::ReadError};
use element::Element;
use xml::Xml;

/// Begins to read a file, whose root element must be of this kind.
fn open<'a>(text: &'a str, kind: &str) -> Result<(Xml<'a>, Element<'a>), ReadError> {
    let (xml, root) = Fragment::whole(text).open()?;
    if root.name() != kind {
        let found = excerpt(root.name());
        return Err(root.error(format!("this is a <{found}>, not a Tiled <{kind}>")));
    }
    Ok((xml, root))
}

/// The class of a tile or an object. Tiled 1.9 wrote `class`, and the other releases `type`.
fn class_of(owner: &Element) -> Result<String, ReadError> {
    match owner.string("class")? {
        class if class.is_empty() => owner.string("type"),
        class => Ok(class),
    }
}
