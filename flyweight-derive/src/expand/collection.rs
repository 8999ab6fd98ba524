//! The impls that make a factory a collection: cloning, extending, consuming and saving.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Generics, parse_quote};

use super::Context;
use super::factory::Shape;
use crate::generics::{with_bounds, with_param};

impl Context<'_> {
    /// What only a factory that owns its values can do.
    pub(super) fn collection_impls(&self, shape: &Shape) -> TokenStream {
        let Self {
            library,
            private: p,
            own_type,
            ..
        } = self;
        let Shape {
            hasher,
            ty,
            plain,
            hashing,
            ..
        } = shape;
        let [source, input] = ["I", "__input"].map(|name| self.name(name));
        let source_param = quote!(<#source: #p::IntoIterator<Item = #own_type>>);
        let creatable = with_bounds(hashing, [quote!(#hasher: #p::Default)]);

        let clone = self.implement(
            &with_bounds(
                plain,
                [
                    self.if_own_type_is(quote!(#p::Clone)),
                    quote!(#hasher: #p::Clone),
                ],
            ),
            quote!(#p::Clone for),
            ty,
            quote!(fn clone(&self) -> Self { Self(#p::Clone::clone(&self.0)) }),
        );
        let extend = self.implement(
            hashing,
            quote!(#p::Extend<#own_type> for),
            ty,
            quote!(fn extend #source_param(&mut self, #input: #source) { #p::Extend::extend(&mut self.0, #input) }),
        );
        let collect = self.implement(
            &creatable,
            quote!(#p::FromIterator<#own_type> for),
            ty,
            quote!(fn from_iter #source_param(#input: #source) -> Self { Self(#p::FromIterator::from_iter(#input)) }),
        );
        let into_iter = self.implement(
            plain,
            quote!(#p::IntoIterator for),
            ty,
            quote! {
                type Item = #own_type;
                type IntoIter = #library::IntoIter<#library::Fields, #own_type>;
                fn into_iter(self) -> Self::IntoIter { #p::IntoIterator::into_iter(self.0) }
            },
        );
        let deref_mut = self.implement(
            plain,
            quote!(#p::DerefMut for),
            ty,
            quote!(
                fn deref_mut(&mut self) -> &mut Self::Target {
                    &mut self.0
                }
            ),
        );
        let serde = self.serde_impls(shape, &creatable);
        quote!(#deref_mut #clone #extend #collect #into_iter #p::if_serde! { #serde })
    }

    fn serde_impls(&self, Shape { ty, plain, .. }: &Shape, creatable: &Generics) -> TokenStream {
        let Self {
            private, own_type, ..
        } = self;
        let serde = quote!(#private::serde);
        let ([format, io], data) = (
            ["F", "__io"].map(|name| self.name(name)),
            self.lifetime("'de"),
        );
        let save = self.implement(
            &with_bounds(plain, [self.if_own_type_is(quote!(#serde::Serialize))]),
            quote!(#serde::Serialize for),
            ty,
            quote! {
                fn serialize<#format: #serde::Serializer>(&self, #io: #format)
                    -> #private::Result<#format::Ok, #format::Error>
                {
                    #serde::Serialize::serialize(&self.0, #io)
                }
            },
        );
        let loadable = with_bounds(creatable, [quote!(#own_type: #serde::Deserialize<#data>)]);
        let load = self.implement(
            &with_param(&loadable, parse_quote!(#data)),
            quote!(#serde::Deserialize<#data> for),
            ty,
            quote! {
                fn deserialize<#format: #serde::Deserializer<#data>>(#io: #format)
                    -> #private::Result<Self, #format::Error>
                {
                    #private::Result::map(#serde::Deserialize::deserialize(#io), Self)
                }
            },
        );
        quote!(#save #load)
    }
}
