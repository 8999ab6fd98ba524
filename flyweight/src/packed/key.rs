use crate::{Handle, Id, ScopedSymbol};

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
    Handle<Value = str> + Eq + Ord + core::hash::Hash + core::fmt::Debug + Send + Sync + 'static
{
}

impl PackedKey for Id<str> {}

#[diagnostic::do_not_recommend]
impl<N: ScopedSymbol> PackedKey for N {}
