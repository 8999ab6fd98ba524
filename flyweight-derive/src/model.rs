//! A type that derives `Flyweight`, in the terms that expansion needs.

use std::ops::Deref;

use proc_macro2::{Span, TokenStream};
use quote::format_ident;
use syn::{Attribute, DeriveInput, Error, Ident, Path, Type, Visibility};

use crate::attributes::{FLYWEIGHT, FieldAttribute, Given, TypeAttributes};
use crate::definition::{self, Definition, markers};
use crate::editions::generated;
use crate::generics::without_self;
use crate::projection::Projection;

pub struct Model {
    definition: Definition<Role>,
    pub vis: Visibility,
    pub markers: TokenStream,
    pub factory: Ident,
    pub key: Ident,
    /// `None` if it was given wrongly.
    pub library: Option<Path>,
    pub global: Option<Span>,
    pub counted: Option<Span>,
    /// Then the definition has no variants, and no type is named `key`.
    pub is_whole: bool,
    pub get_vis: Option<Given<Visibility>>,
}

pub type Variant = definition::Variant<Role>;
pub type Field = definition::Field<Role>;

pub enum Role {
    Key(Box<Projection>),
    Skip,
    Supplied(Span),
}

impl Model {
    pub fn parse(input: &DeriveInput, errors: &mut Vec<Error>) -> Self {
        let attributes = TypeAttributes::parse(&input.attrs, errors);
        let named = |suffix| generated(&format_ident!("{}{}", input.ident, suffix));
        Self {
            definition: match attributes.is_whole {
                true => without_fields(input, errors),
                false => Definition::parse(input, &FLYWEIGHT, errors, Role::parse),
            },
            vis: input.vis.clone(),
            markers: markers(&input.attrs),
            factory: attributes.factory.unwrap_or_else(|| named("Factory")),
            key: attributes.key.unwrap_or_else(|| named("Key")),
            library: attributes.library.path(),
            global: attributes.global,
            counted: attributes.counted,
            is_whole: attributes.is_whole,
            get_vis: attributes.get_vis,
        }
    }

    pub fn key_fields(&self) -> impl Iterator<Item = (&Field, &Projection)> {
        self.variants.iter().flat_map(Variant::key_fields)
    }

    pub fn key_borrows(&self) -> bool {
        self.key_fields()
            .any(|(_, projection)| projection.borrows())
    }

    pub fn supplied_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields()
            .filter(|field| matches!(field.role, Role::Supplied(_)))
    }

    pub fn has_supplied_field(&self) -> bool {
        self.supplied_fields().next().is_some()
    }
}

/// A `whole` type's own traits say what its fields mean, so they are read only for mistakes.
fn without_fields(input: &DeriveInput, errors: &mut Vec<Error>) -> Definition<Role> {
    let mut definition = Definition::parse(
        input,
        &FLYWEIGHT,
        errors,
        |attributes, _, _, errors| {
            if let Some(given) = FieldAttribute::parse(attributes, errors) {
                let message = "a `whole` type goes by its own `Hash`, `Eq` and `Clone`, so its fields \
                           take no options; remove this one, or remove `whole`";
                errors.push(Error::new(given.span, message));
            }
            Role::Skip
        },
    );
    definition.variants.clear();
    definition
}

impl Deref for Model {
    type Target = Definition<Role>;

    fn deref(&self) -> &Self::Target {
        &self.definition
    }
}

impl Role {
    fn parse(
        attributes: &[Attribute],
        ty: &Type,
        owner: &Definition<Self>,
        errors: &mut Vec<Error>,
    ) -> Self {
        let Some(Given { value, span }) = FieldAttribute::parse(attributes, errors) else {
            return Self::Key(Box::new(Projection::of(ty, &owner.generics)));
        };
        match value {
            FieldAttribute::Nested => Self::Key(Box::new(Projection::nested(ty, &owner.generics))),
            FieldAttribute::Skip => Self::Skip,
            FieldAttribute::Supplied => Self::Supplied(span),
            FieldAttribute::Borrow(borrowed) => {
                let borrowed = without_self(&*borrowed, &owner.own_type);
                Self::Key(Box::new(Projection::borrowing(
                    ty,
                    &borrowed,
                    &owner.generics,
                )))
            }
        }
    }
}

impl Variant {
    pub fn key_fields(&self) -> impl Iterator<Item = (&Field, &Projection)> {
        self.fields.iter().filter_map(|field| match &field.role {
            Role::Key(projection) => Some((field, &**projection)),
            _ => None,
        })
    }
}
