//! [`Interner`], and the traits that its three forms have in common.

// Apart, so that they stay in this order, in which rustdoc lists their methods.
mod common;
mod iter;
mod keyed;
mod pool;

mod factory;

mod batch;

use core::fmt;
use core::ops::Index;

pub use self::factory::{Factory, Fields};
pub use self::iter::{IntoIter, Iter};
pub use self::pool::{Pool, Whole};
use crate::raw::{Core, Found};
use crate::{DefaultHashBuilder, Id, Ref};

/// Keeps one value for each distinct key, and numbers the values from 1 in creation order.
///
/// It interns through `&self`, from any number of threads, and moves or frees no value while it is
/// borrowed. What does so needs `&mut`: [`clear`](Self::clear), a [`Merge`](crate::Merge) out of it
/// and a [`Sweep`](crate::Sweep). `K` says where the key lives:
///
/// | Form | The key | Create with |
/// |---|---|---|
/// | `Interner<K, V>` | lies beside the value | [`get_or_insert_with`](Self::get_or_insert_with) |
/// | [`Pool<V>`] | is the whole value | [`intern`](Self::intern) |
/// | [`Factory<V>`] | is in the fields of a derived [`Flyweight`](crate::Flyweight) | [`get`](Self::get) |
///
/// ```
/// use flyweight::Interner;
///
/// let lengths: Interner<String, usize> = Interner::new();
/// let moss = lengths.get_or_insert_with("moss", |word| word.len());
/// let again = lengths.get_or_insert_with("moss", |_| unreachable!());
/// assert_eq!(moss, again);
/// assert_eq!(lengths[moss.to_id()], 4);
/// ```
///
/// # Costs
///
/// A hit takes expected O(1) time, no lock and no allocation. A miss takes amortised O(1) time and
/// a short lock. Resolving an id is O(1).
///
/// A large index grows in small steps, spread over many misses, so no miss waits for all of it to
/// be rebuilt.
///
/// # Threads, panics and re-entry
///
/// None of your code (`Hash`, `Eq`, `Clone`, `Drop` or a closure) runs under the lock, so any of it
/// may use the interner, block or panic. A request that fails or panics uses no id. Threads that
/// race for a new key may each build a value: the first to commit is kept and numbered, and all
/// get that one.
pub struct Interner<K, V, S = DefaultHashBuilder> {
    pub(crate) raw: Core<(K, V)>,
    hasher: S,
}

#[inline(always)]
fn to_ref<K, V>((id, (_, value)): Found<'_, (K, V)>) -> Ref<'_, V> {
    Ref::from_parts(Id::from_raw(id), value)
}

impl<K, V, S> Index<Id<V>> for Interner<K, V, S> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id<V>) -> &V {
        match self.resolve(id) {
            Some(value) => Ref::into_ref(value),
            None => unknown_id(id.get(), self.len()),
        }
    }
}

#[cold]
#[track_caller]
pub(crate) fn unknown_id(id: u32, len: usize) -> ! {
    panic!("id {id} is unknown to this interner, whose length is {len}")
}

impl<K, V, S: Default> Default for Interner<K, V, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

/// The clone has equal values under the same ids, and the same limit.
impl<K: Clone, V: Clone, S: Clone> Clone for Interner<K, V, S> {
    fn clone(&self) -> Self {
        Self {
            raw: self.raw.clone(),
            hasher: self.hasher.clone(),
        }
    }
}

/// Shows each value under its id.
impl<K, V: fmt::Debug, S> fmt::Debug for Interner<K, V, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|value| (value.to_id().get(), value));
        f.debug_map().entries(entries).finish()
    }
}

impl<K, V, S: Default, Item> FromIterator<Item> for Interner<K, V, S>
where
    Self: Extend<Item>,
{
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut interner = Self::default();
        interner.extend(items);
        interner
    }
}
