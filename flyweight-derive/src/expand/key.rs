//! The impls that relate the key to the user's type.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Ident, Member};

use super::Context;
use crate::editions::generated;
use crate::generics::{mentions_any, with_bounds};
use crate::model::{Field, Role, Variant};

impl Context<'_> {
    pub(super) fn key(&self) -> TokenStream {
        let (definition, flyweight) = (self.key_definition(), self.flyweight_impl());
        let from_key = self.is_from_key().then(|| self.key_constructor_impl());
        quote!(#definition #flyweight #from_key)
    }

    pub(super) fn is_from_key(&self) -> bool {
        self.model.get_vis.is_none() && !self.model.has_supplied_field()
    }

    /// A key as a pattern or an expression, with `parts` for its fields.
    pub(super) fn key_of_parts(&self, variant: &Variant, parts: &[impl ToTokens]) -> TokenStream {
        let (key, name) = (&self.model.key, variant.name.iter());
        let members =
            variant
                .key_fields()
                .enumerate()
                .map(|(index, (field, _))| match &field.member {
                    Member::Named(name) => Member::Named(generated(name)),
                    Member::Unnamed(_) => Member::from(index),
                });
        quote!(#key #(::#name)* { #(#members: #parts,)* })
    }

    pub(super) fn locals(&self, variant: &Variant, prefix: &str) -> Vec<Ident> {
        let indices = 0..variant.key_fields().count();
        indices
            .map(|index| self.name(&format!("__{prefix}{index}_")))
            .collect()
    }

    fn flyweight_impl(&self) -> TokenStream {
        let Self {
            model,
            library,
            private,
            own_type,
            quiet,
            key_lifetime: k,
            ..
        } = self;
        let [value, key, state, hasher] =
            ["__value", "__key", "__state", "H"].map(|it| self.name(it));

        let (mut to_key, mut to_hash, mut to_match) = (Vec::new(), Vec::new(), Vec::new());
        for (index, variant) in (0_u32..).zip(&model.variants) {
            let (fields, parts) = (self.locals(variant, "field"), self.locals(variant, "part"));
            let members = variant.key_fields().map(|(field, _)| &field.member);
            let (mut borrowed, mut hashed, mut matched) = (Vec::new(), Vec::new(), Vec::new());
            for (it, (field, part)) in variant.key_fields().zip(fields.iter().zip(&parts)) {
                borrowed.push(self.call(it, "key", quote!(#field)));
                hashed.push(self.call(it, "hash", quote!(#part, #state)));
                matched.push((it.1, self.call(it, "matches", quote!(#field, #part))));
            }
            // What lies in the value itself is compared first, as it costs no further load.
            matched.sort_by_key(|(form, _)| form.borrows());
            let matched = matched.iter().map(|(_, call)| call);
            let name = variant.name.iter();
            let value_pattern = quote!(Self #(::#name)* { #(#members: #fields,)* .. });
            let key_pattern = self.key_of_parts(variant, &parts);

            let borrowed = self.key_of_parts(variant, &borrowed);
            to_key.push(quote!(#value_pattern => #borrowed,));
            let tag = model
                .is_enum
                .then(|| quote!(#private::Hasher::write_u32(#state, #index);));
            to_hash.push(quote!(#key_pattern => { #tag #(#hashed;)* }));
            to_match.push(quote!((#value_pattern, #key_pattern) => true #(&& #matched)*,));
        }
        if model.variants.len() != 1 {
            to_match.push(quote!(_ => false,));
        }
        // A reference to an empty enum is not itself empty.
        let place = model.variants.is_empty().then(|| quote!(*));

        let key_type = self.key_with(k);
        let (params, _, where_clause) = self.bounded.split_for_impl();
        quote! {
            #[automatically_derived] #quiet
            impl #params #library::Flyweight for #own_type #where_clause {
                type Key<#k> = #key_type where Self: #k;

                #[inline]
                fn key_of(#value: &Self) -> <Self as #library::Flyweight>::Key<'_> {
                    match #place #value { #(#to_key)* }
                }

                #[inline(always)]
                fn __hash<#k, #hasher: #private::Hasher>(#key: <Self as #library::Flyweight>::Key<#k>, #state: &mut #hasher)
                where Self: #k {
                    match #key { #(#to_hash)* }
                }

                #[inline(always)]
                fn __matches<#k>(#value: &Self, #key: <Self as #library::Flyweight>::Key<#k>) -> #private::bool
                where Self: #k {
                    match (#value, #key) { #(#to_match)* }
                }
            }
        }
    }

    fn key_constructor_impl(&self) -> TokenStream {
        let Self {
            library,
            own_type,
            quiet,
            key_lifetime: k,
            ..
        } = self;
        let key = self.name("__key");
        let value = self.value_from_key(&key);
        let generics = with_bounds(&self.bounded, self.skip_bounds());
        let (params, _, where_clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived] #quiet
            impl #params #library::FromKey for #own_type #where_clause {
                #[inline]
                fn __from_key<#k>(#key: <Self as #library::Flyweight>::Key<#k>) -> Self where Self: #k {
                    #value
                }
            }
        }
    }

    pub(super) fn skip_bounds(&self) -> impl Iterator<Item = TokenStream> {
        let private = &self.private;
        let skipped = self
            .model
            .fields()
            .filter(|field| matches!(field.role, Role::Skip));
        let generic = skipped.filter(|field| mentions_any(&field.ty, &self.model.generics));
        generic.map(move |Field { ty, .. }| quote!(#ty: #private::Default))
    }

    pub(super) fn supplied_locals(&self) -> Vec<Ident> {
        let indices = 0..self.model.supplied_fields().count();
        indices
            .map(|index| self.name(&format!("__supplied{index}_")))
            .collect()
    }

    /// An expression that builds the value from `key`, and from the supplied locals.
    pub(super) fn value_from_key(&self, key: &Ident) -> TokenStream {
        let (private, own_name) = (&self.private, &self.model.name);
        let arms = self.model.variants.iter().map(|variant| {
            let parts = self.locals(variant, "part");
            let pattern = self.key_of_parts(variant, &parts);
            let (mut parts, mut supplied) = (parts.iter(), self.supplied_locals().into_iter());
            let fields = variant.fields.iter().map(|field| {
                let Field {
                    member, ty, role, ..
                } = field;
                let value = match role {
                    Role::Key(form) => {
                        self.call((field, form), "own", parts.next().to_token_stream())
                    }
                    Role::Skip => quote!(<#ty as #private::Skipped>::fill()),
                    Role::Supplied(_) => supplied.next().to_token_stream(),
                };
                quote!(#member: #value)
            });
            let name = variant.name.iter();
            quote!(#pattern => #own_name #(::#name)* { #(#fields,)* },)
        });
        quote!(match #key { #(#arms)* })
    }
}
