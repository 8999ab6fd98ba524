//! A `whole` type, whose key is a reference to a value.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::Context;
use super::key::{Bodies, Parameters};
use crate::fragment::Fragment;
use crate::generics::mentions_any;
use crate::place::Place;

impl Context<'_> {
    /// Without type parameters there is none, so that a missing trait is an error at the type.
    pub(super) fn whole_bounds(&self) -> Fragment {
        let Self {
            model,
            private,
            own_type,
            ..
        } = self;
        let is_in_doubt = mentions_any(own_type, &model.generics);
        Fragment::list(is_in_doubt.then(|| quote!(#own_type: #private::KeyField)))
    }

    pub(super) fn whole_bodies(&self, Parameters { value, key, state }: &Parameters) -> Bodies {
        Bodies {
            key_of: quote!(#value),
            hash: self.call_on_whole("hash", quote!(#key, #state)),
            matches: self.call_on_whole("matches", quote!(#value, #key)),
        }
    }

    pub(super) fn whole_from_key(&self, key: &Ident) -> TokenStream {
        self.call_on_whole("own", quote!(#key))
    }

    /// Every call is made to span the type's name, so that the compiler reports a missing trait once.
    fn call_on_whole(&self, function: &str, arguments: TokenStream) -> TokenStream {
        let private = &self.private;
        let place = Place::of(&self.model.name);
        let own_type = place.cover(self.own_type.tokens());
        let marker = place.cover(quote!(#private::OwnKey));
        let path = place.path(marker, quote!(#private::Project<'_, #own_type>));
        place.call(&path, function, arguments)
    }
}
