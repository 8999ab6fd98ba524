//! What a pool gives for a value, and what it takes to find the value again.

use core::num::NonZeroU32;

use crate::{Id, Ref};

/// The `H` of an [`Interner`](crate::Interner): the handle that you store for a `V`. It is sealed.
///
/// | Pool | `H` | A lookup gives, as `H::Ref` | `ids` gives, as `H::Id` |
/// |---|---|---|---|
/// | any but these two | [`Id<V>`] | [`Ref<V>`] | `Id<V>` |
/// | [`SymbolPool<N>`](crate::SymbolPool) | the scoped symbol `N` | `N` | `N` |
/// | [`GlobalFactory<V>`](crate::GlobalFactory) | [`Interned<V>`](crate::Interned) | `Interned<V>` | `Id<V>` |
///
/// ```
/// use flyweight::{DefaultHashBuilder, Handle, Interner, Slices, StrPool};
///
/// fn keyword<H: Handle<str>>(pool: &Interner<Slices, str, DefaultHashBuilder, H>) -> H::Id {
///     pool.id_of("if").unwrap()
/// }
///
/// flyweight::symbols!(struct Word in Words { IF = "if" });
/// assert_eq!(keyword(&Words::new()), Word::IF);
/// assert_eq!(keyword(&StrPool::from_iter(["fn", "if"])).get(), 2);
/// ```
pub trait Handle<V: ?Sized>: Numbered {
    /// What a lookup gives.
    type Ref<'f>: Copy
    where
        V: 'f;

    /// What `ids` and `id_of` give.
    type Id: Numbered + ToId<Self>;

    #[doc(hidden)]
    fn __found(number: NonZeroU32, value: &V) -> Self::Ref<'_>;
}

impl<V: ?Sized> Handle<V> for Id<V> {
    type Ref<'f>
        = Ref<'f, V>
    where
        V: 'f;
    type Id = Self;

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
impl<H: Numbered, I: Into<Id<H::Named>>> ToId<H> for I {
    #[doc(hidden)]
    #[inline(always)]
    fn __number(self) -> NonZeroU32 {
        self.into().raw()
    }
}

/// A handle that is only a number.
pub trait Numbered: Copy {
    /// The `T` of the `Id<T>` that it stands for.
    type Named: ?Sized;

    /// The strings with which each of its pools begins.
    const PRESETS: &'static [&'static str] = &[];

    /// The handle with this number.
    fn from_number(number: NonZeroU32) -> Self;

    /// Its number.
    fn number(self) -> NonZeroU32;
}

impl<T: ?Sized> Numbered for Id<T> {
    type Named = T;

    #[inline(always)]
    fn from_number(number: NonZeroU32) -> Self {
        Self::from_raw(number)
    }

    #[inline(always)]
    fn number(self) -> NonZeroU32 {
        self.raw()
    }
}

/// The handles of a pool of `len` values, in order.
pub(crate) fn first_handles<H: Numbered>(
    len: usize,
) -> impl DoubleEndedIterator<Item = H> + ExactSizeIterator {
    (0..len).map(|index| H::from_number(Id::<()>::at(index).raw()))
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
