//! The deriving type, in the terms that expansion needs.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, Generics, Ident, Member, Path, Type};
use syn::{Visibility, parse_quote};

use crate::attributes::{FieldAttribute, Given, TypeAttributes, refuse_on_variant};
use crate::form::Form;
use crate::generics::{Names, without_self};

pub struct Model {
    pub name: Ident,
    pub vis: Visibility,
    pub generics: Generics,
    pub factory: Ident,
    pub key: Ident,
    /// `None` if it was given wrongly.
    pub library: Option<Path>,
    pub global: Option<Span>,
    pub counted: Option<Span>,
    pub get_vis: Option<Given<Visibility>>,
    pub is_enum: bool,
    pub markers: TokenStream,
    /// A struct is one variant without a name.
    pub variants: Vec<Variant>,
    pub written_names: Names,
}

pub struct Variant {
    pub name: Option<Ident>,
    pub style: Style,
    pub markers: TokenStream,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy)]
pub enum Style {
    Named,
    Tuple,
    Unit,
}

pub struct Field {
    pub member: Member,
    pub markers: TokenStream,
    pub vis: Visibility,
    pub ty: Type,
    pub role: Role,
}

pub enum Role {
    Key(Box<Form>),
    Skip,
    Supplied(Span),
}

impl Model {
    pub fn parse(input: &DeriveInput) -> (Self, Vec<Error>) {
        let mut errors = Vec::new();
        let attributes = TypeAttributes::parse(&input.attrs, &mut errors);
        let name = &input.ident;
        let (_, arguments, _) = input.generics.split_for_impl();
        let own_type = quote!(#name #arguments);
        let mut generics = without_self(&input.generics, &own_type);
        let where_clause = input.generics.where_clause.as_ref();
        generics.where_clause = where_clause.map(|clause| without_self(clause, &own_type));

        let parse_field = |field: &syn::Field, member, errors: &mut _| {
            let ty = without_self(&field.ty, &own_type);
            let role = match FieldAttribute::parse(&field.attrs, errors) {
                None => Role::Key(Box::new(Form::of(&ty, &generics))),
                Some(Given { value, span }) => match value {
                    FieldAttribute::Skip => Role::Skip,
                    FieldAttribute::Supplied => Role::Supplied(span),
                    FieldAttribute::Borrow(borrowed) => {
                        let borrowed = without_self(&*borrowed, &own_type);
                        Role::Key(Box::new(Form::borrowing(&ty, &borrowed, &generics)))
                    }
                },
            };
            let vis = field.vis.clone();
            Field {
                member,
                markers: markers(&field.attrs),
                vis,
                ty,
                role,
            }
        };
        let parse_variant = |name, attrs: &[Attribute], fields: &Fields, errors: &mut _| Variant {
            name,
            style: match fields {
                Fields::Named(_) => Style::Named,
                Fields::Unnamed(_) => Style::Tuple,
                Fields::Unit => Style::Unit,
            },
            markers: markers(attrs),
            fields: (fields.iter().zip(fields.members()))
                .map(|(field, member)| parse_field(field, member, errors))
                .collect(),
        };
        let variants = match &input.data {
            Data::Struct(data) => vec![parse_variant(None, &[], &data.fields, &mut errors)],
            Data::Enum(data) => (data.variants.iter())
                .map(|it| {
                    refuse_on_variant(&it.attrs, &mut errors);
                    parse_variant(Some(it.ident.clone()), &it.attrs, &it.fields, &mut errors)
                })
                .collect(),
            Data::Union(_) => Vec::new(),
        };

        let model = Self {
            name: name.clone(),
            vis: input.vis.clone(),
            factory: (attributes.factory)
                .unwrap_or_else(|| generated(&format_ident!("{}Factory", name))),
            key: attributes
                .key
                .unwrap_or_else(|| generated(&format_ident!("{}Key", name))),
            library: (attributes.library).unwrap_or_else(|| Some(parse_quote!(::flyweight))),
            global: attributes.global,
            counted: attributes.counted,
            get_vis: attributes.get_vis,
            is_enum: !matches!(input.data, Data::Struct(_)),
            markers: markers(&input.attrs),
            variants,
            generics,
            written_names: Names::of(input),
        };
        (model, errors)
    }

    pub fn own_type(&self) -> TokenStream {
        let (name, (_, arguments, _)) = (&self.name, self.generics.split_for_impl());
        quote!(#name #arguments)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    pub fn key_fields(&self) -> impl Iterator<Item = (&Field, &Form)> {
        self.variants.iter().flat_map(Variant::key_fields)
    }

    pub fn supplied_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields()
            .filter(|field| matches!(field.role, Role::Supplied(_)))
    }

    pub fn has_supplied_field(&self) -> bool {
        self.supplied_fields().next().is_some()
    }
}

impl Variant {
    pub fn key_fields(&self) -> impl Iterator<Item = (&Field, &Form)> {
        self.fields.iter().filter_map(|field| match &field.role {
            Role::Key(form) => Some((field, &**form)),
            _ => None,
        })
    }
}

/// The attributes that limit what callers may rely on, which the key must carry too.
fn markers(attributes: &[Attribute]) -> TokenStream {
    let is_marker = |attribute: &&Attribute| {
        let is = |name| attribute.path().is_ident(name);
        let says_hidden = || {
            attribute
                .parse_args::<Ident>()
                .is_ok_and(|it| it == "hidden")
        };
        is("non_exhaustive") || is("deprecated") || is("doc") && says_hidden()
    };
    let markers = attributes.iter().filter(is_marker);
    quote!(#(#markers)*)
}

/// The user's name as a token of ours, so that lints about it fire on their type alone.
pub fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(Span::call_site().located_at(name.span()));
    name
}
