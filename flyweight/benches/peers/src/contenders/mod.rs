//! Every interner behind one interface.

mod atoms;
mod blazinterners;
mod formats;
mod internments;
mod locked;
mod maps;
mod slices;
mod strings;
mod symbols;

use std::hash::Hash;

pub(crate) use self::blazinterners::*;
pub(crate) use self::formats::*;
pub(crate) use self::internments::*;
pub use self::locked::*;
pub use self::maps::*;
pub(crate) use self::slices::*;
pub(crate) use self::strings::*;
pub(crate) use self::symbols::*;
use crate::values::Value;
use crate::workload::Fields;

pub type Key<C> = <<C as Contender>::Value as Value>::Key;

pub trait Contender: Default {
    const NAME: &str;
    /// Whether all instances share one table, which lasts as long as the process.
    const IS_GLOBAL: bool = false;

    type Value: Value;
    type Handle: Hash + Eq + Send;

    /// Appends each key's handle. The loop is the contender's own, so that its lookup has one call
    /// site, as in a small program, and can hoist what a careful user would.
    fn intern_all(&mut self, keys: &[Key<Self>], handles: &mut Vec<Self::Handle>);
}

/// A contender that threads can share.
pub trait Concurrent: Contender + Sync {
    fn intern_all_shared(&self, keys: &[Key<Self>], handles: &mut Vec<Self::Handle>);
}

/// A contender whose handles lead back to values.
pub trait Resolver: Contender {
    /// Reads a number from the handle's value.
    fn read(&self, handle: &Self::Handle) -> u32;

    /// The number that `read` must give for this key.
    fn expected((_, cost, _): Fields) -> u32 {
        cost
    }
}

/// Needs both the length of the text and a byte of it.
#[inline]
pub fn last_byte(text: &str) -> u32 {
    text.bytes().next_back().map_or(0, u32::from)
}

/// Gives `Default` to a peer that has it only with its own choice of hasher.
macro_rules! with_foldhash {
    ($name:ident($peer:ty)) => {
        pub struct $name($peer);

        impl Default for $name {
            fn default() -> Self {
                Self(<$peer>::with_hasher(foldhash::fast::RandomState::default()))
            }
        }
    };
}
use with_foldhash;

/// Implements [`Resolver`] from the expression that gives a handle's text.
#[macro_export]
macro_rules! text_resolver {
    ($contender:ty, |$handle:ident| $text:expr) => {
        impl $crate::contenders::Resolver for $contender {
            #[inline]
            fn read(&self, $handle: &Self::Handle) -> u32 {
                $crate::contenders::last_byte($text)
            }

            fn expected((text, ..): $crate::workload::Fields) -> u32 {
                $crate::contenders::last_byte(text)
            }
        }
    };
}

/// Implements [`Contender`] from the expression that interns one key: through `&mut self` after
/// `exclusive`, and through `&self` after `concurrent`, which implements [`Concurrent`] too.
#[macro_export]
macro_rules! contender {
    (
        exclusive $(<$generic:ident: $bound:ident>)?: $contender:ty,
        $name:literal, $value:ty => $handle:ty, |$this:pat_param, $key:pat_param| $intern:expr
    ) => {
        impl$(<$generic: $bound>)? $crate::contenders::Contender for $contender {
            const NAME: &str = $name;
            type Value = $value;
            type Handle = $handle;

            fn intern_all(
                &mut self,
                keys: &[<$value as $crate::values::Value>::Key],
                handles: &mut Vec<$handle>,
            ) {
                let $this = self;
                handles.extend(keys.iter().map(|&$key| $intern));
            }
        }
    };
    (
        concurrent $(<$generic:ident: $bound:ident>)?: $contender:ty, $(IS_GLOBAL = $global:literal,)?
        $name:literal, $value:ty => $handle:ty, |$this:pat_param, $key:pat_param| $intern:expr
    ) => {
        impl$(<$generic: $bound>)? $crate::contenders::Contender for $contender {
            const NAME: &str = $name;
            $(const IS_GLOBAL: bool = $global;)?
            type Value = $value;
            type Handle = $handle;

            fn intern_all(
                &mut self,
                keys: &[<$value as $crate::values::Value>::Key],
                handles: &mut Vec<$handle>,
            ) {
                $crate::contenders::Concurrent::intern_all_shared(self, keys, handles);
            }
        }

        impl$(<$generic: $bound>)? $crate::contenders::Concurrent for $contender {
            fn intern_all_shared(
                &self,
                keys: &[<$value as $crate::values::Value>::Key],
                handles: &mut Vec<$handle>,
            ) {
                let $this = self;
                handles.extend(keys.iter().map(|&$key| $intern));
            }
        }
    };
}
