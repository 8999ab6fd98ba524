//! What is tested by being compiled: the manual's examples, and the derive under strict lints.

#[cfg(doctest)]
#[path = "derive/editions.rs"]
mod editions;
pub mod lints;
pub mod symbol_lints;

#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        choosing: "../flyweight/docs/choosing.md",
        derive: "../flyweight/docs/derive.md",
        design: "../flyweight/docs/design.md",
        merging: "../flyweight/docs/merging.md",
        performance: "../flyweight/docs/performance.md",
        saving: "../flyweight/docs/saving.md",
        strings: "../flyweight/docs/strings.md",
    }
}
