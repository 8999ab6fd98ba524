//! The struct or enum under a derive, in the terms that every derive here needs.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Generics, Ident, Member, Meta, Type};
use syn::{Token, Visibility};

use crate::generics::{Names, without_self};
use crate::options::{Target, Vocabulary};

/// `Self` is spelled out everywhere in it. `R` is the role that a derive gives each field.
pub struct Definition<R> {
    pub name: Ident,
    /// The name with its parameters.
    pub own_type: TokenStream,
    pub generics: Generics,
    pub is_enum: bool,
    /// A struct is one variant without a name.
    pub variants: Vec<Variant<R>>,
    pub written_names: Names,
}

pub struct Variant<R> {
    pub name: Option<Ident>,
    pub style: Style,
    pub markers: TokenStream,
    pub fields: Vec<Field<R>>,
}

#[derive(Clone, Copy)]
pub enum Style {
    Named,
    Tuple,
    Unit,
}

pub struct Field<R> {
    pub member: Member,
    pub markers: TokenStream,
    pub vis: Visibility,
    pub ty: Type,
    pub role: R,
}

impl<R> Definition<R> {
    /// `role_of` is given a field's attributes and type, and the definition so far.
    pub fn parse(
        input: &DeriveInput,
        vocabulary: &Vocabulary,
        errors: &mut Vec<Error>,
        role_of: impl Fn(&[Attribute], &Type, &Self, &mut Vec<Error>) -> R,
    ) -> Self {
        let name = &input.ident;
        let (_, arguments, where_clause) = input.generics.split_for_impl();
        let own_type = quote!(#name #arguments);
        let mut generics = without_self(&input.generics, &own_type);
        generics.where_clause = where_clause.map(|clause| without_self(clause, &own_type));
        let mut definition = Self {
            name: name.clone(),
            own_type,
            generics,
            is_enum: !matches!(input.data, Data::Struct(_)),
            variants: Vec::new(),
            written_names: Names::of(input),
        };

        let variants: Vec<(_, &[Attribute], _)> = match &input.data {
            Data::Struct(data) => vec![(None, &[], &data.fields)],
            Data::Enum(data) => (data.variants.iter())
                .map(|it| (Some(it.ident.clone()), &it.attrs[..], &it.fields))
                .collect(),
            Data::Union(_) => Vec::new(),
        };
        for (name, attributes, fields) in variants {
            vocabulary.read(Target::Variant, attributes, errors, |_| Ok(()));
            let parse_field = |(field, member): (&syn::Field, _)| {
                let ty = without_self(&field.ty, &definition.own_type);
                Field {
                    member,
                    markers: markers(&field.attrs),
                    vis: field.vis.clone(),
                    role: role_of(&field.attrs, &ty, &definition, errors),
                    ty,
                }
            };
            let variant = Variant {
                name,
                style: match fields {
                    Fields::Named(_) => Style::Named,
                    Fields::Unnamed(_) => Style::Tuple,
                    Fields::Unit => Style::Unit,
                },
                markers: markers(attributes),
                fields: fields
                    .iter()
                    .zip(fields.members())
                    .map(parse_field)
                    .collect(),
            };
            definition.variants.push(variant);
        }
        definition
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<R>> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    /// Lets generated code name what is deprecated. It is there only where it may be needed,
    /// because it is an error under `forbid(deprecated)`.
    pub fn allow_deprecated(&self) -> Option<TokenStream> {
        (self.written_names.contains("deprecated")).then(|| quote!(#[allow(deprecated)]))
    }
}

/// A layout whose fields safe code cannot borrow.
pub enum Unborrowable {
    Union(Token![union]),
    Packed(TokenTree),
}

impl Unborrowable {
    pub fn of(input: &DeriveInput) -> Option<Self> {
        if let Data::Union(data) = &input.data {
            return Some(Self::Union(data.union_token));
        }
        let mut hints = (input.attrs.iter()).flat_map(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("repr") => list.tokens.clone(),
            _ => TokenStream::new(),
        });
        let packed = hints.find(|hint| matches!(hint, TokenTree::Ident(name) if name == "packed"));
        packed.map(Self::Packed)
    }
}

/// The attributes that limit what callers may rely on, which the key must carry too.
pub fn markers(attributes: &[Attribute]) -> TokenStream {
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
