//! Writes the generated code. Every path in it starts at the library.

mod collection;
mod factory;
mod field;
mod global;
mod key;
mod key_type;
mod methods;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Generics, Ident, Lifetime, Path};

use crate::generics::{used_by, with_bounds, with_param};
use crate::model::Model;

pub fn expand(model: &Model) -> Option<TokenStream> {
    let context = Context::new(model, model.library.as_ref()?);
    let private = &context.private;
    let mut factories = context.factory();
    if let Some(span) = model.global {
        factories.extend(context.global(span));
    }
    if let Some(span) = model.global.or(model.counted) {
        let message = "`global` and `counted` need flyweight's `std` feature; turn it on";
        let error = quote_spanned!(span=> ::core::compile_error!(#message););
        factories = quote!(#private::needs_std! { { #factories } else { #error } });
    }
    let key = context.key();
    Some(quote!(#key #factories))
}

/// The model, and the tokens that several parts of the expansion share.
struct Context<'a> {
    model: &'a Model,
    library: &'a Path,
    private: TokenStream,
    own_type: TokenStream,
    /// The type's generics, with the bounds that its key fields need.
    bounded: Generics,
    key_lifetime: Lifetime,
    /// Those of the type's parameters that the key uses.
    key_params: Generics,
    /// The user cannot change generated code, so it must not trip their lints.
    quiet: TokenStream,
}

impl<'a> Context<'a> {
    fn new(model: &'a Model, library: &'a Path) -> Self {
        // Only where it may be needed, because it is an error under `forbid(deprecated)`.
        let deprecated = (model.written_names.contains("deprecated")).then(|| quote!(deprecated));
        let mut context = Self {
            model,
            library,
            private: quote!(#library::__private),
            own_type: model.own_type.clone(),
            bounded: Generics::default(),
            key_lifetime: Lifetime::new(&model.written_names.fresh("'k"), Span::call_site()),
            key_params: Generics::default(),
            quiet: quote! {
                #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
                #[allow(private_bounds, private_interfaces, #deprecated)]
            },
        };
        let forms = || model.key_fields().map(|(_, form)| form);
        let bounds: Vec<_> = forms().flat_map(|form| context.bounds(form)).collect();
        context.bounded = with_bounds(&model.generics, bounds);
        let key_types = model
            .key_fields()
            .map(|(field, form)| context.key_type(&field.ty, form, None));
        context.key_params = used_by(&quote!(#(#key_types,)*), &model.generics);
        context
    }

    /// A name for a generic parameter or a local that the user's tokens cannot mean.
    fn name(&self, wanted: &str) -> Ident {
        Ident::new(&self.model.written_names.fresh(wanted), Span::mixed_site())
    }

    fn lifetime(&self, wanted: &str) -> Lifetime {
        Lifetime::new(&self.model.written_names.fresh(wanted), Span::call_site())
    }

    fn key_generics(&self, lifetime: &Lifetime) -> Generics {
        match self.model.key_fields().any(|(_, form)| form.borrows()) {
            true => with_param(&self.key_params, syn::parse_quote!(#lifetime)),
            false => self.key_params.clone(),
        }
    }

    /// The key type with its arguments.
    fn key_with(&self, lifetime: &Lifetime) -> TokenStream {
        let generics = self.key_generics(lifetime);
        let (key, (_, arguments, _)) = (&self.model.key, generics.split_for_impl());
        quote!(#key #arguments)
    }

    /// A bound on the user's type that may be false. Behind a binder, it is checked only at uses.
    fn if_own_type_is(&self, bound: TokenStream) -> TokenStream {
        let (own_type, unused) = (&self.own_type, self.lifetime("'x"));
        quote!(for<#unused> #own_type: #bound)
    }
}
