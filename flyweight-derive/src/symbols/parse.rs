//! `pub struct Name in Pool { PRESET = "text", }`, any number of times.

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Ident, LitStr, Result, Token, Visibility, braced};

pub struct Input {
    /// The library's `$crate`, which it passes in braces.
    pub library: TokenStream,
    pub declarations: Vec<Declaration>,
}

pub struct Declaration {
    pub attributes: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    /// Without one, the symbol is process-wide.
    pub pool: Option<Ident>,
    pub presets: Vec<Preset>,
}

pub struct Preset {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub text: Result<LitStr>,
}

impl Parse for Input {
    fn parse(input: ParseStream) -> Result<Self> {
        let library = input.parse::<Group>()?.stream();
        let mut declarations = Vec::new();
        while !input.is_empty() {
            declarations.push(input.parse()?);
        }
        Ok(Self {
            library,
            declarations,
        })
    }
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> Result<Self> {
        let (attributes, vis) = (Attribute::parse_outer(input)?, input.parse()?);
        input.parse::<Token![struct]>()?;
        let name = input.parse()?;
        let is_scoped = input.parse::<Option<Token![in]>>()?.is_some();
        let pool = is_scoped.then(|| input.parse()).transpose()?;
        let list;
        braced!(list in input);
        let presets = list.parse_terminated(Preset::parse, Token![,])?;
        Ok(Self {
            attributes,
            vis,
            name,
            pool,
            presets: presets.into_iter().collect(),
        })
    }
}

impl Parse for Preset {
    fn parse(input: ParseStream) -> Result<Self> {
        let (attributes, name) = (Attribute::parse_outer(input)?, input.parse::<Ident>()?);
        input
            .parse::<Option<Token![=]>>()?
            .ok_or_else(|| no_text(&name))?;
        let literal = input.fork().parse::<LitStr>();
        let text = if literal.is_ok_and(|literal| literal.suffix().is_empty()) {
            input.parse()
        } else {
            let mut tokens = TokenStream::new();
            while !input.is_empty() && !input.peek(Token![,]) {
                tokens.extend([input.parse::<TokenTree>()?]);
            }
            Err(match tokens.is_empty() {
                true => no_text(&name),
                false => Error::new_spanned(tokens, no_text(&name)),
            })
        };
        Ok(Self {
            attributes,
            name,
            text,
        })
    }
}

fn no_text(name: &Ident) -> Error {
    let message = format!("a preset's text is a string literal, as in `{name} = \"text\"`");
    Error::new(name.span(), message)
}
