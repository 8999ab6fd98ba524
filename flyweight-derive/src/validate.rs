//! Refuses what cannot work, and takes it out of the model so that the rest still expands.

use syn::{DeriveInput, Error};

use crate::definition::Unborrowable;
use crate::model::{Model, Role};

/// Returns whether anything is left to expand.
pub fn validate(model: &mut Model, input: &DeriveInput, errors: &mut Vec<Error>) -> bool {
    if let Err(error) = check_layout(input).and_then(|()| check_names(model)) {
        errors.push(error);
        return false;
    }
    let mut refuse = |span, message: &str| errors.push(Error::new(span, message));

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

fn check_layout(input: &DeriveInput) -> syn::Result<()> {
    match Unborrowable::of(input) {
        None => Ok(()),
        Some(Unborrowable::Union(token)) => Err(Error::new(
            token.span,
            "a union cannot be a flyweight, because nothing says which field to compare; \
             write an enum instead",
        )),
        Some(Unborrowable::Packed(token)) => Err(Error::new(
            token.span(),
            "a packed struct cannot be a flyweight, because its key borrows its fields; \
             remove `packed`",
        )),
    }
}

fn check_names(model: &Model) -> syn::Result<()> {
    let clash = |name: &syn::Ident, owner, option, suffix| {
        let message = format!(
            "`{name}` is already the name of {owner}; choose another, as in `{option} = My{suffix}`"
        );
        Err(Error::new(name.span(), message))
    };
    if model.factory == model.name {
        clash(&model.factory, "the type", "factory", "Factory")
    } else if model.key == model.name {
        clash(&model.key, "the type", "key", "Key")
    } else if model.key == model.factory {
        clash(&model.key, "the factory", "key", "Key")
    } else {
        Ok(())
    }
}
