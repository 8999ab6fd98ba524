//! The derives in each edition, on names that a later one made keywords. These are doctests,
//! because only those can choose their edition.

macro_rules! editions {
    ($($edition:ident: $($names:literal)*;)*) => {$(
        #[doc = concat!("```", stringify!($edition))]
        #[doc = include_str!("keywords.rs")]
        #[doc = concat!("fn main() {", $("check!(", $names, ");",)* "}")]
        #[doc = "```"]
        mod $edition {}
    )*};
}

editions! {
    edition2015: "async, 'async" "await, 'await" "dyn, 'dyn" "gen, 'gen" "try, 'try";
    edition2018: "gen, 'gen" "r#async, 'a" "r#dyn, 'a";
    edition2021: "gen, 'gen" "r#gen, 'a" "r#try, 'r#try";
    edition2024: "r#gen, 'r#gen" "r#await, 'a";
}

/// In 2015 `dyn` is a name, and yet begins a trait object.
///
/// ```edition2015
/// #[macro_use]
/// extern crate flyweight;
///
/// use std::fmt::Debug;
///
/// #[derive(Flyweight, HasIds)]
/// struct Mixed<'try> {
///     dyn: &'try str,
///     #[flyweight(skip)]
///     #[has_ids(skip)]
///     async: Option<(Box<dyn Debug + 'try>, Box<dyn 'try + Debug>, Box<dyn for<'a> Debug>)>,
/// }
///
/// fn main() {
///     assert_eq!(MixedFactory::new().get("a").dyn, "a");
/// }
/// ```
mod dyn_in_both_meanings {}
