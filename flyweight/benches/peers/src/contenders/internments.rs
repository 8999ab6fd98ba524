//! The three interners of the internment crate.

use std::marker::PhantomData;
use std::ptr;

use internment::{ArcIntern, Arena, Intern};

use crate::contender;
use crate::values::{CompactRecord, Name, Number, Record, Value};

/// Gives `Default` to an arena of `str`, which lacks it.
pub struct ArenaOf<T: ?Sized>(Arena<T>);

impl<T: ?Sized> Default for ArenaOf<T> {
    fn default() -> Self {
        Self(Arena::new())
    }
}

/// Stands for the process-wide table behind the handle `H`.
pub struct TableOf<H>(PhantomData<fn() -> H>);

impl<H> Default for TableOf<H> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

macro_rules! internment_contenders {
    ($value:ty as $stored:ty, |$key:ident| $intern:expr, $arc_intern:expr) => {
        // An arena's handle borrows it, so its address stands in.
        contender!(concurrent: ArenaOf<$stored>, "internment-arena", $value => usize, |arena, key| {
            ptr::from_ref(arena.0.intern_ref(<$value>::borrowed(&key)).into_ref()).addr()
        });

        contender!(concurrent: TableOf<Intern<$stored>>, IS_GLOBAL = true, "internment-intern",
            $value => Intern<$stored>, |_, $key| $intern);

        contender!(concurrent: TableOf<ArcIntern<$stored>>, IS_GLOBAL = true, "internment-arc",
            $value => ArcIntern<$stored>, |_, $key| $arc_intern);
    };
    ($value:ty) => {
        internment_contenders!(
            $value as $value,
            |key| Intern::from_ref(<$value>::borrowed(&key)),
            ArcIntern::new(<$value>::from_key(key))
        );
    };
}

internment_contenders!(Record);
internment_contenders!(CompactRecord);
internment_contenders!(Number);
// A bare `str` saves internment an indirection, and is the one key that `ArcIntern` borrows.
internment_contenders!(Name as str, |key| Intern::from(key), ArcIntern::from(key));
