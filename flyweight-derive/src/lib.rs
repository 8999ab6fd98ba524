//! The `#[derive(Flyweight)]` macro. Depend on the `flyweight` crate, which re-exports it.

mod attributes;
mod expand;
mod form;
mod generics;
mod model;
mod spelling;
mod validate;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Generates a factory that keeps one object for each distinct value of a struct or an enum.
///
/// For a type `Name` it generates `NameFactory`, whose `get` takes the fields in borrowed form, and
/// `NameKey`, which holds them. The type itself needs no `Hash`, `Eq` or `Clone`.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `factory = Name`, `key = Name` | rename what is generated |
/// | `crate = path` | find a renamed `flyweight` |
/// | `global` | add a process-wide factory, whose handles are `Interned` |
/// | `counted` | free each value with its last `Shared` handle |
/// | `get_vis = pub(crate)` | restrict who may create values from a key |
/// | on a field: `borrow = str` | ask by this borrowed type |
/// | on a field: `skip` | leave it out of the key, and fill it by `Default` |
/// | on a field: `supplied` | leave it out of the key, and fill it from `get_with`'s closure |
#[proc_macro_derive(Flyweight, attributes(flyweight))]
pub fn derive_flyweight(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let (mut model, mut errors) = model::Model::parse(&input);
    let mut output = proc_macro2::TokenStream::new();
    // What is understood is generated even beside an error, so that uses of the factory do not
    // add errors of their own.
    if validate::validate(&mut model, &input, &mut errors) {
        output = expand::expand(&model);
    }
    output.extend(errors.into_iter().map(syn::Error::into_compile_error));
    output.into()
}
