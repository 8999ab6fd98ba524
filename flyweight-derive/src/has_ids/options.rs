//! Reads `#[has_ids(...)]`, which the derive of `Pools` takes too.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, LitStr, Path, Token, WherePredicate};

use crate::editions::parse_any_edition;
use crate::options::{Item, Library, Target, Vocabulary};

pub const HAS_IDS: Vocabulary = Vocabulary {
    attribute: "has_ids",
    example: "skip",
    on_types: &["bound", "crate"],
    on_fields: &["skip", "with"],
};

#[derive(Default)]
pub struct TypeOptions {
    pub library: Library,
    pub bounds: Option<Vec<TokenStream>>,
}

impl TypeOptions {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Self {
        let mut options = Self::default();
        HAS_IDS.read(Target::Type, attributes, errors, |item| {
            match item.name == "crate" {
                true => options.library.read(item),
                false => read_bounds(item).map(|bounds| options.bounds = Some(bounds)),
            }
        });
        options
    }
}

/// How the ids in a field are found.
pub enum Role {
    Visited,
    /// By the two functions of this module.
    With(Path),
    Skipped,
}

impl Role {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Self {
        let mut role = Self::Visited;
        HAS_IDS.read(Target::Field, attributes, errors, |item| {
            if !matches!(role, Self::Visited) {
                let message = "`skip` leaves the field alone, and `with` looks into it; remove one";
                return Err(Error::new(item.name.span(), message));
            }
            // A field with a malformed option is skipped, so that it adds no error of its own.
            role = Self::Skipped;
            if item.name == "skip" {
                return item.flag(());
            }
            role = Self::With(item.value("path::to::module")?);
            Ok(())
        });
        role
    }
}

/// What stands between the quotes of `bound = ".."`.
struct Bounds(Punctuated<WherePredicate, Token![,]>);

impl Parse for Bounds {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Punctuated::parse_terminated(input).map(Self)
    }
}

fn read_bounds(item: &Item) -> syn::Result<Vec<TokenStream>> {
    let example = r#""T: HasIds, U: 'static""#;
    let text: LitStr = item.value(example)?;
    let Ok(Bounds(bounds)) = text.parse().and_then(parse_any_edition) else {
        let message = format!("write the bounds as after `where`, as in `bound = {example}`");
        return Err(Error::new(text.span(), message));
    };
    Ok(bounds.iter().map(|bound| quote!(#bound)).collect())
}
