use crate::{Id, ScopedSymbol};

/// What a [`PackedPool`](crate::PackedPool) gives and takes for a string: an `Id<str>`, or a scoped
/// symbol. It is sealed. Name it to write code for any packed pool:
///
/// ```
/// use flyweight::{PackedKey, PackedPool, StrPool};
///
/// fn longest<K: PackedKey>(pool: &PackedPool<K>) -> Option<K> {
///     pool.ids().max_by_key(|&key| pool[key].len())
/// }
///
/// let words: StrPool = ["moss", "lichen"].into_iter().collect();
/// assert_eq!(longest(&words.pack()), words.id_of("lichen"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the key of a packed pool",
    note = "use `Id<str>`, as `PackedStrPool` does, or a symbol that `symbols!` declared with `in`"
)]
pub trait PackedKey:
    Copy + Eq + Ord + core::hash::Hash + core::fmt::Debug + Send + Sync + 'static + Sealed
{
}

/// Its names are odd, because they are in scope wherever `PackedKey` is a bound.
pub trait Sealed {
    const __PRESETS: &'static [&'static str];

    fn __from_text_id(id: Id<str>) -> Self;
    fn __text_id(self) -> Id<str>;
}

impl PackedKey for Id<str> {}

impl Sealed for Id<str> {
    const __PRESETS: &'static [&'static str] = &[];

    #[inline]
    fn __from_text_id(id: Self) -> Self {
        id
    }

    #[inline]
    fn __text_id(self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<N: ScopedSymbol> PackedKey for N {}

impl<N: ScopedSymbol> Sealed for N {
    const __PRESETS: &'static [&'static str] = N::PRESETS;

    #[inline]
    fn __from_text_id(id: Id<str>) -> Self {
        N::from_number(id.raw())
    }

    #[inline]
    fn __text_id(self) -> Id<str> {
        Id::from_raw(self.number())
    }
}
