//! Process-wide symbols and atoms, which are entries in a binary format and text in a human-readable one.
//!
//! For a tagged, untagged or flattened type, serde reads the input into a buffer, and that buffer
//! claims to be human-readable whatever filled it. So a symbol also asks its wrapper.

use core::any::Any;
use core::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, SeqAccess, Unexpected, Visitor};

use super::load::{AsText, EntryOrReference, Intern, format_is_binary, note_cause};
use crate::saving::seeds::TextSeed;

fn as_text<W: AsRef<str> + 'static>(intern: Intern<W>) -> Option<AsText<W>> {
    let text_of: fn(&dyn Any) -> &str = |handle| {
        let handle = handle.downcast_ref::<W>();
        handle.expect("it is kept beside a `W`").as_ref()
    };
    Some(AsText { text_of, intern })
}

pub(crate) fn load_symbol<
    'de,
    W: AsRef<str> + Clone + PartialEq + 'static,
    D: Deserializer<'de>,
>(
    intern: Intern<W>,
    deserializer: D,
) -> Result<W, D::Error> {
    if !deserializer.is_human_readable() {
        let seed = TextSeed(|text: &str| intern(text).inspect_err(note_cause));
        let entry = EntryOrReference {
            seed,
            may_repeat: false,
            as_text: as_text(intern),
        };
        return entry.load(deserializer);
    }
    let seed = TextSeed(intern);
    match format_is_binary() {
        None => seed.deserialize(deserializer),
        Some(is_binary @ false) => deserializer.deserialize_string(TextOrEntry { seed, is_binary }),
        Some(is_binary @ true) => deserializer.deserialize_any(TextOrEntry { seed, is_binary }),
    }
}

/// Text is found in binary formats too, since saving passes a few shapes through such a buffer.
struct TextOrEntry<W> {
    seed: TextSeed<Intern<W>>,
    is_binary: bool,
}

impl<'de, W: AsRef<str> + Clone + PartialEq + 'static> Visitor<'de> for TextOrEntry<W> {
    type Value = W;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.is_binary {
            true => "a symbol, as a string, a SaveOnce entry or a reference",
            false => {
                "a string (in a binary format, a SaveOnce with symbols must be outside any tagged, \
                 untagged or flattened type)"
            }
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<W, E> {
        self.seed.visit_str(text)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<W, E> {
        self.seed.visit_bytes(bytes)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<W, A::Error> {
        if !self.is_binary {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        let entry = EntryOrReference {
            as_text: as_text(self.seed.0),
            seed: self.seed,
            // An untagged enum reads its buffer again for each variant, as it may when this is text.
            may_repeat: true,
        };
        entry.visit_seq(items)
    }
}
