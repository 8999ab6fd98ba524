//! Works with the generic parameters and `Self`, by the names that stand in tokens.

use std::collections::HashSet;
use std::mem;

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::{GenericParam, Generics, Token, Type, WherePredicate};

use crate::fragment::Fragment;

/// Every identifier in some tokens. Lifetimes keep their apostrophe.
pub struct Names(HashSet<String>);

impl Names {
    pub fn of(tokens: &impl ToTokens) -> Self {
        let mut names = Self(HashSet::new());
        names.add(tokens.to_token_stream());
        names
    }

    fn add(&mut self, tokens: TokenStream) {
        let mut prefix = "";
        for token in tokens {
            match &token {
                TokenTree::Ident(name) => _ = self.0.insert(format!("{prefix}{}", name.unraw())),
                TokenTree::Group(group) => self.add(group.stream()),
                _ => {}
            }
            let starts_lifetime = matches!(&token, TokenTree::Punct(it) if it.as_char() == '\'');
            prefix = if starts_lifetime { "'" } else { "" };
        }
    }

    /// `wanted`, or the first of `wanted1`, `wanted2`, … that is not among these. Generic parameters
    /// are not hygienic, so ours must avoid whatever the user wrote.
    pub fn fresh(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 0;
        while self.0.contains(&name) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    fn has(&self, param: &GenericParam) -> bool {
        self.0.contains(&match param {
            GenericParam::Lifetime(param) => format!("'{}", param.lifetime.ident.unraw()),
            GenericParam::Type(param) => param.ident.unraw().to_string(),
            GenericParam::Const(param) => param.ident.unraw().to_string(),
        })
    }
}

/// Whether `tokens` name any parameter, a lifetime too.
pub fn depends_on(tokens: &impl ToTokens, generics: &Generics) -> bool {
    let names = Names::of(tokens);
    generics.params.iter().any(|param| names.has(param))
}

/// Whether `tokens` name a type or const parameter.
pub fn mentions_any(tokens: &impl ToTokens, generics: &Generics) -> bool {
    let names = Names::of(tokens);
    let mut params = generics.params.iter();
    params.any(|param| !matches!(param, GenericParam::Lifetime(_)) && names.has(param))
}

/// The parameters that `tokens` mention, with the bounds that need no others.
pub fn used_by(tokens: &impl ToTokens, generics: &Generics) -> Generics {
    let names = Names::of(tokens);
    let (kept, dropped): (Vec<_>, Vec<_>) = generics.params.iter().partition(|it| names.has(it));
    if dropped.is_empty() {
        return generics.clone();
    }
    let stands_alone = |tokens: &dyn ToTokens| {
        let names = Names::of(&tokens);
        !dropped.iter().any(|param| names.has(param))
    };

    let mut used = Generics::default();
    for mut param in kept.into_iter().cloned().map(without_default) {
        match &mut param {
            GenericParam::Lifetime(it) => retain(&mut it.bounds, stands_alone),
            GenericParam::Type(it) => retain(&mut it.bounds, stands_alone),
            GenericParam::Const(_) => {}
        }
        used.params.push(param);
    }
    for predicate in generics.where_clause.iter().flat_map(|it| &it.predicates) {
        let mut predicate = predicate.clone();
        if let WherePredicate::Type(it) = &mut predicate {
            retain(&mut it.bounds, stands_alone);
        }
        if stands_alone(&predicate) {
            used.make_where_clause().predicates.push(predicate);
        }
    }
    used
}

fn retain<T: ToTokens>(
    bounds: &mut Punctuated<T, Token![+]>,
    keep: impl Fn(&dyn ToTokens) -> bool,
) {
    *bounds = mem::take(bounds)
        .into_iter()
        .filter(|bound| keep(bound))
        .collect();
}

/// Generics as three lists, each item followed by a comma, so that a template can add to them.
pub struct Lists {
    /// With their bounds, and without their defaults.
    pub params: Fragment,
    pub arguments: Fragment,
    /// Those of the `where` clause.
    pub bounds: Fragment,
}

impl Lists {
    pub fn of(generics: &Generics) -> Self {
        let params = generics.params.iter().cloned().map(without_default);
        let arguments = generics.params.iter().map(|param| match param {
            GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
            GenericParam::Type(it) => it.ident.to_token_stream(),
            GenericParam::Const(it) => it.ident.to_token_stream(),
        });
        let bounds = generics.where_clause.iter().flat_map(|it| &it.predicates);
        Self {
            params: Fragment::list(params),
            arguments: Fragment::list(arguments),
            bounds: Fragment::list(bounds),
        }
    }
}

fn without_default(mut param: GenericParam) -> GenericParam {
    match &mut param {
        GenericParam::Lifetime(_) => {}
        GenericParam::Type(it) => it.default = None,
        GenericParam::Const(it) => it.default = None,
    }
    param
}

/// `ty` as the subject of a bound, where a `for<'a>` of its own would be taken for the bound's.
pub fn subject(ty: &Type) -> TokenStream {
    match ty {
        Type::FnPtr(_) | Type::TraitObject(_) => quote!((#ty)),
        Type::Group(group) => subject(&group.elem),
        _ => quote!(#ty),
    }
}

/// Spells out `Self`, which would mean another type inside what we generate.
pub fn without_self<T: Parse + ToTokens + Clone>(node: &T, own_type: &TokenStream) -> T {
    if !Names::of(node).contains("Self") {
        return node.clone();
    }
    syn::parse2(replace_self(node.to_token_stream(), own_type)).unwrap_or_else(|_| node.clone())
}

fn replace_self(tokens: TokenStream, own_type: &TokenStream) -> TokenStream {
    let mut replaced = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let path_goes_on = matches!(tokens.peek(), Some(TokenTree::Punct(it))
            if it.as_char() == ':' && it.spacing() == Spacing::Joint);
        match token {
            TokenTree::Ident(name) if name == "Self" && path_goes_on => {
                replaced.extend(quote!(<#own_type>));
            }
            TokenTree::Ident(name) if name == "Self" => replaced.extend(own_type.clone()),
            TokenTree::Group(old) => {
                let mut group = Group::new(old.delimiter(), replace_self(old.stream(), own_type));
                group.set_span(old.span());
                group.to_tokens(&mut replaced);
            }
            other => other.to_tokens(&mut replaced),
        }
    }
    replaced
}
