//! Views that let a list of `String`s be asked for by a list of `&str`s.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hasher;
use core::iter::zip;

use super::project::{Project, Standard};
use super::rule::{KeyField, Text};
use crate::text::{hash_text, same_text};

#[derive(Clone, Copy)]
enum Items<Borrowed, Owned> {
    Borrowed(Borrowed),
    Owned(Owned),
}

macro_rules! list_view {
    (
        $(#[$doc:meta])*
        $view:ident<$k:lifetime>: [$borrowed:ty] or [$owned:ty], each $item:pat => $($text:ident),+
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<$k>(Items<&$k [$borrowed], &$k [$owned]>);

        // The parentheses make a tuple of two strings, and leave one string as it is.
        #[allow(unused_parens)]
        impl<$k> $view<$k> {
            /// The items in order.
            #[inline]
            pub fn iter(self) -> impl ExactSizeIterator<Item = $borrowed> {
                let len = match self.0 {
                    Items::Borrowed(items) => items.len(),
                    Items::Owned(items) => items.len(),
                };
                (0..len).map(move |index| match self.0 {
                    Items::Borrowed(items) => items[index],
                    Items::Owned(items) => {
                        let $item = &items[index];
                        ($($text.as_str()),+)
                    }
                })
            }
        }

        #[diagnostic::do_not_recommend]
        #[allow(unused_parens)]
        impl KeyField<Text> for $view<'_> {
            #[inline]
            fn feed<H: Hasher>(list: &Self, state: &mut H) {
                state.write_usize(list.iter().len());
                for $item in list.iter() {
                    $(hash_text($text, state);)+
                }
            }

            #[inline]
            fn same(stored: &Self, asked: &Self) -> bool {
                let texts = |$item| [$($text),+];
                stored.iter().len() == asked.iter().len()
                    && zip(stored.iter(), asked.iter())
                        .all(|(a, b)| zip(texts(a), texts(b)).all(|(a, b)| same_text(a, b)))
            }
        }

        list_view!(@project $view<$k>: Vec<$owned>, |$item| ($(String::from($text)),+));
        list_view!(@project $view<$k>: Box<[$owned]>, |$item| ($(String::from($text)),+));

        // There is no impl for an array of the owned kind: with two, `&[]` would not infer.
        impl<$k, const N: usize> From<&$k [$borrowed; N]> for $view<$k> {
            fn from(items: &$k [$borrowed; N]) -> Self {
                Self(Items::Borrowed(items))
            }
        }

        list_view!(@from $view<$k>: Borrowed [$borrowed], Borrowed Vec<$borrowed>,
            Owned [$owned], Owned Vec<$owned>);

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }
    };
    (@project $view:ident<$k:lifetime>: $field:ty, $own_item:expr) => {
        #[diagnostic::do_not_recommend]
        #[allow(unused_parens)]
        impl<$k> Project<$k, $field> for Standard<Text> {
            type Key = $view<$k>;
            type Rule = Text;

            #[inline(always)]
            fn key(field: &$k $field) -> Self::Key {
                $view(Items::Owned(field))
            }

            fn own(key: Self::Key) -> $field {
                key.iter().map($own_item).collect()
            }
        }
    };
    (@from $view:ident<$k:lifetime>: $($kind:ident $source:ty),*) => {$(
        impl<$k> From<&$k $source> for $view<$k> {
            fn from(items: &$k $source) -> Self {
                Self(Items::$kind(items))
            }
        }
    )*};
}

list_view! {
    /// What a `Vec<String>` field is looked up by: a borrowed list of `&str` or of `String`.
    ///
    /// A factory's parameter converts by itself. In a key or an `Option`, write `.into()`.
    ///
    /// ```
    /// #[derive(flyweight::Flyweight)]
    /// struct Tags(Vec<String>);
    ///
    /// let tags = TagsFactory::new();
    /// let owned = vec![String::from("a"), String::from("b")];
    /// assert_eq!(tags.get(&["a", "b"]).to_id(), tags.get(&owned).to_id());
    ///
    /// let key = TagsKey((&owned).into());
    /// assert!(key.0.iter().eq(["a", "b"]));
    /// ```
    StrList<'k>: [&'k str] or [String], each text => text
}

list_view! {
    /// What a `Vec<(String, String)>` field is looked up by: a borrowed list of pairs of `&str` or of
    /// `String`. Their order is part of the key.
    ///
    /// A factory's parameter converts by itself. In a key or an `Option`, write `.into()`.
    ///
    /// ```
    /// #[derive(flyweight::Flyweight)]
    /// struct Labels(Vec<(String, String)>);
    ///
    /// let labels = LabelsFactory::new();
    /// let get = labels.get(&[("method", "GET")]);
    /// assert_eq!(labels.get(&get.0).to_id(), get.to_id());
    /// ```
    PairList<'k>: [(&'k str, &'k str)] or [(String, String)], each (name, value) => name, value
}
