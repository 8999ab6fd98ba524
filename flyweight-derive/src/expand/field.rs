//! The tokens for one field: its type in the key, and the library code that handles it.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, Lifetime, Type};

use super::Context;
use crate::form::{Comparison, Form, Rule};
use crate::generics::mentions_any;
use crate::model::Field;
use crate::spelling::Spelling;

impl Context<'_> {
    /// Without a lifetime, references are elided.
    pub(super) fn key_type(
        &self,
        ty: &Type,
        form: &Form,
        lifetime: Option<&Lifetime>,
    ) -> TokenStream {
        let Self {
            library, private, ..
        } = self;
        let named = lifetime.map_or_else(|| quote!('_), ToTokens::to_token_stream);
        match form {
            Form::ByValue(_) => quote!(#ty),
            Form::ByRef(ty, _) => quote!(&#lifetime #ty),
            Form::Slice(item, _) => quote!(&#lifetime [#item]),
            Form::Str => quote!(&#lifetime #private::str),
            Form::Path => quote!(&#lifetime #private::Path),
            Form::OsStr => quote!(&#lifetime #private::OsStr),
            Form::StrList => quote!(#library::StrList<#named>),
            Form::PairList => quote!(#library::PairList<#named>),
            Form::Lent { borrowed, .. } => quote!(&#lifetime #borrowed),
            Form::Optional(form) => {
                let Spelling::Option(ty) = Spelling::of(ty, &self.model.generics) else {
                    unreachable!("only an `Option` is given this form");
                };
                let inner = self.key_type(ty, form, lifetime);
                quote!(#private::Option<#inner>)
            }
        }
    }

    /// Calls `key`, `hash`, `matches` or `own` of the field's form.
    ///
    /// A field of the wrong type fails at each of those in the same words and at the same place,
    /// which the compiler reports once.
    pub(super) fn call(
        &self,
        (field, form): (&Field, &Form),
        function: &str,
        arguments: TokenStream,
    ) -> TokenStream {
        let (private, ty) = (&self.private, &field.ty);
        let cover = |tokens| covering(ty, tokens);
        let marker = cover(self.marker(form));
        let function = Ident::new(function, Span::call_site());
        let (open, rest) = (cover(quote!(<)), cover(quote!(>::#function(#arguments))));
        quote!(#open #marker as #private::Form<'_, #ty> #rest)
    }

    fn marker(&self, form: &Form) -> TokenStream {
        let Self {
            library,
            private: p,
            ..
        } = self;
        let (name, arguments) = match form {
            Form::ByValue(rule) => (quote!(ByValue), self.rule(rule)),
            Form::ByRef(_, rule) => (quote!(ByRef), self.rule(rule)),
            Form::Slice(_, rule) => (quote!(Slice), self.rule(rule)),
            Form::Str => (quote!(Std), quote!(#p::str, #p::Text)),
            Form::Path => (quote!(Std), quote!(#p::Path, #p::Hashed)),
            Form::OsStr => (quote!(Std), quote!(#p::OsStr, #p::Hashed)),
            Form::StrList => (quote!(Listed), quote!(#library::StrList<'static>)),
            Form::PairList => (quote!(Listed), quote!(#library::PairList<'static>)),
            Form::Optional(inner) => (quote!(Optional), self.marker(inner)),
            Form::Lent { borrowed, by, .. } => {
                let by = match by {
                    Comparison::Text => quote!(#p::Text),
                    Comparison::Hashed => quote!(#p::Hashed),
                    Comparison::Each(rule) => {
                        let rule = self.rule(rule);
                        quote!(#p::Each<#rule>)
                    }
                };
                (quote!(Lent), quote!(#borrowed, #by))
            }
        };
        quote!(#p::#name<#arguments>)
    }

    fn rule(&self, rule: &Rule) -> TokenStream {
        let private = &self.private;
        let parts = rule.parts().iter().map(|part| self.rule(part));
        match rule {
            Rule::Plain(_) => quote!(#private::Plain),
            Rule::Bits => quote!(#private::Bits),
            Rule::Maybe(_) => quote!(#private::Maybe<#(#parts)*>),
            Rule::Each(_) => quote!(#private::Each<#(#parts)*>),
            Rule::Tuple(_) => quote!((#(#parts,)*)),
        }
    }

    /// What a field needs of the type's parameters. It bounds the field's own parts, so a parameter
    /// that stands only inside an `Id` needs nothing.
    pub(super) fn bounds(&self, form: &Form) -> Vec<TokenStream> {
        let private = &self.private;
        let mut bounds = match form {
            Form::ByValue(rule) | Form::ByRef(_, rule) | Form::Slice(_, rule) => {
                self.rule_bounds(rule)
            }
            Form::Optional(inner) => self.bounds(inner),
            Form::Lent {
                owner,
                borrowed,
                by,
            } => {
                let mut bounds = match by {
                    Comparison::Text => Vec::new(),
                    Comparison::Hashed => vec![quote!(#borrowed: #private::Viewable)],
                    Comparison::Each(rule) => self.rule_bounds(rule),
                };
                bounds.push(quote!(#owner: #private::Lends<#borrowed>));
                bounds
            }
            Form::Str | Form::Path | Form::OsStr | Form::StrList | Form::PairList => Vec::new(),
        };
        bounds.retain(|bound| mentions_any(bound, &self.model.generics));
        bounds
    }

    fn rule_bounds(&self, rule: &Rule) -> Vec<TokenStream> {
        let private = &self.private;
        match rule {
            Rule::Plain(ty) => vec![quote!(#ty: #private::KeyField)],
            _ => rule
                .parts()
                .iter()
                .flat_map(|part| self.rule_bounds(part))
                .collect(),
        }
    }
}

/// Makes `tokens` span exactly the user's `ty`, so that an error in them underlines it.
fn covering(ty: &Type, tokens: TokenStream) -> TokenStream {
    let spans: Vec<Span> = ty
        .to_token_stream()
        .into_iter()
        .map(|token| token.span())
        .collect();
    let (Some(&first), Some(&last)) = (spans.first(), spans.last()) else {
        return tokens;
    };
    let relocate = |(index, mut token): (usize, TokenTree)| {
        token.set_span(
            token
                .span()
                .located_at(if index == 0 { first } else { last }),
        );
        token
    };
    tokens.into_iter().enumerate().map(relocate).collect()
}
