//! How each kind of field is borrowed, hashed, compared and owned.
//!
//! The derive sees only how a field's type is spelled. From that it picks two things:
//!
//! - a *projection* (`project.rs`), which turns the field into its part of the key, and back;
//! - a *rule* (`rule.rs`), which hashes and compares such parts.
//!
//! | The field is spelled | In the key it is | Projection and rule |
//! |---|---|---|
//! | `u32`, `bool`, `char` | the same | none: the derive writes `==` itself |
//! | `Id<T>`, `[u8; 4]` | the same | `ByValue<Plain>` |
//! | `f32` | the same | `ByValue<Bits>` |
//! | `[f32; 2]`, `Option<f32>` | the same | `ByValue<Each<Bits>>` |
//! | `String`, `Box<str>`, `Arc<str>`, `Rc<str>`, `Cow<str>` | `&str` | `Standard<Text>` |
//! | `Vec<String>`, `Vec<(String, String)>` | `StrList`, `PairList` (`list.rs`) | `Standard<Text>` |
//! | `PathBuf`, `OsString` | `&Path`, `&OsStr` | `Standard<Paths>` (`path.rs`), `Standard<Plain>` |
//! | `Vec<T>`, `Box<[T]>` | `&[T]` | `Standard<Each<Plain>>` |
//! | `Option<String>`, and so for any row | `Option<&str>` | `Optional<Standard<Text>>` |
//! | anything, with `borrow = B` | `&B` | `Lent<B, Plain>`; for `str`, `Lent<str, Text>` |
//! | anything, with `nested` | `&T` | `ByRef<Nested>` |
//! | anything else, `T` | `&T` | `ByRef<Plain>` |
//!
//! Where a float or a path is spelled inside, `Plain` gives way to a rule of the same shape as the type: a
//! `Vec<(u8, f32)>` is `Standard<Each<(Plain, Bits)>>`.
//!
//! Projections and rules are implemented only for the types they are right for, so a misleading spelling
//! fails to compile. Each trait here carries the message that its user then reads.

mod list;
mod path;
mod project;
mod rule;

pub use self::list::{PairList, StrList};
pub use self::path::Paths;
pub use self::project::{
    ByRef, ByValue, Lends, Lent, Optional, OwnKey, Project, Standard, WholeValue,
};
pub use self::rule::{Bits, Each, KeyField, Nested, Plain, Text};
