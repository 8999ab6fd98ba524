//! `#[derive(HasIds)]`, which passes both of the trait's methods on to each field.

mod bounds;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Error, Ident, LitStr, Path, Token, Type, WherePredicate};

use crate::definition::{Definition, Unborrowable};
use crate::editions::parse_any_edition;
use crate::generics::Lists;
use crate::options::{Item, Library, Target, Vocabulary};
use crate::place::Place;

const HAS_IDS: Vocabulary = Vocabulary {
    attribute: "has_ids",
    example: "skip",
    on_types: &["bound", "crate"],
    on_fields: &["skip"],
};

#[derive(PartialEq)]
enum Role {
    Visited,
    Skipped,
}

pub fn expand(input: &DeriveInput, errors: &mut Vec<Error>) -> Option<TokenStream> {
    let (mut library, mut given_bounds) = (Library::Usual, None);
    HAS_IDS.read(Target::Type, &input.attrs, errors, |item| {
        match item.name == "crate" {
            true => library.read(item),
            false => read_bounds(item).map(|bounds| given_bounds = Some(bounds)),
        }
    });
    let definition = Definition::parse(input, &HAS_IDS, errors, Role::parse);
    if let Some(layout) = Unborrowable::of(input) {
        errors.push(refuse(layout));
        return None;
    }

    let library = library.path()?;
    let bounds = given_bounds.unwrap_or_else(|| bounds::inferred(&definition, &library));
    let Lists {
        params,
        bounds: own_bounds,
        ..
    } = Lists::of(&definition.generics);
    let (own_type, allow_deprecated) = (&definition.own_type, definition.allow_deprecated());
    let argument = Ident::new("__ids", Span::mixed_site());
    let [visit, rewrite] = ["visit_ids", "rewrite_ids"]
        .map(|method| forward(&definition, &library, method, &argument));
    Some(quote! {
        #[automatically_derived] #allow_deprecated
        impl<#params> #library::HasIds for #own_type where #own_bounds #(#bounds,)* {
            fn visit_ids(&self, #argument: &mut #library::IdVisitor) { #visit }
            fn rewrite_ids(&mut self, #argument: &#library::Remap) { #rewrite }
        }
    })
}

/// A body that calls `method` on each field. A field without the trait fails in both bodies in the
/// same words and at the same place, which the compiler reports once.
fn forward(
    definition: &Definition<Role>,
    library: &Path,
    method: &str,
    argument: &Ident,
) -> TokenStream {
    let arms = definition.variants.iter().map(|variant| {
        let (mut pattern, mut calls) = (quote!(), Vec::new());
        for (index, field) in variant.fields.iter().enumerate() {
            if field.role == Role::Visited {
                let (member, ty) = (&field.member, &field.ty);
                let local = Ident::new(&format!("__field{index}_"), Span::mixed_site());
                pattern.extend(quote!(#member: #local,));
                let place = Place::of(ty);
                let path = place.path(ty, quote!(#library::HasIds));
                calls.push(place.call(&path, method, quote!(#local, #argument)));
            }
        }
        let name = variant.name.iter();
        quote!(Self #(::#name)* { #pattern .. } => { #(#calls;)* })
    });
    // A reference to an empty enum is not itself empty.
    let place = definition.variants.is_empty().then(|| quote!(*));
    quote!(match #place self { #(#arms)* })
}

impl Role {
    fn parse(
        attributes: &[Attribute],
        _: &Type,
        _: &Definition<Self>,
        errors: &mut Vec<Error>,
    ) -> Self {
        let mut role = Self::Visited;
        HAS_IDS.read(Target::Field, attributes, errors, |skip| {
            role = Self::Skipped;
            skip.flag(())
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

fn refuse(layout: Unborrowable) -> Error {
    match layout {
        Unborrowable::Union(token) => Error::new(
            token.span,
            "a union cannot derive `HasIds`, because nothing says which field holds the ids; \
             write an enum instead, or implement `HasIds` by hand",
        ),
        Unborrowable::Packed(token) => Error::new(
            token.span(),
            "a packed struct cannot derive `HasIds`, because its fields cannot be borrowed; \
             remove `packed`, or implement `HasIds` by hand",
        ),
    }
}
