//! Reads `#[flyweight(...)]`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Meta, Path, Result, Token, Type, Visibility};

const ON_TYPES: [&str; 6] = ["factory", "key", "crate", "global", "counted", "get_vis"];
const ON_FIELDS: [&str; 3] = ["borrow", "skip", "supplied"];

/// An attribute's value, and where its name was written.
pub struct Given<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Default)]
pub struct TypeAttributes {
    pub factory: Option<Ident>,
    pub key: Option<Ident>,
    /// `Some(None)` if it is given, but wrongly.
    pub library: Option<Option<Path>>,
    pub global: Option<Span>,
    pub counted: Option<Span>,
    pub get_vis: Option<Given<Visibility>>,
}

pub enum FieldAttribute {
    Borrow(Box<Type>),
    Skip,
    Supplied,
}

impl TypeAttributes {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Self {
        let mut parsed = Self::default();
        for_each_item(attributes, errors, |item| {
            let span = item.name.span();
            match item.name.to_string().as_str() {
                "factory" => parsed.factory = Some(item.value("MyFactory")?),
                "key" => parsed.key = Some(item.value("MyKey")?),
                "crate" => {
                    let library = parsed.library.insert(None);
                    *library = Some(item.value("path::to::flyweight")?);
                }
                "global" => parsed.global = Some(item.flag(span)?),
                "counted" => parsed.counted = Some(item.flag(span)?),
                "get_vis" => {
                    let value = item.value("pub(crate)")?;
                    parsed.get_vis = Some(Given { value, span });
                }
                _ => return Err(item.out_of_place("a type", &ON_TYPES)),
            }
            Ok(())
        });
        parsed
    }
}

impl FieldAttribute {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Option<Given<Self>> {
        let mut parsed: Option<(Ident, Self)> = None;
        for_each_item(attributes, errors, |item| {
            let name = &item.name;
            let attribute = match name.to_string().as_str() {
                "borrow" => Self::Borrow(item.value("str")?),
                "skip" => item.flag(Self::Skip)?,
                "supplied" => item.flag(Self::Supplied)?,
                _ => return Err(item.out_of_place("a field", &ON_FIELDS)),
            };
            if let Some((first, _)) = &parsed {
                let reason = match first == "borrow" || name == "borrow" {
                    true => "only a field of the key is borrowed",
                    false => "`skip` fills the field by `Default`, and `supplied` by a closure",
                };
                let message = format!("`{name}` conflicts with `{first}`: {reason}; remove one");
                return Err(Error::new(name.span(), message));
            }
            parsed = Some((name.clone(), attribute));
            Ok(())
        });
        let (name, value) = parsed?;
        let span = name.span();
        Some(Given { value, span })
    }
}

pub fn refuse_on_variant(attributes: &[Attribute], errors: &mut Vec<Error>) {
    for_each_item(attributes, errors, |item| {
        Err(item.out_of_place("a variant", &[]))
    });
}

/// Goes on after a mistake, so that the other attributes still take effect.
fn for_each_item(
    attributes: &[Attribute],
    errors: &mut Vec<Error>,
    mut read: impl FnMut(&Item) -> Result<()>,
) {
    let mut seen = Vec::new();
    for attribute in attributes {
        if !attribute.path().is_ident("flyweight") {
            continue;
        }
        let items = match &attribute.meta {
            Meta::List(list) => {
                list.parse_args_with(Punctuated::<Item, Token![,]>::parse_terminated)
            }
            other => Err(Error::new_spanned(
                other,
                "write the options in parentheses, as in `#[flyweight(factory = MyFactory)]`",
            )),
        };
        for item in items
            .map_err(|error| errors.push(error))
            .unwrap_or_default()
        {
            if seen.contains(&item.name) {
                let message = format!("`{}` is given twice; remove one", item.name);
                errors.push(Error::new(item.name.span(), message));
            } else {
                errors.extend(read(&item).err());
                seen.push(item.name);
            }
        }
    }
}

/// A name, and whatever follows it up to the next comma.
struct Item {
    name: Ident,
    rest: TokenStream,
}

impl Parse for Item {
    fn parse(input: ParseStream) -> Result<Self> {
        let expected = "expected the name of an option, such as `global` or `skip`";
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
    fn flag<T>(&self, meaning: T) -> Result<T> {
        if self.rest.is_empty() {
            return Ok(meaning);
        }
        let name = &self.name;
        let message = format!("`{name}` takes no value; write just `{name}`");
        Err(Error::new_spanned(&self.rest, message))
    }

    fn value<T: Parse>(&self, example: &str) -> Result<T> {
        let name = &self.name;
        let mut tokens = self.rest.clone().into_iter();
        let has_equals = matches!(tokens.next(), Some(TokenTree::Punct(p)) if p.as_char() == '=');
        let value: TokenStream = tokens.collect();
        if !has_equals || value.is_empty() {
            let message = format!("`{name}` needs a value, as in `{name} = {example}`");
            return Err(Error::new(name.span(), message));
        }
        syn::parse2(value.clone()).map_err(|_| {
            let message = match syn::parse2::<syn::LitStr>(value.clone()) {
                Ok(text) => format!("write it without quotes: `{name} = {}`", text.value()),
                Err(_) => {
                    format!("this is no value for `{name}`; write, say, `{name} = {example}`")
                }
            };
            Error::new_spanned(value, message)
        })
    }

    fn out_of_place(&self, place: &str, allowed: &[&str]) -> Error {
        let name = self.name.to_string();
        let message = if ON_TYPES.contains(&name.as_str()) {
            format!("`{name}` does not go on {place}; move it above the struct or enum")
        } else if ON_FIELDS.contains(&name.as_str()) {
            format!("`{name}` does not go on {place}; move it to a field")
        } else if allowed.is_empty() {
            format!("unknown option `{name}`; {place} takes none, so remove it")
        } else {
            let allowed = allowed.join("`, `");
            format!("unknown option `{name}`; on {place}, write one of `{allowed}`")
        };
        Error::new(self.name.span(), message)
    }
}
