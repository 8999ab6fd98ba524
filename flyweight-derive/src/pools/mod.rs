//! `#[derive(Pools)]`, which tells the library which fields are pools and which are roots.

mod role;
mod snapshot;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, Error, Ident, Path};

use self::role::Role;
use crate::definition::{Definition, Field, Unborrowable};
use crate::generics::{Lists, mentions_any};
use crate::has_ids::{self, HAS_IDS, TypeOptions};
use crate::place::Place;

pub fn expand(input: &DeriveInput, errors: &mut Vec<Error>) -> Option<TokenStream> {
    let options = TypeOptions::parse(&input.attrs, errors);
    if let Some(error) = refuse_shape(input) {
        errors.push(error);
        return None;
    }
    errors.extend(role::refuse_on_type(&input.attrs));
    let definition = Definition::parse(input, &HAS_IDS, errors, |attributes, _, _, errors| {
        Role::parse(attributes, errors)
    });
    let context = Context {
        definition: &definition,
        library: options.library.path()?,
    };
    let mut output = context.pools_impl(options.bounds.as_deref());
    output.extend(context.snapshot_impl(options.bounds.as_deref()));
    Some(output)
}

fn refuse_shape(input: &DeriveInput) -> Option<Error> {
    let only_structs = "only a struct can derive `Pools`; put the pools in one, \
                        with this type as a field that derives `HasIds`";
    match (&input.data, Unborrowable::of(input)) {
        (Data::Enum(data), _) => Some(Error::new(data.enum_token.span, only_structs)),
        (_, Some(Unborrowable::Union(token))) => Some(Error::new(token.span, only_structs)),
        (_, Some(Unborrowable::Packed(token))) => Some(Error::new(
            token.span(),
            "a packed struct cannot derive `Pools`, because its fields cannot be borrowed; \
             remove `packed`",
        )),
        _ => None,
    }
}

fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

struct Context<'a> {
    definition: &'a Definition<Role>,
    library: Path,
}

impl Context<'_> {
    /// In the order of the library's list: those that move, and then the kept ones.
    fn pools(&self) -> impl Iterator<Item = &Field<Role>> {
        let fields = || self.definition.fields();
        let moving = fields().filter(|field| matches!(field.role, Role::Moving));
        moving.chain(fields().filter(|field| matches!(field.role, Role::Kept)))
    }

    /// The library's trait for this kind of field.
    fn trait_of(&self, field: &Field<Role>) -> Option<TokenStream> {
        let library = &self.library;
        match field.role {
            Role::Moving => Some(quote!(#library::__private::MovingField)),
            Role::Kept => Some(quote!(#library::__private::KeptField)),
            Role::Root(has_ids::Role::Visited) => Some(quote!(#library::HasIds)),
            Role::Root(_) => None,
        }
    }

    /// Calls a method of that trait. A field without the trait fails in the
    /// same words and at the same place in each call, which the compiler reports once.
    fn call(&self, field: &Field<Role>, method: &str, arguments: TokenStream) -> TokenStream {
        let place = Place::of(&field.ty);
        let path = place.path(&field.ty, self.trait_of(field).unwrap_or_default());
        place.call(&path, method, arguments)
    }

    fn is_generic(&self, field: &Field<Role>) -> bool {
        mentions_any(&field.ty, &self.definition.generics)
    }

    /// `impl .. for .. where ..`. Bounds that are given replace those of the roots.
    fn header(&self, implemented: TokenStream, given: Option<&[TokenStream]>) -> TokenStream {
        let needed = self.definition.fields().filter_map(|field| {
            let is_given = given.is_some() && matches!(field.role, Role::Root(_));
            let bound = self.trait_of(field)?;
            let ty = &field.ty;
            (self.is_generic(field) && !is_given).then(|| quote!(#ty: #bound))
        });
        let given = given.unwrap_or_default();
        let Lists { params, bounds, .. } = Lists::of(&self.definition.generics);
        let own_type = &self.definition.own_type;
        let allow_deprecated = self.definition.allow_deprecated();
        quote! {
            #[automatically_derived] #allow_deprecated
            impl<#params> #implemented for #own_type where #bounds #(#needed,)* #(#given,)*
        }
    }

    fn pools_impl(&self, given_bounds: Option<&[TokenStream]>) -> TokenStream {
        let library = &self.library;
        let p = quote!(#library::__private);
        let [ids, theirs, pool, index] = ["__ids", "__theirs", "__pool", "__index"].map(local);

        let mut moving = Vec::new();
        let mut kept = Vec::new();
        let mut agrees_at = Vec::new();
        let mut first_without_room = Vec::new();
        let mut take_values = Vec::new();
        let mut rebuild = Vec::new();
        for (position, field) in self.pools().enumerate() {
            let member = &field.member;
            let call = |method, arguments| self.call(field, method, arguments);
            let view = call("view", quote!(&self.#member));
            let both = quote!(&self.#member, &#theirs.#member);
            if matches!(field.role, Role::Kept) {
                kept.push(view);
                let answer = call("agrees_at", quote!(#both, #index));
                agrees_at.push(quote!(#position => #answer,));
                continue;
            }
            moving.push(view);
            let answer = call("first_without_room", quote!(#both, #ids));
            first_without_room.push(quote!(#position => #answer,));
            take_values.push(call(
                "take_values",
                quote!(&self.#member, &mut #theirs.#member),
            ));
            rebuild.push(call("rebuild", quote!(&mut self.#member, #ids)));
        }

        let skips = self.definition.fields().map(|field| match &field.role {
            Role::Root(role) => role.refuse_skipped_pool(&field.ty, library),
            _ => None,
        });
        let visit = self.forward_to_roots("visit_ids", quote!(&self), &ids);
        let rewrite = self.forward_to_roots("rewrite_ids", quote!(&mut self), &ids);
        let header = self.header(quote!(#library::Pools), given_bounds);
        quote! {
            #header {
                fn __pools(&self) -> #p::PoolList<'_> {
                    #p::PoolList::new(&[#(#moving),*], &[#(#kept),*])
                }

                fn __visit_roots(&self, #ids: &mut #library::IdVisitor) { #(#skips)* #visit }

                fn __rewrite_roots(&mut self, #ids: &#library::Remap) { #rewrite }

                fn __agrees_at(&self, #theirs: &Self, #pool: #p::usize, #index: #p::usize) -> #p::bool {
                    match #pool { #(#agrees_at)* _ => false }
                }

                fn __first_without_room(&self, #theirs: &Self, #pool: #p::usize, #ids: &mut #library::IdVisitor)
                    -> #p::Option<#p::usize>
                {
                    match #pool { #(#first_without_room)* _ => #p::Option::None }
                }

                fn __take_values(&self, #theirs: &mut Self) -> #p::Vec<#p::Mover<'_>> {
                    #p::From::from([#(#take_values),*])
                }

                fn __rebuild(&mut self, #ids: &#library::Remap) { #(#rebuild;)* }
            }
        }
    }

    /// Calls a `method` of `HasIds` on each root of `owner`.
    fn forward_to_roots(&self, method: &str, owner: TokenStream, ids: &Ident) -> TokenStream {
        let calls = self.definition.fields().filter_map(|field| {
            let Role::Root(role) = &field.role else {
                return None;
            };
            let member = &field.member;
            role.call(
                &field.ty,
                &self.library,
                method,
                quote!(#owner.#member, #ids),
            )
        });
        quote!(#(#calls;)*)
    }
}
