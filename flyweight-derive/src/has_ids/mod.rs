//! `#[derive(HasIds)]`, which passes both of the trait's methods on to each field.

mod bounds;
mod options;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, Error, Ident, Path, Type};

pub use self::options::{HAS_IDS, Role, TypeOptions};
use crate::definition::{Definition, Field, Unborrowable};
use crate::generics::Lists;
use crate::place::Place;

pub fn expand(input: &DeriveInput, errors: &mut Vec<Error>) -> Option<TokenStream> {
    let options = TypeOptions::parse(&input.attrs, errors);
    let definition = Definition::parse(input, &HAS_IDS, errors, |attributes, _, _, errors| {
        Role::parse(attributes, errors)
    });
    if let Some(layout) = Unborrowable::of(input) {
        errors.push(refuse(layout));
        return None;
    }

    let library = options.library.path()?;
    let bounds = options
        .bounds
        .unwrap_or_else(|| bounds::inferred(&definition, &library));
    let Lists {
        params,
        bounds: own_bounds,
        ..
    } = Lists::of(&definition.generics);
    let (own_type, allow_deprecated) = (&definition.own_type, definition.allow_deprecated());
    let argument = Ident::new("__ids", Span::mixed_site());
    let [visit, rewrite] = ["visit_ids", "rewrite_ids"]
        .map(|method| forward(&definition, &library, method, &argument));
    let may_hold_ids = may_hold_ids(&definition, &library, &argument);
    Some(quote! {
        #[automatically_derived] #allow_deprecated
        impl<#params> #library::HasIds for #own_type where #own_bounds #(#bounds,)* {
            fn visit_ids(&self, #argument: &mut #library::IdVisitor) { #visit }
            fn rewrite_ids(&mut self, #argument: &#library::Remap) { #rewrite }
            #may_hold_ids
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
            let local = Ident::new(&format!("__field{index}_"), Span::mixed_site());
            let arguments = quote!(#local, #argument);
            if let Some(call) = field.role.call(&field.ty, library, method, arguments) {
                let member = &field.member;
                pattern.extend(quote!(#member: #local,));
                calls.push(call);
            }
        }
        let name = variant.name.iter();
        quote!(Self #(::#name)* { #pattern .. } => { #(#calls;)* })
    });
    // A reference to an empty enum is not itself empty.
    let place = definition.variants.is_empty().then(|| quote!(*));
    quote!(match #place self { #(#arms)* })
}

/// The method that says whether any field's type may hold ids.
fn may_hold_ids(definition: &Definition<Role>, library: &Path, depth: &Ident) -> TokenStream {
    let p = quote!(#library::__private);
    let answers = definition
        .fields()
        .filter_map(|Field { role, ty, .. }| match role {
            Role::Visited => Some(quote!(#p::FieldType::<#ty>::__may_hold_ids(#depth - 1))),
            Role::With(_) => Some(quote!(true)),
            Role::Skipped => None,
        });
    quote! {
        fn __may_hold_ids(#depth: #p::u8) -> #p::bool {
            use #p::UnsizedFieldType as _;
            #depth == 0 #(|| #answers)*
        }
    }
}

impl Role {
    /// Calls a `method` of `HasIds` for a field of type `ty`, unless it is skipped.
    pub fn call(
        &self,
        ty: &Type,
        library: &Path,
        method: &str,
        arguments: TokenStream,
    ) -> Option<TokenStream> {
        let (place, path) = match self {
            Self::Visited => (
                Place::of(ty),
                Place::of(ty).path(ty, quote!(#library::HasIds)),
            ),
            Self::With(module) => (Place::of(module), quote!(#module::).into()),
            Self::Skipped => return None,
        };
        Some(place.call(&path, method, arguments))
    }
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
