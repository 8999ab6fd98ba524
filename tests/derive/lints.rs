//! Generated code trips no lint, whether it is used or not. This module passes by compiling, also
//! under Clippy.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, unreachable_pub)]
#![deny(
    unused,
    unused_qualifications,
    unused_lifetimes,
    unused_results,
    rust_2018_idioms
)]
#![deny(clippy::pedantic, clippy::nursery)]

use flyweight::{Flyweight, Id};

/// Private, and with most of its factory unused.
#[derive(Flyweight)]
#[flyweight(global)]
struct Private {
    name: String,
    weight: f32,
    flags: [bool; 2],
    _unread: u8,
    tags: Option<Vec<String>>,
}

#[derive(Flyweight)]
struct Unit;

#[derive(Flyweight)]
#[flyweight(counted)]
struct Loaded<T>(T, #[flyweight(supplied)] u8);

#[derive(Flyweight)]
#[non_exhaustive]
enum Choice {
    Small,
    Large([u64; 64], Id<Self>),
    Named { left: u8 },
}

#[test]
fn generated_code_is_quiet() {
    let private = PrivateFactory::global().get("a", 1.0, [true; 2], 0, None);
    assert_eq!(private.name, "a");
    assert!(UnitFactory::new().find().is_none());
    assert_eq!(LoadedFactory::<u8>::new().get_with(1, || 2).1, 2);
    assert!(matches!(
        *ChoiceFactory::new().get(ChoiceKey::Small),
        Choice::Small
    ));
}
