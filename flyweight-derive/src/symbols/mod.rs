//! Checks and numbers what `symbols!` or `atoms!` is given. The library's own macros write the types.

mod parse;

use std::collections::{HashMap, HashSet};

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, Error};

use self::parse::{Declaration, Input, Preset};
use crate::editions::parse_any_edition;

/// The macro that the user wrote.
#[derive(Clone, Copy)]
pub enum Macro {
    Symbols,
    Atoms,
}

pub fn expand(input: TokenStream, called: Macro, errors: &mut Vec<Error>) -> TokenStream {
    let Input {
        library,
        declarations,
    } = match parse_any_edition(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut types = HashSet::new();
    let mut output = TokenStream::new();
    for declaration in &declarations {
        // Under a `cfg`, two declarations may well have one name.
        let is_certain = with_path(&declaration.attributes, "cfg").next().is_none();
        let mut names = [&declaration.name].into_iter().chain(&declaration.pool);
        match names.find(|name| is_certain && !types.insert(name.unraw())) {
            Some(name) => errors.push(Error::new(name.span(), repeated(name))),
            None => output.extend(declare(&library, called, declaration, errors)),
        }
    }
    output
}

fn repeated(name: &syn::Ident) -> String {
    format!("the name `{name}` is already taken here; rename or remove one of the two")
}

fn with_path<'a>(all: &'a [Attribute], path: &'a str) -> impl Iterator<Item = &'a Attribute> {
    all.iter().filter(move |it| it.path().is_ident(path))
}

fn declare(
    library: &TokenStream,
    called: Macro,
    declaration: &Declaration,
    errors: &mut Vec<Error>,
) -> TokenStream {
    let Declaration {
        attributes,
        vis,
        name,
        pool,
        presets,
    } = declaration;
    let presets = number(presets, errors);
    let conditions = with_path(attributes, "cfg");
    let allowed = with_path(attributes, "allow");
    // Only where it is needed, because it is an error under `forbid(deprecated)`.
    let deprecated = with_path(attributes, "deprecated").map(|_| quote!(#[allow(deprecated)]));
    let parts =
        quote!([#(#attributes)*] [#(#allowed)* #(#deprecated)*] #vis struct #name [#presets]);
    let with_std = |template: TokenStream, otherwise: &str| {
        let error = quote_spanned!(name.span()=> ::core::compile_error!(#otherwise););
        quote! {
            #library::__private::needs_std! { { #library::#template! { #parts } } else { #error } }
        }
    };
    let call = match (called, pool) {
        (Macro::Symbols, Some(pool)) => quote!(#library::__scoped_symbol! { #pool #parts }),
        (Macro::Symbols, None) => {
            let message = format!(
                "a process-wide symbol needs flyweight's `std` feature; turn it on, or write `{name} in {}Pool`",
                name.unraw()
            );
            with_std(quote!(__process_wide_symbol), &message)
        }
        (Macro::Atoms, pool) => {
            errors.extend(pool.as_ref().map(atoms_with_a_pool));
            let message = "atoms need flyweight's `std` feature; turn it on";
            with_std(quote!(__atom), message)
        }
    };
    quote!(#(#conditions)* #call)
}

fn atoms_with_a_pool(pool: &syn::Ident) -> Error {
    let message = format!(
        "atoms are process-wide, so remove `in {pool}`; for counted text in a pool that you own, use a `CountedPool<str>`"
    );
    Error::new(pool.span(), message)
}

/// A faulty preset is still declared where it can be, so that its uses add no errors of their own.
fn number(presets: &[Preset], errors: &mut Vec<Error>) -> TokenStream {
    let mut names = HashSet::new();
    let mut texts = HashMap::new();
    let mut output = TokenStream::new();
    // A list of bare texts is one mistake, however long it is.
    errors.extend(presets.iter().find_map(|it| it.name.clone().err()));
    for (preset, number) in presets.iter().zip(1..) {
        let Preset {
            attributes,
            name: Ok(name),
            text,
        } = preset
        else {
            continue;
        };
        if !names.insert(name.unraw()) {
            errors.push(Error::new(name.span(), repeated(name)));
            continue;
        }
        let text = match text {
            Ok(literal) => {
                let first = *texts.entry(literal.value()).or_insert(name);
                if first != name {
                    let message = format!(
                        "`{first}` has this text already; for a second name, write `const {name}` outside the macro"
                    );
                    errors.push(Error::new(literal.span(), message));
                }
                literal.value()
            }
            Err(error) => {
                errors.push(error.clone());
                String::new()
            }
        };
        let is_documented = with_path(attributes, "doc").next().is_some();
        let doc = (!is_documented).then(|| describe(&text)).into_iter();
        let number = Literal::u32_unsuffixed(number);
        quote!([#(#[doc = #doc])* #(#attributes)*] #name #number #text).to_tokens(&mut output);
    }
    output
}

/// Quotes the text as code, between more backticks than it has, so that none of it is Markdown.
fn describe(text: &str) -> String {
    let fence = "`".repeat(text.matches('`').count() + 1);
    format!("The preset {fence}{text:?}{fence}.")
}
