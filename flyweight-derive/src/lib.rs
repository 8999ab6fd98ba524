//! The macros of `flyweight`. Depend on that crate, which re-exports them.

mod attributes;
mod definition;
mod editions;
mod expand;
mod fragment;
mod generics;
mod has_ids;
mod model;
mod options;
mod place;
mod pools;
mod projection;
mod spelling;
mod symbols;
mod validate;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error};

// Its page is `flyweight/docs/derive.md`, which the re-export puts in front of this line.
/// The macro is defined in `flyweight-derive`, and used through `flyweight`.
#[proc_macro_derive(Flyweight, attributes(flyweight))]
pub fn derive_flyweight(input: TokenStream) -> TokenStream {
    derive(input, |input, errors| {
        let mut model = model::Model::parse(input, errors);
        let is_valid = validate::validate(&mut model, input, errors);
        let mut output = is_valid.then(|| expand::expand(&model))??;
        output.extend(has_ids::behind_handle(input, &model));
        Some(output)
    })
}

/// Implements `HasIds` for a struct or an enum, by passing each call on to its fields.
///
/// Every field must be `HasIds` or be marked, so a forgotten id is a compile error. A type
/// parameter must be `'static` where it stands inside an `Id` or is an `IdMap`'s key, and `HasIds`
/// where it stands elsewhere, except in a `PhantomData` or a marked field.
///
/// | `#[has_ids(..)]` | Meaning |
/// |---|---|
/// | `bound = "T: HasIds + Ord"` | ask this of the parameters instead |
/// | `crate = path` | find a renamed `flyweight` |
/// | on a field: `skip` | do not look into it; it must hold no id that moves, and a pool is a compile error |
/// | on a field: `with = path` | call the module's `visit_ids(&field, visitor)` and `rewrite_ids(&mut field, remap)`, as for another crate's type |
#[proc_macro_derive(HasIds, attributes(has_ids))]
pub fn derive_has_ids(input: TokenStream) -> TokenStream {
    derive(input, has_ids::expand)
}

/// Implements `Pools` for a struct, named or not, generic or not. Each field is one of these:
///
/// | Field | Is | Its ids |
/// |---|---|---|
/// | `#[pool]` | a pool or a factory that the struct owns | move |
/// | `#[pool(kept)]` | any pool, a reference or a pointer to one, a global factory, or a packed pool | stay |
/// | any other | a root, which must be `HasIds` | are rewritten |
///
/// The keys and values of every pool must be `HasIds`. The struct and its roots take the
/// `#[has_ids(..)]` options of the derive of `HasIds`.
#[proc_macro_derive(Pools, attributes(pool, has_ids))]
pub fn derive_pools(input: TokenStream) -> TokenStream {
    derive(input, pools::expand)
}

/// Behind `flyweight::symbols!`, which passes its own path first.
#[doc(hidden)]
#[proc_macro]
pub fn number_symbols(input: TokenStream) -> TokenStream {
    number(input, symbols::Macro::Symbols)
}

/// Likewise behind `flyweight::atoms!`.
#[doc(hidden)]
#[proc_macro]
pub fn number_atoms(input: TokenStream) -> TokenStream {
    number(input, symbols::Macro::Atoms)
}

fn number(input: TokenStream, called: symbols::Macro) -> TokenStream {
    let mut errors = Vec::new();
    let mut output = symbols::expand(input.into(), called, &mut errors);
    output.extend(errors.into_iter().map(Error::into_compile_error));
    output.into()
}

/// What is understood is generated even beside an error, so that its uses add no errors of their own.
fn derive(
    input: TokenStream,
    expand: fn(&DeriveInput, &mut Vec<Error>) -> Option<proc_macro2::TokenStream>,
) -> TokenStream {
    let mut errors = Vec::new();
    let input = editions::parse_any_edition(input.into()).map_err(|error| errors.push(error));
    let output = input.ok().and_then(|input| expand(&input, &mut errors));
    let errors = errors.into_iter().map(Error::into_compile_error);
    proc_macro2::TokenStream::from_iter(output.into_iter().chain(errors)).into()
}
