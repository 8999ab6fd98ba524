//! Tiled's JSON, for maps and tilesets.

mod map;
mod objects;
mod properties;
mod tileset;
mod value;

pub use map::map;
pub use objects::for_each_object;
pub use properties::properties;
pub use tileset::tileset;
pub use value::Json;

use crate::read::{ReadError, error::quoted};
use value::Fields;

/// Refuses a file whose `type` says that it is something else.
fn check_kind(file: &Fields, expected: &str) -> Result<(), ReadError> {
    match file.get("type").string()? {
        Some(found) if found != expected => {
            let message = format!("this is a {}, not a Tiled {expected}", quoted(&found));
            Err(ReadError::at(1, message))
        }
        _ => Ok(()),
    }
}

/// The class of a tile or an object. Tiled 1.9 wrote `class`, and the other releases `type`.
fn class_of(owner: &Fields) -> Result<String, ReadError> {
    let class = owner.get("class").string()?.filter(|it| !it.is_empty());
    Ok(class.or(owner.get("type").string()?).unwrap_or_default())
}
