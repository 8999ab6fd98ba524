//! Picks how a field is projected onto the key. The library's `field` module gives each way its meaning.

use quote::ToTokens;
use syn::{Generics, Type};

use crate::spelling::Spelling;

/// The longest tuple for which the library has a rule.
const MAX_TUPLE: usize = 12;

pub enum Projection {
    /// An integer, `bool` or `char`, which needs no help from the library.
    Scalar(Type),
    ByValue(Type, Rule),
    ByRef(Type, Rule),
    /// With the type and the rule of the items.
    Slice(Type, Rule),
    Str,
    Path,
    OsStr,
    StrList,
    PairList,
    Lent {
        owner: Type,
        borrowed: Box<Type>,
        /// For the items, if `borrowed` is a slice.
        items: Option<Rule>,
    },
    Optional(Box<Projection>),
}

/// How a value is compared. It is `Plain` unless it is `nested`, or a float or a path is spelled inside.
pub enum Rule {
    Plain(Box<Type>),
    Nested(Box<Type>),
    Bits,
    Paths,
    Each(Box<Rule>),
    Tuple(Vec<Rule>),
}

impl Projection {
    pub fn of(ty: &Type, generics: &Generics) -> Self {
        let spelling = |ty| Spelling::of(ty, generics);
        let is_string = |ty| matches!(spelling(ty), Spelling::String);
        match spelling(ty) {
            Spelling::Scalar => Self::Scalar(ty.clone()),
            Spelling::String | Spelling::StrPointer | Spelling::CowStr => Self::Str,
            Spelling::PathBuf => Self::Path,
            Spelling::OsString => Self::OsStr,
            Spelling::Option(inner) => Self::Optional(Box::new(Self::of(inner, generics))),
            Spelling::List(item) => match spelling(item) {
                Spelling::String => Self::StrList,
                Spelling::Tuple(parts)
                    if parts.len() == 2 && parts.iter().all(|it| is_string(it)) =>
                {
                    Self::PairList
                }
                _ => Self::Slice(item.clone(), Rule::of(item, generics)),
            },
            _ if is_by_value(ty, generics) => Self::ByValue(ty.clone(), Rule::of(ty, generics)),
            _ => Self::ByRef(ty.clone(), Rule::of(ty, generics)),
        }
    }

    pub fn borrowing(ty: &Type, borrowed: &Type, generics: &Generics) -> Self {
        let written = |ty: &Type| ty.to_token_stream().to_string();
        if written(ty) == written(borrowed) {
            return Self::ByRef(ty.clone(), Rule::of(ty, generics));
        }
        let items = match (Spelling::of(ty, generics), Spelling::of(borrowed, generics)) {
            (Spelling::Option(inner), _) => {
                return Self::Optional(Box::new(Self::borrowing(inner, borrowed, generics)));
            }
            // Its `From<&str>` would keep the borrow.
            (Spelling::CowStr, Spelling::Str) => return Self::Str,
            (_, Spelling::Slice(item)) => Some(Rule::of(item, generics)),
            _ => None,
        };
        Self::Lent {
            owner: ty.clone(),
            borrowed: Box::new(borrowed.clone()),
            items,
        }
    }

    pub fn nested(ty: &Type, generics: &Generics) -> Self {
        match Spelling::of(ty, generics) {
            Spelling::Option(inner) => Self::Optional(Box::new(Self::nested(inner, generics))),
            Spelling::List(item) => Self::Slice(item.clone(), Rule::nested(item, generics)),
            _ => Self::ByRef(ty.clone(), Rule::nested(ty, generics)),
        }
    }

    pub fn borrows(&self) -> bool {
        match self {
            Self::Scalar(_) | Self::ByValue(..) => false,
            Self::Optional(inner) => inner.borrows(),
            _ => true,
        }
    }

    /// Whether its part of the key is `Debug`, whatever the user's types are.
    pub fn is_always_debug(&self, generics: &Generics) -> bool {
        match self {
            Self::ByValue(ty, _) | Self::Slice(ty, _) => {
                matches!(
                    Spelling::of(ty, generics),
                    Spelling::Scalar | Spelling::Float
                )
            }
            Self::Scalar(_) | Self::Str | Self::Path | Self::OsStr => true,
            Self::StrList | Self::PairList => true,
            Self::ByRef(..) | Self::Lent { .. } => false,
            Self::Optional(inner) => inner.is_always_debug(generics),
        }
    }
}

fn is_by_value(ty: &Type, generics: &Generics) -> bool {
    match Spelling::of(ty, generics) {
        Spelling::Scalar | Spelling::Handle | Spelling::Float => true,
        Spelling::Array(item) => is_by_value(item, generics),
        Spelling::Option(inner) => {
            is_by_value(inner, generics) && !Rule::of(ty, generics).is_plain()
        }
        _ => false,
    }
}

impl Rule {
    fn of(ty: &Type, generics: &Generics) -> Self {
        let unless_plain = |ty| Some(Box::new(Self::of(ty, generics))).filter(|it| !it.is_plain());
        let rule = match Spelling::of(ty, generics) {
            Spelling::Float => Some(Self::Bits),
            Spelling::PathBuf | Spelling::PathPointer => Some(Self::Paths),
            Spelling::Option(item) | Spelling::List(item) | Spelling::Array(item) => {
                unless_plain(item).map(Self::Each)
            }
            Spelling::Tuple(parts) if parts.len() <= MAX_TUPLE => {
                let rules: Vec<_> = parts.iter().map(|part| Self::of(part, generics)).collect();
                (!rules.iter().all(Self::is_plain)).then_some(Self::Tuple(rules))
            }
            _ => None,
        };
        rule.unwrap_or_else(|| Self::Plain(Box::new(ty.clone())))
    }

    fn nested(ty: &Type, generics: &Generics) -> Self {
        match Spelling::of(ty, generics) {
            Spelling::Option(item) | Spelling::List(item) | Spelling::Array(item) => {
                Self::Each(Box::new(Self::nested(item, generics)))
            }
            _ => Self::Nested(Box::new(ty.clone())),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Plain(_) | Self::Nested(_) | Self::Bits | Self::Paths => &[],
            Self::Each(inner) => std::slice::from_ref(inner),
            Self::Tuple(parts) => parts,
        }
    }

    fn is_plain(&self) -> bool {
        matches!(self, Self::Plain(_))
    }
}
