//! Refuses what cannot work, and takes it out of the model so that the rest still expands.

use proc_macro2::Span;
use quote::format_ident;
use syn::{DeriveInput, Error, GenericArgument, Ident, PathArguments, Type};

use crate::definition::Unborrowable;
use crate::editions::generated;
use crate::model::{Model, Role};
use crate::spelling::inner_types;

/// Returns whether anything is left to expand.
pub fn validate(model: &mut Model, input: &DeriveInput, errors: &mut Vec<Error>) -> bool {
    if let Err(error) = check_layout(model, input).and_then(|()| check_names(model)) {
        errors.push(error);
        return false;
    }
    let mut refuse = |span, message: &str| errors.push(Error::new(span, message));

    if let Some(span) = namesake_of_key(model) {
        let key = &model.key;
        let message = format!(
            "`{key}` is also the name of the generated key; \
             rename that, as in `#[flyweight(key = MyKey)]`"
        );
        refuse(span, &message);
        model.key = generated(&format_ident!("__{}", key));
    }
    if let Some(span) = model.global.take_if(|_| !input.generics.params.is_empty()) {
        refuse(
            span,
            "a generic type cannot be `global`, because a static cannot be generic; \
             remove `global`, or derive on a type without parameters",
        );
    }
    if model.is_enum {
        if let Some(given) = model.get_vis.take() {
            refuse(
                given.span,
                "`get_vis` is for structs: anyone who sees an enum can build its variants; \
                 remove it, or wrap the enum in a struct",
            );
        }
        for field in model.fields() {
            if let Role::Supplied(span) = field.role {
                refuse(
                    span,
                    "`supplied` is for the fields of structs; write `skip`, \
                     or derive on a struct that holds this enum and the supplied field",
                );
            }
        }
        return !model.has_supplied_field();
    }
    true
}

fn check_layout(model: &Model, input: &DeriveInput) -> syn::Result<()> {
    match Unborrowable::of(input) {
        None => Ok(()),
        Some(Unborrowable::Union(token)) => Err(Error::new(
            token.span,
            "a union cannot be a flyweight, because nothing says which field to compare; \
             write an enum instead",
        )),
        Some(Unborrowable::Packed(_)) if model.is_whole => Ok(()),
        Some(Unborrowable::Packed(token)) => Err(Error::new(
            token.span(),
            "a packed struct cannot be a flyweight, because its key borrows its fields; \
             remove `packed`",
        )),
    }
}

fn check_names(model: &Model) -> syn::Result<()> {
    let clash = |name: &Ident, owner, option, suffix| {
        let message = format!(
            "`{name}` is already the name of {owner}; choose another, as in `{option} = My{suffix}`"
        );
        Err(Error::new(name.span(), message))
    };
    if model.factory == model.name {
        clash(&model.factory, "the type", "factory", "Factory")
    } else if model.key == model.name {
        clash(&model.key, "the type", "key", "Key")
    } else if model.key == model.factory && !model.is_whole {
        clash(&model.key, "the factory", "key", "Key")
    } else {
        Ok(())
    }
}

/// Where a field names a type of the user's that is called like the key. A macro sees no other
/// item, so it can tell the two apart only by the key's lifetime, which a field could not omit.
fn namesake_of_key(model: &Model) -> Option<Span> {
    fn find(ty: &Type, key: &Ident) -> Option<Span> {
        let named = match ty {
            Type::Path(it) if it.qself.is_none() && it.path.leading_colon.is_none() => {
                it.path.segments.first().filter(|first| first.ident == *key)
            }
            _ => None,
        };
        let has_lifetime = |arguments: &PathArguments| {
            matches!(arguments, PathArguments::AngleBracketed(list)
                if matches!(list.args.first(), Some(GenericArgument::Lifetime(_))))
        };
        match named {
            Some(segment) if !has_lifetime(&segment.arguments) => Some(segment.ident.span()),
            _ => inner_types(ty).into_iter().find_map(|ty| find(ty, key)),
        }
    }
    let mut fields = model.fields().filter(|_| model.key_borrows());
    fields.find_map(|field| find(&field.ty, &model.key))
}
