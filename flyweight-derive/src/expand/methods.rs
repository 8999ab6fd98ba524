//! The methods that take a key's fields as parameters: `get`, `find` and their kin.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Ident, Member};

use super::Context;
use crate::editions::generated;
use crate::fragment::Fragment;
use crate::model::Field;
use crate::projection::Projection;

// As comments, these would be an attribute for each line, in every expansion.
const GET: &str = "Returns the shared value with this key, and creates it on first request.\n\n\
    # Panics\n\nIf the key is new and the factory has reached its limit.";
const TRY_GET: &str = "Like `get`, without the panic.\n\n\
    # Errors\n\n`Error::Full` if the key is new and the factory has reached its limit.";

/// How a method receives a key.
struct Request {
    /// Declares a lifetime, with a comma, if a parameter needs one.
    lifetime: Option<TokenStream>,
    parameters: TokenStream,
    /// The parameters' names, for passing them on.
    arguments: TokenStream,
    /// Those of them that the key only borrows, and that may be owned values.
    lent: TokenStream,
    key: TokenStream,
}

impl Context<'_> {
    /// For a factory that gives `handle`s. `table` is the library's type that has the lookups, with no
    /// `Deref` left to follow, at which a trait of the user's could step in.
    pub(super) fn lookup_methods(&self, table: &TokenStream, handle: &Fragment) -> TokenStream {
        let private = &self.private;
        let request = self.request();
        let Request {
            lifetime,
            parameters,
            key,
            ..
        } = &request;
        let find = self.finish(&request, quote!((&#table).find(#key)));
        let mut creating = self.get_methods(table, &request, handle);
        if self.model.has_supplied_field() {
            creating.extend(self.get_with_methods(&request, handle));
        }
        quote! {
            #creating

            /// Returns the shared value with this key, if there is one. Never creates.
            #[inline(always)]
            pub fn find<#lifetime>(&self, #parameters) -> #private::Option<#handle> {
                #find
            }

            /// Returns how many distinct values the factory holds.
            #[inline]
            pub fn count(&self) -> #private::usize {
                #table.len()
            }
        }
    }

    fn get_methods(
        &self,
        table: &TokenStream,
        request: &Request,
        handle: &Fragment,
    ) -> TokenStream {
        let Self {
            library,
            private,
            own_type,
            ..
        } = self;
        let Request {
            lifetime,
            parameters,
            arguments,
            key,
            ..
        } = request;
        let vis = self.get_vis();
        let key_name = self.name("__key");

        let is_supplied = self.model.has_supplied_field();
        let [get, try_get] = if self.is_from_key() {
            // Borrowed first, or a trait of the user's with a `get(self)` would be chosen.
            [quote!(get), quote!(try_get)]
                .map(|method| self.finish(request, quote!((&#table).#method(#key))))
        } else {
            let try_get = if is_supplied {
                quote!(let _ = (#arguments); <#own_type as #private::NothingSupplied>::impossible())
            } else {
                let value = self.value_from_key(&key_name);
                let build = quote!(|#key_name| #private::Result::Ok(#value));
                self.finish(request, quote!(self.0.__get_or_build(#key, #build)))
            };
            let get = quote!(#private::expect_room(self.try_get(#arguments)));
            [get, try_get]
        };
        // With a supplied field these exist only to fail, with a message that names `get_with`.
        let hidden = is_supplied.then(|| quote!(#[doc(hidden)]));
        let unmet = is_supplied.then(|| self.if_own_type_is(quote!(#private::NothingSupplied)));
        let bounds = Fragment::list(self.skip_bounds().chain(unmet));
        quote! {
            #[doc = #GET]
            #[inline(always)] #[track_caller] #hidden
            #vis fn get<#lifetime>(&self, #parameters) -> #handle where #bounds {
                #get
            }

            #[doc = #TRY_GET]
            #[inline(always)] #hidden
            #vis fn try_get<#lifetime>(&self, #parameters)
                -> #private::Result<#handle, #library::Error> where #bounds
            {
                #try_get
            }
        }
    }

    fn get_with_methods(&self, request: &Request, handle: &Fragment) -> TokenStream {
        let Self {
            library, private, ..
        } = self;
        let Request {
            lifetime,
            parameters,
            arguments,
            key,
            ..
        } = request;
        let [key_name, supply, error] = ["__key", "supply", "E"].map(|name| self.name(name));
        let types = tuple_unless_one(self.model.supplied_fields().map(|field| &field.ty));
        let locals = tuple_unless_one(self.supplied_locals());
        let vis = self.get_vis();
        let value = self.value_from_key(&key_name);
        let bounds = Fragment::list(self.skip_bounds());
        let build = quote!(|#key_name| #private::Result::map(#supply(), |#locals| #value));
        let body = self.finish(request, quote!(self.0.__get_or_build(#key, #build)));

        let members = self
            .model
            .supplied_fields()
            .map(|field| field.member.to_token_stream());
        let names: Vec<_> = members.map(|member| format!("`{member}`")).collect();
        let doc = format!(
            "Only then is `{supply}` called, to give {}.",
            names.join(", ")
        );
        quote! {
            /// Returns the shared value with this key, and creates it on first request.
            #[doc = #doc]
            ///
            /// The closure may use this factory. Threads that race for a new key may each call
            /// theirs; one result is kept.
            ///
            /// # Panics
            ///
            /// If the key is new and the factory has reached its limit.
            #[inline] #[track_caller]
            #vis fn get_with<#lifetime>(&self, #parameters #supply: impl #private::FnOnce() -> #types)
                -> #handle where #bounds
            {
                #private::expect_room(self.try_get_with(#arguments || #private::Result::Ok(#supply())))
            }

            /// Like `get_with`, with a closure that may fail. A failure uses no id.
            ///
            /// # Errors
            ///
            /// `Error::Build` if the closure fails, and `Error::Full` if the key is new and the
            /// factory has reached its limit.
            #[inline(always)]
            #vis fn try_get_with<#lifetime #error>(
                &self,
                #parameters
                #supply: impl #private::FnOnce() -> #private::Result<#types, #error>,
            ) -> #private::Result<#handle, #library::Error<#error>> where #bounds {
                #body
            }
        }
    }

    /// A returned value leaks if a parameter's drop panics, so a counted handle waits for those.
    fn finish(&self, Request { lent, .. }: &Request, call: TokenStream) -> TokenStream {
        let found = self.name("__found");
        match self.model.counted {
            Some(_) => quote!(let #found = #call; let _ = (#lent); #found),
            None => call,
        }
    }

    fn get_vis(&self) -> TokenStream {
        let given = self.model.get_vis.as_ref();
        given.map_or_else(|| quote!(pub), |given| given.value.to_token_stream())
    }

    fn request(&self) -> Request {
        let Self { model, private, .. } = self;
        let k = &self.key.lifetime;
        if model.is_enum || model.is_whole {
            let name = self.name(if model.is_whole { "value" } else { "key" });
            let ty = &self.key.elided;
            return Request {
                lifetime: None,
                parameters: quote!(#name: #ty,),
                arguments: quote!(#name,),
                lent: quote!(),
                key: quote!(#name),
            };
        }

        let mut lifetime = None;
        let mut parameters = quote!();
        let mut arguments = quote!();
        let mut parts = Vec::new();
        let mut lent = quote!();
        for (index, (field, projection)) in model.key_fields().enumerate() {
            let name = self.parameter_name(field, index);
            let (ty, part) = match projection {
                Projection::ByRef(ty, _) => (
                    quote!(impl #private::Borrow<#ty>),
                    quote!(#private::Borrow::<#ty>::borrow(&#name)),
                ),
                Projection::StrList | Projection::PairList => {
                    lifetime = Some(quote!(#k,));
                    let view = self.part_type(projection, Some(k));
                    (
                        quote!(impl #private::Into<#view>),
                        quote!(#private::Into::into(#name)),
                    )
                }
                _ => (self.part_type(projection, None), quote!(#name)),
            };
            parameters.extend(quote!(#name: #ty,));
            arguments.extend(quote!(#name,));
            lent.extend(matches!(projection, Projection::ByRef(..)).then(|| quote!(#name,)));
            parts.push(part);
        }
        let key = self.key_of_parts(&model.variants[0], parts);
        Request {
            lifetime,
            parameters,
            arguments,
            lent,
            key,
        }
    }

    fn parameter_name(&self, field: &Field, index: usize) -> Ident {
        match &field.member {
            // As a parameter, a name like `None` would be a pattern.
            Member::Named(name) if !name.to_string().contains(char::is_uppercase) => {
                generated(name)
            }
            _ => self.name(&format!("field_{index}")),
        }
    }
}

fn tuple_unless_one(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [one] => quote!(#one),
        several => quote!((#(#several),*)),
    }
}
