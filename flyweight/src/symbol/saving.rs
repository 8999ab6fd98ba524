//! Process-wide symbols and atoms under serde. They are saved alike, so either loads the other's files.

use alloc::boxed::Box;
use core::any::TypeId;
use core::str::FromStr;

use serde::{Deserializer, Serializer};

use super::process_wide::ProcessWide;
use crate::Error;
use crate::counted::{AtomType, Word};
use crate::saving::once::{self, Identity};

pub fn save_symbol<W: ProcessWide, S: Serializer>(
    symbol: W,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let identity = || Identity::Numbered(TypeId::of::<W>(), symbol.__raw().get());
    save_text(identity, symbol.as_str(), serializer)
}

pub fn save_atom<A: AtomType, S: Serializer>(
    atom: &Word<A>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let hold = || Box::new(atom.clone()) as _;
    let identity = || Identity::Counted(TypeId::of::<A>(), atom.bits(), &hold);
    save_text(identity, atom.as_str(), serializer)
}

/// A human-readable format gets the text even while `SaveOnce` is saving, since it is read as text.
fn save_text<'h, S: Serializer>(
    identity: impl FnOnce() -> Identity<'h>,
    text: &str,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() {
        true => serializer.serialize_str(text),
        false => once::save(identity, text, serializer),
    }
}

pub fn load_text<'de, W, D>(deserializer: D) -> Result<W, D::Error>
where
    W: FromStr<Err = Error> + AsRef<str> + Clone + PartialEq + 'static,
    D: Deserializer<'de>,
{
    once::load_symbol(W::from_str, deserializer)
}
