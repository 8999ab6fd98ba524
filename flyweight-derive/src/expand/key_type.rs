//! The key type, which mirrors the user's.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Member;
use syn::ext::IdentExt;

use super::Context;
use crate::definition::Style;
use crate::editions::generated;
use crate::generics::with_bounds;
use crate::model::{Field, Variant};

impl Context<'_> {
    pub(super) fn key_definition(&self) -> TokenStream {
        let Self {
            model,
            private,
            quiet,
            ..
        } = self;
        let (vis, key) = (&model.vis, &model.key);
        let generics = self.key_generics(&self.key_lifetime);
        let (params, arguments, where_clause) = generics.split_for_impl();

        let item = match &model.variants[..] {
            [only] if !model.is_enum => {
                let fields = self.key_field_definitions(only);
                match only.style {
                    Style::Named => quote!(struct #key #generics #where_clause #fields),
                    _ => quote!(struct #key #generics #fields #where_clause;),
                }
            }
            variants => {
                let variants = variants.iter().map(|variant| self.key_variant(variant));
                quote!(enum #key #generics #where_clause { #(#variants,)* })
            }
        };
        let doc = format!(
            "The key of a `{}`: the fields that tell one from another, in borrowed form.",
            model.name.unraw()
        );
        let (markers, debug) = (&model.markers, self.key_debug_impl());
        quote! {
            #[doc = #doc]
            #quiet #markers
            #vis #item

            #[automatically_derived] #quiet
            impl #params #private::Clone for #key #arguments #where_clause {
                #[inline]
                fn clone(&self) -> Self { *self }
            }

            #[automatically_derived] #quiet
            impl #params #private::Copy for #key #arguments #where_clause {}

            #debug
        }
    }

    fn key_variant(&self, variant: &Variant) -> TokenStream {
        let name = variant.name.as_ref().map(generated);
        let doc = format!(
            "Asks for a `{}::{}`.",
            self.model.name.unraw(),
            quote!(#name)
        );
        let markers = &variant.markers;
        let fields = self.key_field_definitions(variant);
        quote!(#[doc = #doc] #markers #name #fields)
    }

    fn key_field_definitions(&self, variant: &Variant) -> TokenStream {
        let fields = variant.key_fields().map(|(field, form)| {
            let Field { markers, vis, .. } = field;
            let ty = self.key_type(&field.ty, form, Some(&self.key_lifetime));
            let doc = format!("The `{}` to look for.", field.member.to_token_stream());
            match &field.member {
                Member::Named(name) => {
                    let name = generated(name);
                    quote!(#[doc = #doc] #markers #vis #name: #ty)
                }
                Member::Unnamed(_) => quote!(#markers #vis #ty),
            }
        });
        match variant.style {
            Style::Named => quote!({ #(#fields,)* }),
            Style::Tuple => quote!(( #(#fields,)* )),
            Style::Unit => quote!(),
        }
    }

    /// Holds whenever the key's fields are `Debug`.
    fn key_debug_impl(&self) -> TokenStream {
        let (model, p, k) = (self.model, &self.private, &self.key_lifetime);
        let f = self.name("__f");
        let arms = model.variants.iter().map(|variant| {
            let parts = self.locals(variant, "part");
            let pattern = self.key_of_parts(variant, &parts);
            let title = variant
                .name
                .as_ref()
                .unwrap_or(&model.key)
                .unraw()
                .to_string();
            let names = variant.key_fields().map(|(field, _)| match &field.member {
                Member::Named(name) => name.unraw().to_string(),
                Member::Unnamed(_) => String::new(),
            });
            quote!(#pattern => #p::debug_key(#f, #title, &[#((#names, &#parts)),*]),)
        });
        let unused = self.lifetime("'x");
        let bounds = model.key_fields().map(|(field, form)| {
            let ty = self.key_type(&field.ty, form, Some(k));
            quote!(for<#unused> #ty: #p::fmt::Debug)
        });
        self.implement(
            &with_bounds(&self.key_generics(k), bounds),
            quote!(#p::fmt::Debug for),
            &self.key_with(k),
            quote! {
                #[inline]
                fn fmt(&self, #f: &mut #p::fmt::Formatter<'_>) -> #p::fmt::Result {
                    match *self { #(#arms)* }
                }
            },
        )
    }
}
