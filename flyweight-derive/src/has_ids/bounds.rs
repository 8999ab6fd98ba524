//! What the impl asks of the type's parameters, unless `bound` says it.
//!
//! It bounds parameters and not whole fields, because the bound on a field that leads back to the
//! type could be proved only by itself.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Path, Type, TypePath};

use super::Role;
use crate::definition::Definition;
use crate::generics::{depends_on, mentions_any, subject};
use crate::spelling::{inner_types, starts_with_parameter, type_arguments};

pub(super) fn inferred(definition: &Definition<Role>, library: &Path) -> Vec<TokenStream> {
    let mut search = Search {
        definition,
        library,
        bounds: Vec::new(),
    };
    for field in definition.fields() {
        if matches!(field.role, Role::Visited) {
            search.look_into(&field.ty);
        }
    }
    search.bounds
}

struct Search<'a> {
    definition: &'a Definition<Role>,
    library: &'a Path,
    bounds: Vec<TokenStream>,
}

impl Search<'_> {
    fn look_into(&mut self, ty: &Type) {
        let generics = &self.definition.generics;
        match ty {
            Type::Path(TypePath {
                qself: None, path, ..
            }) if !starts_with_parameter(path, generics) => self.look_into_arguments(path),
            // A parameter, one of its associated types, or a macro that may stand for either.
            Type::Path(_) | Type::Macro(_) if mentions_any(ty, generics) => {
                let library = self.library;
                self.ask(quote!(#ty: #library::HasIds));
            }
            _ => inner_types(ty)
                .into_iter()
                .for_each(|ty| self.look_into(ty)),
        }
    }

    fn look_into_arguments(&mut self, path: &Path) {
        let Some(last) = path.segments.last() else {
            return;
        };
        // The type itself needs what its other fields need, and no more.
        if is_same(path, &self.definition.own_type) {
            return;
        }
        let arguments = type_arguments(last);
        let held = match (last.ident.to_string().as_str(), &arguments[..]) {
            ("PhantomData", _) => return,
            ("Id" | "IdMap", [named, held @ ..]) => {
                if depends_on(named, &self.definition.generics) {
                    let named = subject(named);
                    self.ask(quote!(#named: 'static));
                }
                held
            }
            // What a handle asks of its value is no public trait, so the handle itself is bounded.
            ("Interned" | "Shared" | "WeakShared", [value]) if self.is_parameter(value) => {
                let library = self.library;
                return self.ask(quote!(#path: #library::HasIds));
            }
            ("Rc" | "Arc" | "Weak" | "Shared" | "WeakShared", held @ [value]) => {
                if depends_on(value, &self.definition.generics) {
                    let value = subject(value);
                    self.ask(quote!(#value: 'static));
                }
                held
            }
            (_, held) => held,
        };
        held.iter().for_each(|ty| self.look_into(ty));
    }

    fn is_parameter(&self, ty: &Type) -> bool {
        matches!(ty, Type::Path(it) if starts_with_parameter(&it.path, &self.definition.generics))
    }

    fn ask(&mut self, bound: TokenStream) {
        if !self.bounds.iter().any(|asked| is_same(asked, &bound)) {
            self.bounds.push(bound);
        }
    }
}

/// Spaces are left out, because they depend on where the tokens came from.
fn is_same(a: &impl ToTokens, b: &impl ToTokens) -> bool {
    let text = |tokens: TokenStream| tokens.to_string().replace(char::is_whitespace, "");
    text(a.to_token_stream()) == text(b.to_token_stream())
}
