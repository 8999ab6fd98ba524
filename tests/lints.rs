//! Generated code trips no lint, whether it is used or not. This module passes by compiling, also
//! under Clippy and rustdoc. It is in a library because `missing_docs` ignores test programs.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unreachable_pub, unused, rust_2018_idioms)]
#![deny(unused_qualifications, unused_lifetimes, unused_results)]
#![deny(clippy::pedantic, clippy::nursery)]

use flyweight::{Flyweight, HasIds, Id};

/// Has a global factory.
#[derive(Flyweight, HasIds)]
#[flyweight(global)]
pub struct Record {
    /// A public field.
    pub name: String,
    pub(crate) weight: f32,
    _unread: [bool; 2],
    tags: Option<Vec<String>>,
}

/// Has a deprecated field, and a hidden one.
#[derive(Flyweight, HasIds)]
pub struct Aging {
    /// Deprecated on the key too.
    #[deprecated]
    pub old: String,
    #[doc(hidden)]
    pub hidden: u8,
}

#[forbid(deprecated)]
mod modern {
    /// Has nothing deprecated.
    #[derive(flyweight::Flyweight, flyweight::HasIds)]
    pub struct Modern(pub String);
}

pub use modern::{Modern, ModernFactory, ModernKey};

/// Has no fields.
#[derive(Flyweight, HasIds)]
pub struct Unit;

/// Has unnamed fields, one of them supplied.
#[derive(Flyweight, HasIds)]
#[flyweight(counted)]
pub struct Loaded<T>(pub T, #[flyweight(supplied)] pub u8);

/// Has each kind of variant.
#[derive(Flyweight, HasIds)]
#[non_exhaustive]
pub enum Choice {
    /// Without fields.
    Small,
    /// With unnamed fields.
    Large([u64; 16], Id<Self>),
    /// With a named field.
    Named {
        /// That field.
        left: u8,
    },
}

/// Has so many fields that Clippy would count them in the key and in `get`.
#[derive(Flyweight, HasIds)]
#[flyweight(global, factory = Switches)]
#[expect(clippy::struct_excessive_bools)]
pub struct Wide(bool, bool, bool, bool, Option<u8>, f32, String, Vec<u8>);

/// Has variants that differ in size.
#[derive(Flyweight, HasIds)]
pub enum Token {
    /// Its key is the larger.
    Pair(String, String, Vec<String>, Vec<(String, String)>),
    /// Holds an `Option`.
    Number(Option<u8>),
}

/// Has each kind of parameter, and a private type in a field.
#[derive(Flyweight, HasIds)]
pub struct Bounded<'a, T: Clone, const N: usize>([T; N], &'a str, Id<Private>, Option<T>);

/// Is its own key, and small enough for Clippy to want it passed by value.
#[derive(Flyweight, Clone, Copy, PartialEq, Eq, Hash)]
#[flyweight(whole, global)]
pub struct Small(pub u8);

/// Is its own key, and has each kind of parameter.
#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole, counted)]
pub enum Either<'a, T, const N: usize> {
    /// Owns its items.
    Items([T; N]),
    /// On its way out.
    #[deprecated]
    Text(&'a str),
}

/// Private, and with its factories unused.
#[derive(Flyweight, HasIds)]
#[flyweight(global)]
struct Private(String);

/// Uses the private type.
#[must_use]
pub fn length(text: String) -> usize {
    Private(text).0.len()
}

/// Has each kind of field.
#[derive(flyweight::Pools)]
pub struct Everything<'a, T: 'static> {
    #[pool]
    own: flyweight::Pool<T>,
    #[pool]
    private: PrivateFactory,
    #[pool(kept)]
    shared: &'a flyweight::StrPool,
    roots: Vec<Id<T>>,
}

/// Has none.
#[derive(flyweight::Pools)]
pub struct Nothing;
