//! The impls that relate the key to the user's type.

use std::iter::zip;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

use super::Context;
use super::field::Operations;
use crate::fragment::Fragment;
use crate::generics::{Lists, mentions_any, subject};
use crate::model::{Field, Role};
use crate::place::Place;

/// Those of the functions of `Flyweight`.
pub(super) struct Parameters {
    pub value: Ident,
    pub key: Ident,
    pub state: Ident,
}

/// What those functions do.
pub(super) struct Bodies {
    pub key_of: TokenStream,
    pub hash: TokenStream,
    pub matches: TokenStream,
}

impl Context<'_> {
    pub(super) fn key_impls(&self) -> TokenStream {
        let mut impls = self.flyweight_impl();
        impls.extend(self.is_from_key().then(|| self.key_constructor_impl()));
        impls
    }

    pub(super) fn is_from_key(&self) -> bool {
        self.model.get_vis.is_none() && !self.model.has_supplied_field()
    }

    fn flyweight_impl(&self) -> TokenStream {
        let Self {
            model,
            library,
            private: p,
            own_type,
            generics: Lists { params, bounds, .. },
            field_bounds,
            quiet,
            ..
        } = self;
        let hasher = self.name("H");
        let parameters = Parameters {
            value: self.name("__value"),
            key: self.name("__key"),
            state: self.name("__state"),
        };
        let Bodies {
            key_of,
            hash,
            matches,
        } = match model.is_whole {
            true => self.whole_bodies(&parameters),
            false => self.bodies_by_fields(&parameters),
        };
        let Parameters { value, key, state } = parameters;
        let k = &self.key.lifetime;
        let named = &self.key.named;
        let elided = &self.key.elided;
        let outlives = (!model.generics.params.is_empty()).then(|| quote!(where Self: #k));
        quote! {
            #[automatically_derived] #quiet
            impl<#params> #library::Flyweight for #own_type where #bounds #field_bounds {
                type Key<#k> = #named #outlives;

                #[inline]
                fn key_of(#value: &Self) -> #elided { #key_of }

                #[inline(always)]
                fn __hash<#hasher: #p::Hasher>(#key: #elided, #state: &mut #hasher) { #hash }

                #[inline(always)]
                fn __matches(#value: &Self, #key: #elided) -> #p::bool { #matches }
            }
        }
    }

    fn bodies_by_fields(&self, Parameters { value, key, state }: &Parameters) -> Bodies {
        let Self {
            model, private: p, ..
        } = self;
        let mut to_key = Vec::new();
        let mut to_hash = Vec::new();
        let mut to_match = Vec::new();
        for (index, variant) in (0_u32..).zip(&model.variants) {
            let stored = self.open_value(variant, value);
            let asked = self.open_key(variant, key);
            let mut borrowed = Vec::new();
            let mut hashed = Vec::new();
            let mut matched = Vec::new();
            let sides = zip(&stored.fields, &asked.fields);
            for ((Field { ty, .. }, projection), (field, part)) in zip(variant.key_fields(), sides)
            {
                let operations = Operations::new(self, ty, projection);
                borrowed.push(operations.key(field));
                hashed.push(operations.hash(part, state));
                matched.push((projection, operations.matches(field, part)));
            }
            // What lies in the value itself is compared first, as it costs no further load.
            matched.sort_by_key(|(projection, _)| projection.borrows());
            let always = matched.is_empty().then(|| quote!(true));
            let matched = matched.iter().map(|(_, call)| call);
            let tag = (model.is_enum).then(|| quote!(#p::Hasher::write_u32(#state, #index);));

            let stored = stored.pattern;
            let asked = asked.pattern;
            to_match.push((quote!((#stored, #asked)), quote!(#always #(#matched)&&*)));
            to_key.push((stored, self.key_of_parts(variant, borrowed)));
            to_hash.push((asked, quote!(#tag #(#hashed;)*)));
        }
        if model.variants.len() != 1 {
            to_match.push((quote!(_), quote!(false)));
        }
        // A reference to an empty enum is not itself empty.
        let place = model.variants.is_empty().then(|| quote!(*));
        Bodies {
            key_of: self.choose(&quote!(#place #value), to_key.into_iter()),
            hash: self.choose(key, to_hash.into_iter()),
            matches: self.choose(&quote!((#value, #key)), to_match.into_iter()),
        }
    }

    fn key_constructor_impl(&self) -> TokenStream {
        let Self {
            library,
            own_type,
            generics: Lists { params, bounds, .. },
            field_bounds,
            quiet,
            ..
        } = self;
        let key = self.name("__key");
        let key_type = &self.key.elided;
        let value = self.value_from_key(&key);
        let skip_bounds = Fragment::list(self.skip_bounds());
        quote! {
            #[automatically_derived] #quiet
            impl<#params> #library::FromKey for #own_type where #bounds #field_bounds #skip_bounds {
                #[inline]
                fn __from_key(#key: #key_type) -> Self { #value }
            }
        }
    }

    pub(super) fn skip_bounds(&self) -> impl Iterator<Item = TokenStream> {
        let model = self.model;
        let private = &self.private;
        let skipped = (model.fields()).filter(|field| matches!(field.role, Role::Skip));
        let generic = skipped.filter(|field| mentions_any(&field.ty, &model.generics));
        let types = generic.map(|field| subject(&field.ty));
        types.map(move |ty| quote!(#ty: #private::Default))
    }

    pub(super) fn supplied_locals(&self) -> Vec<Ident> {
        let indices = 0..self.model.supplied_fields().count();
        indices
            .map(|index| self.name(&format!("__supplied{index}_")))
            .collect()
    }

    /// An expression that builds the value from `key`, and from the supplied locals.
    pub(super) fn value_from_key(&self, key: &Ident) -> TokenStream {
        if self.model.is_whole {
            return self.whole_from_key(key);
        }
        let private = &self.private;
        let own_name = &self.model.name;
        self.match_key(key, |variant, parts| {
            let mut parts = parts.iter();
            let mut supplied = self.supplied_locals().into_iter();
            let members = variant.fields.iter().map(|field| &field.member);
            let values = (variant.fields.iter()).map(|Field { ty, role, .. }| match role {
                Role::Key(projection) => {
                    let part = parts.next().expect("each key field has a part");
                    Operations::new(self, ty, projection).own(part)
                }
                Role::Skip => {
                    let place = Place::of(ty);
                    place.call(&place.path(ty, quote!(#private::Skipped)), "fill", quote!())
                }
                Role::Supplied(_) => supplied.next().to_token_stream(),
            });
            let name = variant.name.iter();
            quote!(#own_name #(::#name)* { #(#members: #values,)* })
        })
    }
}
