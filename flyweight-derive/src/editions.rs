//! Names that are keywords in a later edition than the user's.
//!
//! syn and our own tokens follow the latest edition, so such a name must be made raw for them.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parse;

const LATER_KEYWORDS: [&str; 5] = ["async", "await", "dyn", "gen", "try"];

/// The user's name as a token of ours, so that lints about it fire on their type alone.
pub fn generated(name: &Ident) -> Ident {
    let mut name = raw_if_keyword(name);
    name.set_span(Span::call_site().located_at(name.span()));
    name
}

/// A macro cannot ask for the edition. But where syn finds a keyword out of place in what rustc
/// has accepted, it was a name.
pub fn parse_any_edition<T: Parse>(tokens: TokenStream) -> syn::Result<T> {
    syn::parse2(tokens.clone()).or_else(|error| syn::parse2(escape(tokens)).map_err(|_| error))
}

fn escape(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let escape_at = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(old) => {
            let mut group = Group::new(old.delimiter(), escape(old.stream()));
            group.set_span(old.span());
            group.into()
        }
        TokenTree::Ident(name) => {
            let is_lifetime = is_punct(tokens[..index].last(), '\'');
            let is_keyword = name == "dyn" && starts_bounds(&tokens[index + 1..]);
            match is_lifetime || is_keyword {
                true => token.clone(),
                false => raw_if_keyword(name).into(),
            }
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(escape_at).collect()
}

/// Whether a `dyn` before these tokens begins a trait object, as it may in any edition.
fn starts_bounds(tokens: &[TokenTree]) -> bool {
    match tokens.first() {
        Some(TokenTree::Ident(word)) => word != "as" && word != "where",
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::None,
        other => is_punct(other, '\''),
    }
}

fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

fn raw_if_keyword(name: &Ident) -> Ident {
    let text = name.to_string();
    match LATER_KEYWORDS.contains(&text.as_str()) {
        true => Ident::new_raw(&text, name.span()),
        false => name.clone(),
    }
}
