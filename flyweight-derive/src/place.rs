//! Makes the errors in generated code underline the type of the field that causes them.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use crate::fragment::Fragment;

/// Where a type begins and ends in the user's code.
pub struct Place {
    start: Span,
    end: Span,
}

impl Place {
    pub fn of(ty: &impl ToTokens) -> Self {
        let mut spans = ty.to_token_stream().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);
        let [start, end] = [first, last].map(|span| Span::call_site().located_at(span));
        Self { start, end }
    }

    /// Moves two or more tokens here, without changing what they mean.
    pub fn cover(&self, tokens: impl IntoIterator<Item = TokenTree>) -> Fragment {
        let relocate = |(index, mut token): (usize, TokenTree)| {
            let place = if index == 0 { self.start } else { self.end };
            token.set_span(token.span().located_at(place));
            token
        };
        tokens.into_iter().enumerate().map(relocate).collect()
    }

    /// `<subject as bound>::`, for [`call`](Self::call).
    pub fn path(&self, subject: impl ToTokens, bound: TokenStream) -> Fragment {
        let open = quote_spanned!(self.start=> <);
        let close = quote_spanned!(self.end=> >::);
        quote!(#open #subject as #bound #close).into()
    }

    /// A call that spans the type. Which part of it an error underlines depends on the compiler.
    pub fn call(&self, path: &Fragment, function: &str, arguments: impl ToTokens) -> TokenStream {
        let function = Ident::new(function, self.end);
        quote_spanned!(self.end=> #path #function(#arguments))
    }
}
