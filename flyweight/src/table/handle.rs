//! What a pool gives for a value, and what it takes to find the value again.

use core::num::NonZeroU32;

use crate::{Id, Ref};

/// The `H` in the signatures of a [`Table`](crate::Table): the handle that you store for a value.
///
/// | Pool | `H` | A lookup gives, as `H::Ref` | `ids` gives, as `H::Id` |
/// |---|---|---|---|
/// | any but these two | [`Id<V>`] | [`Ref<V>`] | `Id<V>` |
/// | [`SymbolPool<N>`](crate::SymbolPool) | the scoped symbol `N` | `N` | `N` |
/// | [`GlobalFactory<V>`](crate::GlobalFactory) | [`Interned<V>`](crate::Interned) | `Interned<V>` | `Id<V>` |
///
/// No other type should have it, and your own code for any pool needs only [`Resolve`](crate::Resolve).
///
/// ```
/// use flyweight::{Id, Ref, StrPool};
///
/// let words = StrPool::new();
/// let found: Ref<str> = words.intern("if");
/// let id: Option<Id<str>> = words.id_of("if");
///
/// flyweight::symbols!(struct Word in Words;);
/// let words = Words::new();
/// let found: Word = words.intern("if");
/// let id: Option<Word> = words.id_of("if");
/// ```
pub trait Handle: Copy {
    /// What it stands for.
    type Value: ?Sized;

    /// The `T` of the [`Id<T>`] that it converts to: its `Value`, or for a symbol the symbol itself.
    type Named: ?Sized;

    /// What a lookup gives.
    type Ref<'f>: Copy
    where
        Self::Value: 'f;

    /// What `ids` and `id_of` give.
    type Id: Handle + ToId<Self>;

    /// The strings with which each of its pools begins.
    #[doc(hidden)]
    const __PRESETS: &'static [&'static str] = &[];

    #[doc(hidden)]
    fn __from_number(number: NonZeroU32) -> Self;

    #[doc(hidden)]
    fn __to_number(self) -> NonZeroU32;

    #[doc(hidden)]
    fn __found(number: NonZeroU32, value: &Self::Value) -> Self::Ref<'_>;
}

impl<V: ?Sized> Handle for Id<V> {
    type Value = V;
    type Named = V;
    type Ref<'f>
        = Ref<'f, V>
    where
        V: 'f;
    type Id = Self;

    #[inline(always)]
    fn __from_number(number: NonZeroU32) -> Self {
        Self::from_raw(number)
    }

    #[inline(always)]
    fn __to_number(self) -> NonZeroU32 {
        self.raw()
    }

    #[inline(always)]
    fn __found(number: NonZeroU32, value: &V) -> Ref<'_, V> {
        Ref::from_parts(Self::from_raw(number), value)
    }
}

/// What names a value in a pool whose [`Handle`] is `H`: its id, or what a lookup gave.
///
/// ```
/// let words = flyweight::StrPool::new();
/// let moss = words.intern("moss");
/// assert_eq!((&words[moss], &words[moss.to_id()]), ("moss", "moss"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a handle of this pool, which takes `{H}`",
    label = "expected `{H}`"
)]
pub trait ToId<H> {
    #[doc(hidden)]
    fn __number(self) -> NonZeroU32;
}

#[diagnostic::do_not_recommend]
impl<H: Handle, I: Into<Id<H::Named>>> ToId<H> for I {
    #[doc(hidden)]
    #[inline(always)]
    fn __number(self) -> NonZeroU32 {
        self.into().raw()
    }
}

/// The handles of a pool of `len` values, in order.
pub(crate) fn first_handles<H: Handle>(
    len: usize,
) -> impl DoubleEndedIterator<Item = H> + ExactSizeIterator {
    (0..len).map(|index| H::__from_number(Id::<()>::at(index).raw()))
}

/// The number and text of the first preset that a stored pool's `strings` do not have in its place.
#[cfg(any(feature = "serde", feature = "packed"))]
pub(crate) fn missing_preset(
    presets: &[&'static str],
    mut strings: impl Iterator<Item: AsRef<str>>,
) -> Option<(u32, &'static str)> {
    let mut numbered = (1..).zip(presets.iter().copied());
    numbered.find(|&(_, preset)| strings.next().is_none_or(|text| text.as_ref() != preset))
}
