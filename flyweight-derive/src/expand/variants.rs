//! Taking values and keys apart, and putting keys together.
//!
//! An enum is matched. A struct's fields are simply named, which compiles faster.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Ident, Member};

use super::Context;
use crate::editions::generated;
use crate::fragment::Fragment;
use crate::model::Variant;

/// One variant of a value or of a key.
pub(super) struct Opened {
    pub pattern: TokenStream,
    /// Where each key field then lies, in two tokens or more.
    pub fields: Vec<Fragment>,
}

impl Context<'_> {
    /// An expression that gives `body` of whichever variant `key` is, and of its parts.
    pub(super) fn match_key(
        &self,
        key: &impl ToTokens,
        mut body: impl FnMut(&Variant, &[Fragment]) -> TokenStream,
    ) -> TokenStream {
        let arms = self.model.variants.iter().map(|variant| {
            let Opened { pattern, fields } = self.open_key(variant, key);
            (pattern, body(variant, &fields))
        });
        self.choose(key, arms)
    }

    /// `match subject { pattern => body, .. }`, or the only body of a struct.
    pub(super) fn choose(
        &self,
        subject: &impl ToTokens,
        arms: impl Iterator<Item = (TokenStream, TokenStream)>,
    ) -> TokenStream {
        if !self.model.is_enum {
            return arms.map(|(_, body)| body).collect();
        }
        let arms = arms.map(|(pattern, body)| quote!(#pattern => { #body }));
        quote!(match #subject { #(#arms)* })
    }

    /// `value` is a reference, in an impl for the user's type.
    pub(super) fn open_value(&self, variant: &Variant, value: &impl ToTokens) -> Opened {
        let members = variant.key_fields().map(|(field, _)| &field.member);
        let Some(name) = &variant.name else {
            return Opened::new(quote!(), members.map(|member| quote!(#value.#member)));
        };
        let locals = self.locals(variant, "field");
        let pattern = quote!(Self::#name { #(#members: #locals,)* .. });
        Opened::new(pattern, locals.iter().map(|local| quote!(*#local)))
    }

    pub(super) fn open_key(&self, variant: &Variant, key: &impl ToTokens) -> Opened {
        if variant.name.is_none() {
            return Opened::new(
                quote!(),
                key_members(variant).map(|member| quote!(#key.#member)),
            );
        }
        let locals = self.locals(variant, "part");
        let pattern = self.key_of_parts(variant, locals.iter().map(|local| quote!(ref #local)));
        Opened::new(pattern, locals.iter().map(|local| quote!(*#local)))
    }

    /// A key as a pattern or an expression, with `parts` for its fields.
    pub(super) fn key_of_parts(
        &self,
        variant: &Variant,
        parts: impl IntoIterator<Item: ToTokens>,
    ) -> TokenStream {
        let key = &self.model.key;
        let name = variant.name.iter();
        let members = key_members(variant);
        let parts = parts.into_iter();
        quote!(#key #(::#name)* { #(#members: #parts,)* })
    }

    fn locals(&self, variant: &Variant, prefix: &str) -> Vec<Ident> {
        let local = |index| self.name(&format!("__{prefix}{index}_"));
        (0..variant.key_fields().count()).map(local).collect()
    }
}

impl Opened {
    fn new(pattern: TokenStream, fields: impl Iterator<Item = TokenStream>) -> Self {
        let fields = fields.map(Fragment::from).collect();
        Self { pattern, fields }
    }
}

/// Unnamed fields are numbered anew, since the key leaves some out.
fn key_members(variant: &Variant) -> impl Iterator<Item = Member> {
    let fields = variant.key_fields().enumerate();
    fields.map(|(index, (field, _))| match &field.member {
        Member::Named(name) => Member::Named(generated(name)),
        Member::Unnamed(_) => Member::from(index),
    })
}
