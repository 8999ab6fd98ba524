//! `pub struct Name in Pool { PRESET = "text", }` or `pub struct Name in Pool;`, any number of times.

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::token::Brace;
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
    /// An error if there is only a text.
    pub name: Result<Ident>,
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
        let attributes = Attribute::parse_outer(input)?;
        let vis = input.parse()?;
        input.parse::<Token![struct]>()?;
        let name = input.parse()?;
        let is_scoped = input.parse::<Option<Token![in]>>()?.is_some();
        let pool = is_scoped.then(|| input.parse()).transpose()?;
        Ok(Self {
            attributes,
            vis,
            name,
            pool,
            presets: parse_presets(input)?,
        })
    }
}

fn parse_presets(input: ParseStream) -> Result<Vec<Preset>> {
    if input.parse::<Option<Token![;]>>()?.is_some() {
        return Ok(Vec::new());
    }
    if !input.peek(Brace) {
        return Err(input.error("write `;` here, or presets in braces, as in `{ IF = \"if\" }`"));
    }
    let list;
    braced!(list in input);
    let presets = list.parse_terminated(Preset::parse, Token![,])?;
    Ok(presets.into_iter().collect())
}

impl Parse for Preset {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = Attribute::parse_outer(input)?;
        if let Some(text) = input.parse::<Option<LitStr>>()? {
            return Ok(Self {
                attributes,
                name: Err(no_name(&text)),
                text: Ok(text),
            });
        }
        let name = input.parse()?;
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
            name: Ok(name),
            text,
        })
    }
}

fn no_name(text: &LitStr) -> Error {
    let capitals = text.value().to_uppercase();
    let is_word = !capitals.is_empty() && capitals.chars().all(|it| it.is_ascii_alphabetic());
    let name = if is_word { &capitals } else { "NAME" };
    let message = format!(
        "each preset needs a name for its constant, as in `{name} = {}`",
        text.token()
    );
    Error::new(text.span(), message)
}

fn no_text(name: &Ident) -> Error {
    let message = format!("a preset's text is a string literal, as in `{name} = \"text\"`");
    Error::new(name.span(), message)
}
