//! The manual. [`#[derive(Flyweight)]`](derive@crate::Flyweight) has its page on the macro itself.

// The pages link to each other by labels, which they define as file names. The first definition of
// a label wins, so these take their place.
macro_rules! pages {
    ($($name:ident: $summary:literal,)*) => {$(
        #[doc = $summary]
        #[doc = ""]
        #[doc = "[choosing]: crate::manual::choosing"]
        #[doc = "[derive]: derive@crate::Flyweight"]
        #[doc = "[merging]: crate::manual::merging"]
        #[doc = "[performance]: crate::manual::performance"]
        #[doc = "[saving]: crate::manual::saving"]
        #[doc = "[strings]: crate::manual::strings"]
        #[doc = ""]
        #[doc = include_str!(concat!("../docs/", stringify!($name), ".md"))]
        pub mod $name {}
    )*};
}

pages! {
    choosing: "Which pool and which handle to use, what they cost, and recipes.",
    design: "The promises, how the parts fit, and why the `unsafe` is sound.",
    merging: "Moving values between factories, and dropping those that are no longer used.",
    performance: "Measured times and sizes.",
    saving: "Saving and loading, and the frozen formats.",
    strings: "Interning text, and moving here from another interner.",
}
