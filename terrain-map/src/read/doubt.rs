//! What a reader will not guess, and the choices that settle it.

use std::fmt;

/// Of a name that is displayed. No candidate for walls has more.
const MAX_NAME_CHARS: usize = 100;

/// Something that a reader will not guess, such as where a Tiled map keeps its walls.
///
/// An error displays its [`doubts`](crate::ReadError::doubts) with the library's calls. A program
/// can word them for its own users instead.
///
/// ```
/// use terrain_map::{Choice, Grid};
///
/// let error = Grid::read("1,2,3".as_bytes(), None).unwrap_err();
/// let doubt = &error.doubts()[0];
/// assert_eq!(doubt.cause, "this looks like CSV");
/// assert_eq!(doubt.offers[0].choice, Choice::ReadAsCsv);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// What is in doubt, for a person to read. It is safe to print, and the wording may change.
    pub cause: String,
    /// The ways out, the likeliest first.
    pub offers: Vec<Offer>,
}

/// A way out of a [`Doubt`].
///
/// ```
/// use terrain_map::Grid;
///
/// let error = Grid::read("1,2,3".as_bytes(), None).unwrap_err();
/// for offer in &error.doubts()[0].offers {
///     println!("{} {}", offer.choice, offer.note);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What to tell the reader.
    pub choice: Choice,
    /// What that would do, such as `hidden layer, 3 tiles`. It may be empty, and is safe to print.
    pub note: String,
}

/// What a reader can be told. It displays as the library's calls.
///
/// Names are as the map spells them, so make them [`printable`](crate::printable::printable) before
/// you print them yourself.
///
/// ```
/// use terrain_map::Choice;
///
/// let choice = Choice::BlockedBy(vec!["wall".into(), "water".into()]);
/// assert_eq!(choice.to_string(), r#"blocked_by("wall").blocked_by("water")"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Give each of these names to `TiledReader::blocked_by`.
    BlockedBy(Vec<String>),
    /// Give `TiledReader::blocked_by` a name that only the user knows.
    BlockedByOther {
        /// The names of the map's layers, up to 1,000, to choose from.
        layers: Vec<String>,
    },
    /// Call `TiledReader::no_walls`.
    NoWalls,
    /// Give this name to `TiledReader::layer`.
    Layer(String),
    /// Read the input with [`Grid::read_csv`](crate::Grid::read_csv).
    ReadAsCsv,
    /// Read the input with a `TiledReader`.
    ReadAsTiled,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BlockedBy(names) => {
                let calls = names
                    .iter()
                    .map(|it| format!("blocked_by({})", literal(it)));
                f.write_str(&calls.collect::<Vec<_>>().join("."))
            }
            Self::BlockedByOther { .. } => f.write_str(r#"blocked_by("NAME")"#),
            Self::NoWalls => f.write_str("no_walls()"),
            Self::Layer(name) => write!(f, "layer({})", literal(name)),
            Self::ReadAsCsv => f.write_str("Grid::read_csv"),
            Self::ReadAsTiled => f.write_str("TiledReader"),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        for (place, Offer { choice, note }) in self.offers.iter().enumerate() {
            let separator = if place == 0 { ':' } else { ',' };
            match choice {
                Choice::ReadAsCsv | Choice::ReadAsTiled => write!(f, "; read it with `{choice}`")?,
                Choice::BlockedByOther { layers } if !layers.is_empty() => {
                    let layers = layers
                        .iter()
                        .map(|it| literal(it))
                        .collect::<Vec<_>>()
                        .join(", ");
                    write!(
                        f,
                        "{separator} `{choice}` ({note}; the layers are {layers})"
                    )?;
                }
                _ => write!(f, "{separator} `{choice}` ({note})")?,
            }
        }
        Ok(())
    }
}

/// A name as a string literal of Rust, which spells out its control characters.
fn literal(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{:?}", name[..end].to_owned() + "..."),
        None => format!("{name:?}"),
    }
}
