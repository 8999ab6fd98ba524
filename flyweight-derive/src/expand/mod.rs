//! Writes the generated code. Every path in it starts at the library.
//!
//! The compiler checks all of it for every deriving type, used or not. So it names types directly
//! rather than through traits, and has no bound or attribute that it can do without.

mod factory;
mod field;
mod global;
mod key;
mod key_type;
mod methods;
mod variants;
mod whole;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Ident, Lifetime};

use self::key_type::KeyType;
use crate::fragment::Fragment;
use crate::generics::Lists;
use crate::model::Model;

pub fn expand(model: &Model) -> Option<TokenStream> {
    let context = Context::new(model)?;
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
    let key = (!model.is_whole).then(|| context.key_definition());
    let key_impls = context.key_impls();
    Some(quote!(#key #key_impls #factories))
}

/// The model, and the tokens that several parts of the expansion share.
struct Context<'a> {
    model: &'a Model,
    library: Fragment,
    private: Fragment,
    own_type: Fragment,
    generics: Lists,
    /// What the key needs of the type's parameters.
    field_bounds: Fragment,
    key: KeyType,
    /// The user cannot change generated code, so it must not trip their lints. This is for the
    /// items that depend on the fields.
    quiet: Fragment,
    /// For the other items, which are known to trip none unless they repeat the user's bounds.
    quiet_generics: Fragment,
}

impl<'a> Context<'a> {
    fn new(model: &'a Model) -> Option<Self> {
        let library = model.library.as_ref()?;
        let is_generic = !model.generics.params.is_empty() || model.generics.where_clause.is_some();
        let allow_deprecated = model.allow_deprecated();
        // rustc takes seven times as long to pass over Clippy's lints as to drop the attribute.
        let quiet = quote! {
            #[cfg_attr(clippy, allow(clippy::all, clippy::pedantic, clippy::nursery))]
            #[allow(private_bounds, private_interfaces)]
            #allow_deprecated
        };
        let mut context = Self {
            model,
            library: quote!(#library).into(),
            private: quote!(#library::__private).into(),
            own_type: model.own_type.clone().into(),
            generics: Lists::of(&model.generics),
            field_bounds: Fragment::default(),
            key: KeyType::without_parameters(model),
            quiet_generics: match is_generic {
                true => quiet.clone().into(),
                false => quote!(#allow_deprecated).into(),
            },
            quiet: quiet.into(),
        };
        if model.is_whole {
            context.field_bounds = context.whole_bounds();
            context.key = KeyType::reference(model);
        } else if is_generic {
            let projections = || model.key_fields().map(|(_, projection)| projection);
            context.field_bounds =
                Fragment::list(projections().flat_map(|projection| context.bounds(projection)));
            let part_types = projections().map(|projection| context.part_type(projection, None));
            context.key = KeyType::for_parts(model, &Fragment::list(part_types));
        }
        Some(context)
    }

    /// A name for a generic parameter or a local that the user's tokens cannot mean.
    fn name(&self, wanted: &str) -> Ident {
        Ident::new(&self.model.written_names.fresh(wanted), Span::call_site())
    }

    /// A bound on the user's type that may be false. Behind a binder, it is checked only at uses.
    fn if_own_type_is(&self, bound: TokenStream) -> TokenStream {
        let own_type = &self.own_type;
        let unused = lifetime(self.model, "'x");
        quote!(for<#unused> #own_type: #bound)
    }
}

/// A lifetime that the user's tokens cannot mean.
fn lifetime(model: &Model, wanted: &str) -> Lifetime {
    Lifetime::new(&model.written_names.fresh(wanted), Span::call_site())
}
