//! Lets a sweep look behind an `Interned` or a `Shared` whose value derives `Flyweight` alone.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, Ident};

use super::{HAS_IDS, Role, for_each_field, import_fallbacks, may_hold_ids};
use crate::definition::{Definition, Unborrowable};
use crate::model::Model;

/// An impl of the library's `BehindHandle`, for a `global` or `counted` type.
///
/// A generic type gets none, since the constant that asks whether it is `HasIds` cannot name its
/// parameters.
pub fn behind_handle(input: &DeriveInput, model: &Model) -> Option<TokenStream> {
    let has_handles = model.global.or(model.counted).is_some();
    let is_generic = !input.generics.params.is_empty() || input.generics.where_clause.is_some();
    if !has_handles || is_generic || Unborrowable::of(input).is_some() {
        return None;
    }
    // The model of a `whole` type has no fields. A mistake in `#[has_ids]` is that derive's to report.
    let definition =
        Definition::parse(input, &HAS_IDS, &mut Vec::new(), |_, _, _, _| Role::Visited);

    let library = model.library.as_ref()?;
    let p = quote!(#library::__private);
    let fallbacks = import_fallbacks(library);
    let own_type = &definition.own_type;
    let allow_deprecated = definition.allow_deprecated();
    let argument = Ident::new("__ids", Span::mixed_site());
    let caller = Ident::new(&definition.written_names.fresh("Caller"), Span::call_site());
    let visit = for_each_field(&definition, |field, local| {
        let ty = &field.ty;
        Some(quote!(#p::Probe::<#ty>::__visit::<#caller>(#local, #argument)))
    });
    let may_hold_ids = may_hold_ids(&definition, library, &argument);
    Some(quote! {
        #p::needs_std! {{
            #[automatically_derived] #[doc(hidden)] #allow_deprecated
            impl #p::BehindHandle<{
                #fallbacks
                #p::Probe::<#own_type>::__IS_HAS_IDS
            }> for #own_type {
                fn __visit<#caller>(&self, #argument: &mut #library::IdVisitor) {
                    #fallbacks
                    #visit
                }

                fn __may_hold_ids(&self, #argument: #p::Sought<'_>) -> #p::bool { #may_hold_ids }
            }
        } else {}}
    })
}
