//! The impl behind `Pools::snapshot`. Its bounds stand behind a binder, so that one that is false
//! is an error only where `snapshot` is called.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Ident, Lifetime};

use super::{Context, Role, local};
use crate::has_ids::import_fallbacks;

impl Context<'_> {
    pub(super) fn snapshot_impl(&self, given_bounds: Option<&[TokenStream]>) -> TokenStream {
        let library = &self.library;
        let p = quote!(#library::__private);
        let x = Lifetime::new(
            &self.definition.written_names.fresh("'x"),
            Span::call_site(),
        );
        let lens = local("__lens");

        let mut bounds = Vec::new();
        let mut cloned_roots = Vec::new();
        let mut fields = Vec::new();
        for (number, field) in self.definition.fields().enumerate() {
            let member = &field.member;
            let ty = &field.ty;
            let cloned = quote!(#p::ClonedField<#number>);
            let clone = quote!(<#ty as #cloned>::clone_field);
            let (bound, value) = match self.pools().position(|pool| pool.member == *member) {
                None => {
                    let root = local(&format!("__root{number}_"));
                    cloned_roots.push(quote!(let #root = #clone(&self.#member);));
                    (cloned, quote!(#root))
                }
                // Only of a type without parameters can the compiler tell here whether it is copied.
                Some(pool) if matches!(field.role, Role::Kept) && !self.is_generic(field) => {
                    let copy = quote!(#p::Probe::<#ty>::__copy);
                    (cloned, quote!(#copy(&self.#member, #lens[#pool], #clone)))
                }
                Some(pool) => {
                    let copy = quote!(#p::CopyPrefix::copy_prefix(&self.#member, #lens[#pool]));
                    (quote!(#p::CopiedPool), copy)
                }
            };
            bounds.push(quote!(for<#x> #ty: #bound));
            fields.push(quote!(#member: #value));
        }

        let fallbacks = import_fallbacks(library);
        // Where a derive spells the trait, the compiler advises the user to implement it by hand.
        let snapshot = Ident::new("__Snapshot", self.definition.name.span());
        let header = self.header(quote!(#snapshot), given_bounds);
        quote! {
            const _: () = {
                use #library::Snapshot as #snapshot;

                #header #(#bounds,)* {
                    fn __snapshot(&self) -> Self {
                        #fallbacks
                        #(#cloned_roots)*
                        let #lens = #p::lens_at_one_moment(self);
                        Self { #(#fields,)* }
                    }
                }
            };
        }
    }
}
