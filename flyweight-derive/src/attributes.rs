//! Reads `#[flyweight(...)]`.

use proc_macro2::Span;
use syn::{Attribute, Error, Ident, Type, Visibility};

use crate::options::{Library, Target, Vocabulary};

pub const FLYWEIGHT: Vocabulary = Vocabulary {
    attribute: "flyweight",
    example: "factory = MyFactory",
    on_types: &[
        "factory", "key", "crate", "global", "counted", "whole", "get_vis",
    ],
    on_fields: &["borrow", "nested", "skip", "supplied"],
};

/// An attribute's value, and where its name was written.
pub struct Given<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Default)]
pub struct TypeAttributes {
    pub factory: Option<Ident>,
    pub key: Option<Ident>,
    pub library: Library,
    pub global: Option<Span>,
    pub counted: Option<Span>,
    pub is_whole: bool,
    pub get_vis: Option<Given<Visibility>>,
}

pub enum FieldAttribute {
    Borrow(Box<Type>),
    Nested,
    Skip,
    Supplied,
}

impl TypeAttributes {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Self {
        let mut parsed = Self::default();
        FLYWEIGHT.read(Target::Type, attributes, errors, |item| {
            let span = item.name.span();
            match item.name.to_string().as_str() {
                "factory" => parsed.factory = Some(item.value("MyFactory")?),
                "key" => parsed.key = Some(item.value("MyKey")?),
                "crate" => parsed.library.read(item)?,
                "global" => parsed.global = Some(item.flag(span)?),
                "counted" => parsed.counted = Some(item.flag(span)?),
                "whole" => parsed.is_whole = item.flag(true)?,
                "get_vis" => {
                    let value = item.value("pub(crate)")?;
                    parsed.get_vis = Some(Given { value, span });
                }
                other => unreachable!("`{other}` is not in the vocabulary"),
            }
            Ok(())
        });
        if let Some(key) = parsed.key.take_if(|_| parsed.is_whole) {
            let message = "a `whole` type is its own key, so there is no key type to name; \
                           remove `key = ..`, and ask by `get(&value)`";
            errors.push(Error::new(key.span(), message));
        }
        parsed
    }
}

impl FieldAttribute {
    pub fn parse(attributes: &[Attribute], errors: &mut Vec<Error>) -> Option<Given<Self>> {
        let mut parsed: Option<(Ident, Self)> = None;
        FLYWEIGHT.read(Target::Field, attributes, errors, |item| {
            let name = &item.name;
            let attribute = match name.to_string().as_str() {
                "borrow" => Self::Borrow(item.value("str")?),
                "nested" => item.flag(Self::Nested)?,
                "skip" => item.flag(Self::Skip)?,
                "supplied" => item.flag(Self::Supplied)?,
                other => unreachable!("`{other}` is not in the vocabulary"),
            };
            if let Some((first, _)) = &parsed {
                let has = |option| first == option || name == option;
                let reason = match (has("borrow"), has("nested")) {
                    (true, true) => "a `nested` field is asked for by its own type",
                    (true, false) => "only a field of the key is borrowed",
                    (false, true) => "only a field of the key is compared",
                    (false, false) => {
                        "`skip` fills the field by `Default`, and `supplied` by a closure"
                    }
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
