//! [`Interner`], and what its three forms have in common.

mod batch;
mod factory;
mod iter;
mod keyed;
mod pool;

use core::fmt;
use core::ops::Index;

pub use self::factory::{Factory, Fields};
pub use self::iter::{IntoIter, Iter};
pub use self::pool::{Pool, Whole};
use crate::limits::sizes_and_limits;
use crate::raw::{Core, Found};
use crate::{DefaultHashBuilder, Id, Ref};

/// Keeps one value for each distinct key, and numbers the values from 1 in creation order.
///
/// It interns through `&self`, from any number of threads, and never moves or frees a value before
/// it is dropped itself. `K` says where the key lives:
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
    raw: Core<(K, V)>,
    hasher: S,
}

impl<K, V> Interner<K, V> {
    /// An empty interner. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty interner whose index need not grow before it holds `capacity` values.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<K, V, S> Interner<K, V, S> {
    /// An empty interner that hashes keys with `hasher`.
    pub fn with_hasher(hasher: S) -> Self {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let raw = Core::with_capacity(capacity);
        Self { raw, hasher }
    }

    /// The value with this id, or `None` if there are fewer values. `interner[id]` panics instead.
    ///
    /// An id from another interner of the same type names the value with that number here.
    #[inline]
    pub fn resolve(&self, id: Id<V>) -> Option<Ref<'_, V>> {
        let (_, value) = self.raw.get(id.raw())?;
        Some(Ref::from_parts(id, value))
    }

    /// The values that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter::new(&self.raw)
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<V>> + ExactSizeIterator + use<K, V, S> {
        (0..self.len()).map(Id::at)
    }

    sizes_and_limits!(raw);

    /// Drops every value and frees the memory, so that ids start from 1 again. The hasher and the
    /// limit stay.
    pub fn clear(&mut self) {
        drop(self.raw.take());
    }

    /// Frees the outgrown indexes, which were kept in case another thread was still reading one, and
    /// any capacity that was asked for and not used. Values and ids stay as they are.
    pub fn shrink_to_fit(&mut self) {
        self.raw.shrink_to_fit();
    }

    /// Like [`clear`](Self::clear), but gives what it held, in creation order.
    pub(crate) fn take_entries(&mut self) -> impl Iterator<Item = (K, V)> + use<K, V, S> {
        self.raw.take().into_entries()
    }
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
