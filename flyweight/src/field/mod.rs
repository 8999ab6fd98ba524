//! How each kind of field is borrowed, hashed, compared and owned.
//!
//! The derive names a [`Form`] for each key field, by the spelling of its type. A form is
//! implemented only for the types it is right for, so a misleading spelling fails to compile.

mod bounds;
mod form;
mod list;
mod rule;
mod text;

pub use self::bounds::{KeyField, Lends, Viewable};
pub use self::form::{ByRef, ByValue, Form, Lent, Optional, Slice, Std};
pub use self::list::{Listed, PairList, StrList};
pub use self::rule::{Bits, Each, Hashed, Maybe, Plain};
pub use self::text::Text;
