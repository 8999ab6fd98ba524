//! The key type, which mirrors the user's.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Generics, Lifetime, Member};

use super::{Context, lifetime};
use crate::definition::Style;
use crate::editions::generated;
use crate::fragment::Fragment;
use crate::generics::{Lists, used_by};
use crate::model::{Field, Model, Variant};

/// The ways to write the key type. It has a lifetime only if one of its fields borrows.
pub(super) struct KeyType {
    pub lifetime: Lifetime,
    /// With its arguments.
    pub named: Fragment,
    /// The same, with `'_` for the lifetime.
    pub elided: Fragment,
    /// Its parameters, for the definition and for an impl.
    declared: Fragment,
    params: Fragment,
    bounds: Fragment,
}

impl KeyType {
    pub(super) fn without_parameters(model: &Model) -> Self {
        Self::new(model, &Generics::default())
    }

    /// With those of the type's parameters that its parts use.
    pub(super) fn for_parts(model: &Model, part_types: &Fragment) -> Self {
        Self::new(model, &used_by(part_types, &model.generics))
    }

    /// For a `whole` type.
    pub(super) fn reference(model: &Model) -> Self {
        let own_type = &model.own_type;
        let mut key = Self::without_parameters(model);
        let lifetime = &key.lifetime;
        key.named = quote!(&#lifetime #own_type).into();
        key.elided = quote!(&#own_type).into();
        key
    }

    fn new(model: &Model, generics: &Generics) -> Self {
        let name = &model.key;
        let lifetime = lifetime(model, "'k");
        let declared = &generics.params;
        let borrows = model.key_borrows();
        let [k, elided] = [quote!(#lifetime,), quote!('_,)].map(|it| borrows.then_some(it));
        let Lists {
            params,
            arguments,
            bounds,
        } = Lists::of(generics);
        Self {
            named: quote!(#name<#k #arguments>).into(),
            elided: quote!(#name<#elided #arguments>).into(),
            declared: quote!(#k #declared).into(),
            params: quote!(#k #params).into(),
            bounds,
            lifetime,
        }
    }
}

impl Context<'_> {
    pub(super) fn key_definition(&self) -> TokenStream {
        let Self {
            model,
            private: p,
            quiet,
            quiet_generics,
            ..
        } = self;
        let KeyType {
            named: key,
            declared,
            params,
            bounds,
            ..
        } = &self.key;
        let vis = &model.vis;
        let name = &model.key;
        let markers = &model.markers;

        let item = match &model.variants[..] {
            [only] if !model.is_enum => {
                let fields = self.key_field_definitions(only);
                match only.style {
                    Style::Named => quote!(struct #name<#declared> where #bounds #fields),
                    _ => quote!(struct #name<#declared> #fields where #bounds;),
                }
            }
            variants => {
                let variants = variants.iter().map(|variant| self.key_variant(variant));
                quote!(enum #name<#declared> where #bounds { #(#variants,)* })
            }
        };
        let doc = format!(
            "The key of a `{}`: the fields that tell one from another, in borrowed form.",
            model.name.unraw()
        );
        let f = self.name("__f");
        let debug_bounds = self.key_debug_bounds();
        let debug = self.key_debug(&f);
        quote! {
            #[doc = #doc] #quiet #markers
            #vis #item

            #[automatically_derived] #quiet_generics
            impl<#params> #p::Clone for #key where #bounds {
                #[inline]
                fn clone(&self) -> Self { *self }
            }

            #[automatically_derived] #quiet_generics
            impl<#params> #p::Copy for #key where #bounds {}

            #quiet
            impl<#params> #p::Debug for #key where #bounds #debug_bounds {
                #[inline]
                fn fmt(&self, #f: &mut #p::Formatter<'_>) -> #p::FmtResult { #debug }
            }
        }
    }

    fn key_variant(&self, variant: &Variant) -> TokenStream {
        let name = variant.name.as_ref().expect("only a struct's has none");
        let doc = format!(
            "Asks for a `{}::{}`.",
            self.model.name.unraw(),
            name.unraw()
        );
        let markers = &variant.markers;
        let name = generated(name);
        let fields = self.key_field_definitions(variant);
        quote!(#[doc = #doc] #markers #name #fields)
    }

    fn key_field_definitions(&self, variant: &Variant) -> TokenStream {
        let fields = variant.key_fields().map(|(field, projection)| {
            let Field { markers, vis, .. } = field;
            let ty = self.part_type(projection, Some(&self.key.lifetime));
            match &field.member {
                Member::Named(name) => {
                    let doc = format!("The `{}` to look for.", name.unraw());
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

    /// The key is `Debug` whenever its parts are. Behind a binder, that is checked only at uses.
    fn key_debug_bounds(&self) -> Fragment {
        let model = self.model;
        let p = &self.private;
        let unused = lifetime(self.model, "'x");
        let projections = model.key_fields().map(|(_, projection)| projection);
        let in_doubt =
            projections.filter(|projection| !projection.is_always_debug(&model.generics));
        Fragment::list(in_doubt.map(|projection| {
            let ty = self.part_type(projection, Some(&self.key.lifetime));
            quote!(for<#unused> #ty: #p::Debug)
        }))
    }

    fn key_debug(&self, f: &impl ToTokens) -> TokenStream {
        let p = &self.private;
        self.match_key(&quote!((*self)), |variant, parts| {
            let title = variant.name.as_ref().unwrap_or(&self.model.key);
            let names = (variant.key_fields()).filter_map(|(field, _)| match &field.member {
                Member::Named(name) => Some(name.unraw().to_string()),
                Member::Unnamed(_) => None,
            });
            let title = title.unraw().to_string();
            let names = Vec::from_iter(names).join(" ");
            quote!(#p::debug_key(#f, #title, #names, &[#(&#parts),*]))
        })
    }
}
