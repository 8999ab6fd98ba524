//! What `symbols!` and `atoms!` write trips no lint, whether it is used or not. This module passes by
//! compiling, also under Clippy and rustdoc.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unreachable_pub, unused, rust_2018_idioms)]
#![deny(unused_qualifications, unused_lifetimes, unused_results)]
#![deny(missing_debug_implementations, missing_copy_implementations)]
#![deny(clippy::pedantic, clippy::nursery)]

flyweight::symbols! {
    /// Process-wide, with presets that have no docs of their own.
    pub struct Word { IF = "if", lower = "[`markdown`] <b>", #[deprecated] OLD = "old" }

    /// On its way out.
    #[deprecated]
    pub struct Name in NamePool {
        /// Documented.
        MAIN = "main",
    }
}

flyweight::atoms! {
    /// With presets that have no docs of their own.
    pub struct Tag { DIV = "div", lower = "[`markdown`] <b>", #[deprecated] OLD = "old" }

    /// On its way out.
    #[deprecated]
    pub struct Agent;
}

#[forbid(deprecated)]
mod unused {
    flyweight::symbols! {
        struct Private { A = "a" }
        struct Scoped in Pool { A = "a" }
        struct Bare in BarePool;
    }

    flyweight::atoms! {
        struct PrivateAtom { A = "a" }
        struct BareAtom;
    }
}
