//! `#[derive(HasIds)]`, which passes both of the trait's methods on to each field.

mod behind_handle;
mod bounds;
mod options;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, Error, Ident, Path, Type};

pub use self::behind_handle::behind_handle;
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
    let own_type = &definition.own_type;
    let allow_deprecated = definition.allow_deprecated();
    let argument = Ident::new("__ids", Span::mixed_site());
    // A field without the trait fails in both bodies in the same words and at the same place, which
    // the compiler reports once.
    let [visit, rewrite] = ["visit_ids", "rewrite_ids"].map(|method| {
        for_each_field(&definition, |field, local| {
            let arguments = quote!(#local, #argument);
            field.role.call(&field.ty, &library, method, arguments)
        })
    });
    let skips = (definition.fields()).map(|it| it.role.refuse_skipped_pool(&it.ty, &library));
    let may_hold_ids = may_hold_ids(&definition, &library, &argument);
    let p = quote!(#library::__private);
    let fallbacks = import_fallbacks(&library);
    Some(quote! {
        #[automatically_derived] #allow_deprecated
        impl<#params> #library::HasIds for #own_type where #own_bounds #(#bounds,)* {
            fn visit_ids(&self, #argument: &mut #library::IdVisitor) { #(#skips)* #visit }
            fn rewrite_ids(&mut self, #argument: &#library::Remap) { #rewrite }
            fn __may_hold_ids(#argument: #p::Sought<'_>) -> #p::bool { #may_hold_ids }
            fn __type_may_hold_ids(&self, #argument: #p::Sought<'_>) -> #p::bool {
                #fallbacks
                #p::Probe::<Self>::__may_hold_ids(#argument)
            }
        }
    })
}

/// A body that makes a call for each field of `self`. `call_for` is given the local that borrows it.
fn for_each_field(
    definition: &Definition<Role>,
    call_for: impl Fn(&Field<Role>, &Ident) -> Option<TokenStream>,
) -> TokenStream {
    let arms = definition.variants.iter().map(|variant| {
        let mut pattern = quote!();
        let mut calls = Vec::new();
        for (index, field) in variant.fields.iter().enumerate() {
            let local = Ident::new(&format!("__field{index}_"), Span::mixed_site());
            if let Some(call) = call_for(field, &local) {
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

/// A body that says whether any field's type may hold the ids that are `sought`.
fn may_hold_ids(definition: &Definition<Role>, library: &Path, sought: &Ident) -> TokenStream {
    let p = quote!(#library::__private);
    let answers = definition
        .fields()
        .filter_map(|Field { role, ty, .. }| match role {
            Role::Visited => Some(quote!(#p::Probe::<#ty>::__may_hold_ids(#sought))),
            Role::With(_) => Some(quote!(true)),
            Role::Skipped => None,
        });
    let fallbacks = import_fallbacks(library);
    quote! {
        #fallbacks
        let #p::Option::Some(#sought) = #sought.deeper() else { return true };
        false #(|| #answers)*
    }
}

/// Brings the items of `Otherwise` into scope, which a `Probe` has where it lacks its own. If none is
/// used, the braces keep the warning off a path that the user wrote, and so silence it.
pub fn import_fallbacks(library: &Path) -> TokenStream {
    quote!(use #library::__private::{Otherwise as _};)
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

    /// If the field is skipped, a statement that compiles unless `ty` is a pool.
    pub fn refuse_skipped_pool(&self, ty: &Type, library: &Path) -> Option<TokenStream> {
        matches!(self, Self::Skipped).then(|| {
            let fallbacks = import_fallbacks(library);
            let place = Place::of(ty);
            let probe = place.cover(quote!(#library::__private::Probe::));
            let call = place.call(&quote!(#probe<#ty, _>::).into(), "__skip", quote!());
            quote!({ #fallbacks #call; })
        })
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
