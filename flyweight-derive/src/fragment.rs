//! Tokens that are written into the expansion many times.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// A `TokenStream` lives in the compiler, so each use of one in a template is several calls across
/// the macro's boundary. These tokens live on our side.
#[derive(Default)]
pub struct Fragment(Vec<TokenTree>);

impl Fragment {
    /// The items, each followed by a comma.
    pub fn list(items: impl IntoIterator<Item: ToTokens>) -> Self {
        let items = items.into_iter();
        quote!(#(#items,)*).into()
    }

    pub fn tokens(&self) -> impl Iterator<Item = TokenTree> {
        self.0.iter().cloned()
    }
}

impl FromIterator<TokenTree> for Fragment {
    fn from_iter<I: IntoIterator<Item = TokenTree>>(tokens: I) -> Self {
        Self(Vec::from_iter(tokens))
    }
}

impl From<TokenStream> for Fragment {
    fn from(tokens: TokenStream) -> Self {
        tokens.into_iter().collect()
    }
}

impl ToTokens for Fragment {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if !self.0.is_empty() {
            tokens.extend(self.tokens());
        }
    }
}
