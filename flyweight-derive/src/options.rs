//! Reads the lists of options in a derive's attributes, and words the mistakes in them.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Meta, Path, Result, Token, parse_quote};

use crate::editions::parse_any_edition;

/// The attribute of one derive, and the options that it takes.
pub struct Vocabulary {
    pub attribute: &'static str,
    /// An option for messages to show.
    pub example: &'static str,
    pub on_types: &'static [&'static str],
    pub on_fields: &'static [&'static str],
}

/// What an attribute stands on.
#[derive(Clone, Copy)]
pub enum Target {
    Type,
    Variant,
    Field,
}

impl Vocabulary {
    /// Calls `read` with each option that belongs in this place. It goes on after a mistake, so
    /// that the others still take effect.
    pub fn read(
        &self,
        place: Target,
        attributes: &[Attribute],
        errors: &mut Vec<Error>,
        mut read: impl FnMut(&Item) -> Result<()>,
    ) {
        let mut seen = Vec::new();
        for attribute in attributes {
            if !attribute.path().is_ident(self.attribute) {
                continue;
            }
            let items = self.items(attribute).map_err(|error| errors.push(error));
            for item in items.unwrap_or_default() {
                if seen.contains(&item.name) {
                    let message = format!("`{}` is given twice; remove one", item.name);
                    errors.push(Error::new(item.name.span(), message));
                } else {
                    let checked = self.check_place(&item.name, place);
                    errors.extend(checked.and_then(|()| read(&item)).err());
                    seen.push(item.name);
                }
            }
        }
    }

    fn items(&self, attribute: &Attribute) -> Result<Punctuated<Item, Token![,]>> {
        let Meta::List(list) = &attribute.meta else {
            let message = format!(
                "write the options in parentheses, as in `#[{}({})]`",
                self.attribute, self.example
            );
            return Err(Error::new_spanned(&attribute.meta, message));
        };
        list.parse_args_with(Punctuated::parse_terminated)
    }

    fn check_place(&self, option: &Ident, place: Target) -> Result<()> {
        let (place, allowed) = match place {
            Target::Type => ("a type", self.on_types),
            Target::Variant => ("a variant", &[][..]),
            Target::Field => ("a field", self.on_fields),
        };
        let name = option.to_string();
        let is_in = |names: &[&str]| names.contains(&name.as_str());
        let message = match allowed {
            _ if is_in(allowed) => return Ok(()),
            _ if is_in(self.on_types) => {
                format!("`{name}` does not go on {place}; move it above the struct or enum")
            }
            _ if is_in(self.on_fields) => {
                format!("`{name}` does not go on {place}; move it to a field")
            }
            [] => format!("unknown option `{name}`; {place} takes none, so remove it"),
            [only] => format!("unknown option `{name}`; {place} takes only `{only}`"),
            _ => {
                let allowed = allowed.join("`, `");
                format!("unknown option `{name}`; on {place}, write one of `{allowed}`")
            }
        };
        Err(Error::new(option.span(), message))
    }
}

/// Where generated code finds the library.
#[derive(Default)]
pub enum Library {
    #[default]
    Usual,
    At(Path),
    /// `crate` is given, but wrongly. Whatever were generated would add errors of its own.
    Unknown,
}

impl Library {
    pub fn read(&mut self, item: &Item) -> Result<()> {
        *self = Self::Unknown;
        *self = Self::At(item.value("path::to::flyweight")?);
        Ok(())
    }

    pub fn path(self) -> Option<Path> {
        match self {
            Self::Usual => Some(parse_quote!(::flyweight)),
            Self::At(path) => Some(path),
            Self::Unknown => None,
        }
    }
}

/// A name, and whatever follows it up to the next comma.
pub struct Item {
    pub name: Ident,
    rest: TokenStream,
}

impl Parse for Item {
    fn parse(input: ParseStream) -> Result<Self> {
        let expected = "expected the name of an option, such as `crate` or `skip`";
        let name = Ident::parse_any(input).map_err(|error| Error::new(error.span(), expected))?;
        let mut rest = TokenStream::new();
        // A type may hold commas between its angle brackets, which are not a token group.
        let mut depth = 0_usize;
        while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
            depth += usize::from(input.peek(Token![<]));
            depth = depth.saturating_sub(input.peek(Token![>]).into());
            input.parse::<TokenTree>()?.to_tokens(&mut rest);
        }
        Ok(Self { name, rest })
    }
}

impl Item {
    pub fn flag<T>(&self, meaning: T) -> Result<T> {
        if self.rest.is_empty() {
            return Ok(meaning);
        }
        let name = &self.name;
        let message = format!("`{name}` takes no value; write just `{name}`");
        Err(Error::new_spanned(&self.rest, message))
    }

    pub fn value<T: Parse>(&self, example: &str) -> Result<T> {
        let name = &self.name;
        let mut tokens = self.rest.clone().into_iter();
        let has_equals = matches!(tokens.next(), Some(TokenTree::Punct(p)) if p.as_char() == '=');
        let value: TokenStream = tokens.collect();
        if !has_equals || value.is_empty() {
            let message = format!("`{name}` needs a value, as in `{name} = {example}`");
            return Err(Error::new(name.span(), message));
        }
        parse_any_edition(value.clone()).map_err(|_| {
            let message = match syn::parse2::<syn::LitStr>(value.clone()) {
                Ok(text) => format!("write it without quotes: `{name} = {}`", text.value()),
                Err(_) => {
                    format!("this is no value for `{name}`; write, say, `{name} = {example}`")
                }
            };
            Error::new_spanned(value, message)
        })
    }
}
