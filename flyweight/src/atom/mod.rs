//! Process-wide text that is freed with its last copy.
//!
//! `atoms!` hands its input to the procedural macro that `symbols!` uses, which then calls the macro
//! in `declare.rs`. What that writes only forwards to the `Word` of `counted/`.

#[cfg(feature = "std")]
mod declare;
#[cfg(feature = "std")]
mod pool;
#[cfg(feature = "std")]
pub(crate) mod presets;

#[cfg(feature = "std")]
pub use self::declare::hash_atom;
#[cfg(feature = "std")]
pub use self::pool::AtomPool;

/// Declares types of strings that are freed with their last copy, with presets that work in patterns.
///
/// Each type has all that [`Atom`](crate::Atom) has, over a [pool](crate::AtomPool) of its own with
/// its own limits. A *preset* is a constant: it allocates nothing, counts nothing, and comparing with
/// it reads no memory. A type without presets ends in `;`. It needs `std`.
///
#[cfg_attr(feature = "std", doc = "```")]
#[cfg_attr(not(feature = "std"), doc = "```ignore")]
/// flyweight::atoms! {
///     /// The name of an element.
///     pub struct Tag {
///         DIV = "div",
///         /// A long quotation.
///         BLOCKQUOTE = "blockquote",
///     }
///
///     /// What a client calls itself.
///     pub struct Agent;
/// }
///
/// let is_block = |text| matches!(Tag::new(text), Tag::DIV | Tag::BLOCKQUOTE);
/// assert!(is_block("blockquote") && !is_block("my-element"));
/// assert!(Tag::pool().is_empty()); // "my-element" has gone again
///
/// Agent::pool().set_limit(10_000);
/// ```
///
/// Attributes go onto the type or the preset that they stand before, as in [`symbols!`](crate::symbols).
#[macro_export]
macro_rules! atoms {
    ($($declarations:tt)*) => {
        $crate::__private::number_atoms! { { $crate } $($declarations)* }
    };
}

#[cfg(feature = "std")]
atoms! {
    /// An interned string in 8 bytes, whose text is freed with its last copy.
    ///
    /// It is to a [`Symbol`](crate::Symbol) what a [`Shared`](crate::Shared) is to an
    /// [`Interned`](crate::Interned), and suits a program that runs for long on text from outside. It
    /// is `Clone`, and an `Option` of it is no larger. It orders, prints and saves as its text, exactly
    /// as a `Symbol` does, and derefs to `str`.
    ///
    /// ```
    /// use flyweight::Atom;
    ///
    /// let host = Atom::new("a.example");
    /// assert_eq!(host, Atom::from(String::from("a.example"))); // compares 8 bytes
    /// assert!(host == "a.example" && host.ends_with(".example"));
    ///
    /// drop(host);
    /// assert_eq!(Atom::find("a.example"), None);
    /// ```
    ///
    /// | Text | Lives in | Making the atom | Cloning it |
    /// |---|---|---|---|
    /// | of up to 7 bytes | the atom itself | copies the text | is free |
    /// | any other | one allocation, with 13 bytes beside it, or 21 from 255 bytes on | takes a short lock, and raises a count | is an atomic increment |
    ///
    /// Every crate in the program shares its [pool](Self::pool). For a pool and limits of your own,
    /// or for constants to `match` on, declare a type with [`atoms!`].
    /// It must not cross between [dynamic libraries](crate::manual::choosing#dynamic-libraries).
    ///
    /// # Hashing
    ///
    /// It does not hash as its text does, so a map with `Atom` keys is searched by an `Atom`. Hashing
    /// takes O(1) time, and gives the same in every run of a single-threaded program. Allocated text
    /// hashes by its place in the order of creation, which is new each time that the text is made
    /// again. Short text hashes by its bytes, and no two texts give a hasher the same input. So a
    /// keyed hasher, such as the standard one, leaves a client no way to choose atoms that collide.
    /// Under a hasher without a key, such as FxHash, a client can choose text of up to 7 bytes that
    /// collides, as with `String` keys and unlike with symbols.
    pub struct Atom;
}
