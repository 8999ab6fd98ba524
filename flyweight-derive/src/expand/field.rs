//! The tokens for one field: its type in the key, and the library code that handles it.
//!
//! The library's `field` module has a table of what is written here.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Ident, Lifetime, Type};

use super::Context;
use crate::fragment::Fragment;
use crate::generics::{mentions_any, subject};
use crate::place::Place;
use crate::projection::{Projection, Rule};
use crate::spelling::Spelling;

/// Writes what is done with one key field. `field` is a place in a value, and `part` one in a key.
pub(super) enum Operations<'a> {
    /// In place, which compiles faster than calls.
    Scalar {
        private: &'a Fragment,
    },
    Calls(Calls),
}

impl<'a> Operations<'a> {
    pub(super) fn new(context: &'a Context, ty: &Type, projection: &Projection) -> Self {
        let private = &context.private;
        match projection {
            Projection::Scalar(_) => Self::Scalar { private },
            _ => Self::Calls(Calls::new(context, ty, projection)),
        }
    }

    pub(super) fn key(&self, field: &Fragment) -> TokenStream {
        match self {
            Self::Scalar { .. } => quote!(#field),
            Self::Calls(calls) => calls.to("key", quote!(&#field)),
        }
    }

    pub(super) fn hash(&self, part: &Fragment, state: &Ident) -> TokenStream {
        match self {
            Self::Scalar { private } => quote!(#private::Hash::hash(&#part, #state)),
            Self::Calls(calls) => {
                let part = calls.part(part);
                calls.to("hash", quote!(#part, #state))
            }
        }
    }

    pub(super) fn matches(&self, field: &Fragment, part: &Fragment) -> TokenStream {
        match self {
            Self::Scalar { .. } => quote!(#field == #part),
            Self::Calls(calls) => {
                let part = calls.part(part);
                calls.to("matches", quote!(&#field, #part))
            }
        }
    }

    pub(super) fn own(&self, part: &Fragment) -> TokenStream {
        match self {
            Self::Scalar { .. } => quote!(#part),
            Self::Calls(calls) => calls.to("own", calls.part(part)),
        }
    }
}

/// Writes calls to the functions of a field's projection.
///
/// A field of the wrong type fails at each of those in the same words and at the same place, which
/// the compiler reports once. That place is the field's type, so each call is made to span it,
/// and so are its marker and the part of the key that it is given.
pub(super) struct Calls {
    /// `<Marker as Project<'_, Type>>::`
    path: Fragment,
    place: Place,
}

impl Calls {
    fn new(context: &Context, ty: &Type, projection: &Projection) -> Self {
        let private = &context.private;
        let place = Place::of(ty);
        let marker = place.cover(context.marker(projection));
        let path = place.path(marker, quote!(#private::Project<'_, #ty>));
        Self { path, place }
    }

    fn to(&self, function: &str, arguments: impl ToTokens) -> TokenStream {
        self.place.call(&self.path, function, arguments)
    }

    fn part(&self, part: &Fragment) -> Fragment {
        self.place.cover(part.tokens())
    }
}

impl Context<'_> {
    /// The type of a field's part of the key. Without a lifetime, references are elided.
    pub(super) fn part_type(
        &self,
        projection: &Projection,
        lifetime: Option<&Lifetime>,
    ) -> TokenStream {
        let library = &self.library;
        let private = &self.private;
        let named = || lifetime.map_or_else(|| quote!('_), ToTokens::to_token_stream);
        match projection {
            Projection::Scalar(ty) | Projection::ByValue(ty, _) => quote!(#ty),
            Projection::ByRef(ty, _) => quote!(&#lifetime #ty),
            Projection::Slice(item, _) => quote!(&#lifetime [#item]),
            Projection::Str => quote!(&#lifetime #private::str),
            Projection::Path => quote!(&#lifetime #private::Path),
            Projection::OsStr => quote!(&#lifetime #private::OsStr),
            Projection::StrList => {
                let lifetime = named();
                quote!(#library::StrList<#lifetime>)
            }
            Projection::PairList => {
                let lifetime = named();
                quote!(#library::PairList<#lifetime>)
            }
            Projection::Lent { borrowed, .. } => quote!(&#lifetime #borrowed),
            Projection::Optional(projection) => {
                let inner = self.part_type(projection, lifetime);
                quote!(#private::Option<#inner>)
            }
        }
    }

    fn marker(&self, projection: &Projection) -> TokenStream {
        let p = &self.private;
        let (name, arguments) = match projection {
            Projection::Scalar(_) => ("ByValue", quote!(#p::Plain)),
            Projection::ByValue(_, rule) => ("ByValue", self.rule(rule)),
            Projection::ByRef(_, rule) => ("ByRef", self.rule(rule)),
            Projection::Slice(_, items) => ("Standard", self.each(items)),
            Projection::Str | Projection::StrList | Projection::PairList => {
                ("Standard", quote!(#p::Text))
            }
            Projection::Path => ("Standard", quote!(#p::Paths)),
            Projection::OsStr => ("Standard", quote!(#p::Plain)),
            Projection::Optional(inner) => ("Optional", self.marker(inner)),
            Projection::Lent {
                borrowed, items, ..
            } => {
                let rule = match (items, Spelling::of(borrowed, &self.model.generics)) {
                    (Some(items), _) => self.each(items),
                    (None, Spelling::Str) => quote!(#p::Text),
                    (None, Spelling::Path | Spelling::PathBuf) => quote!(#p::Paths),
                    (None, _) => quote!(#p::Plain),
                };
                ("Lent", quote!(#borrowed, #rule))
            }
        };
        let name = Ident::new(name, Span::call_site());
        quote!(#p::#name<#arguments>)
    }

    fn rule(&self, rule: &Rule) -> TokenStream {
        let private = &self.private;
        match rule {
            Rule::Plain(_) => quote!(#private::Plain),
            Rule::Nested(_) => quote!(#private::Nested),
            Rule::Bits => quote!(#private::Bits),
            Rule::Paths => quote!(#private::Paths),
            Rule::Each(items) => self.each(items),
            Rule::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.rule(part));
                quote!((#(#parts,)*))
            }
        }
    }

    fn each(&self, items: &Rule) -> TokenStream {
        let private = &self.private;
        let items = self.rule(items);
        quote!(#private::Each<#items>)
    }

    /// What a field needs of the type's parameters. It bounds the field's own parts, so a parameter
    /// that stands only inside an `Id` needs nothing.
    pub(super) fn bounds(&self, projection: &Projection) -> Vec<TokenStream> {
        let p = &self.private;
        let mut bounds = match projection {
            Projection::ByValue(_, rule)
            | Projection::ByRef(_, rule)
            | Projection::Slice(_, rule) => self.rule_bounds(rule),
            Projection::Optional(inner) => self.bounds(inner),
            Projection::Lent {
                owner,
                borrowed,
                items,
            } => {
                let owner = subject(owner);
                let borrowed = subject(borrowed);
                let mut bounds = match items {
                    Some(rule) => self.rule_bounds(rule),
                    None => vec![quote!(#borrowed: #p::Hash + #p::Eq)],
                };
                bounds.push(quote!(#owner: #p::Lends<#borrowed>));
                bounds
            }
            Projection::Scalar(_) | Projection::Str | Projection::Path | Projection::OsStr => {
                Vec::new()
            }
            Projection::StrList | Projection::PairList => Vec::new(),
        };
        bounds.retain(|bound| mentions_any(bound, &self.model.generics));
        bounds
    }

    fn rule_bounds(&self, rule: &Rule) -> Vec<TokenStream> {
        let private = &self.private;
        let (ty, bound) = match rule {
            Rule::Plain(ty) => (ty, quote!(#private::KeyField)),
            // An impl cannot be conditional on itself.
            Rule::Nested(ty) if self.is_own_type(ty) => (ty, quote!(#private::Clone)),
            Rule::Nested(ty) => (ty, quote!(#private::KeyField<#private::Nested>)),
            _ => {
                let parts = rule.parts().iter();
                return parts.flat_map(|part| self.rule_bounds(part)).collect();
            }
        };
        let ty = subject(ty);
        vec![quote!(#ty: #bound)]
    }

    fn is_own_type(&self, ty: &Type) -> bool {
        matches!(ty, Type::Path(it) if it.path.segments[0].ident == self.model.name)
    }
}
