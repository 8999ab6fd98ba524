//! The three forms of [`Interner`] in a merge or a sweep.

use alloc::boxed::Box;
use core::hash::{BuildHasher, Hash};

use super::{Movable, Size};
use crate::raw::Limits;
use crate::{Error, Fields, Flyweight, HasIds, Id, IdVisitor, Interner, Remap, Whole};

/// The `K` of an `Interner<K, V>`, which says where the key lives.
pub trait KeyLocation<V>: Sized {
    /// Shows the ids in a key that lies beside its value.
    fn visit_key<S>(_: &Interner<Self, V, S>, _: Id<V>, _: &mut IdVisitor) {}

    /// Rewrites the ids in such a key, and interns `value`.
    fn put<S: BuildHasher>(
        self,
        value: V,
        into: &Interner<Self, V, S>,
        remap: &Remap,
    ) -> Result<Id<V>, Error>;
}

impl<V: Hash + Eq> KeyLocation<V> for Whole {
    fn put<S: BuildHasher>(
        self,
        value: V,
        into: &Interner<Self, V, S>,
        _: &Remap,
    ) -> Result<Id<V>, Error> {
        Ok(into.try_intern_owned(value)?.to_id())
    }
}

impl<V: Flyweight> KeyLocation<V> for Fields {
    fn put<S: BuildHasher>(
        self,
        value: V,
        into: &Interner<Self, V, S>,
        _: &Remap,
    ) -> Result<Id<V>, Error> {
        Ok(into.try_intern_owned(value)?.to_id())
    }
}

impl<K: Hash + Eq + HasIds, V> KeyLocation<V> for K {
    fn visit_key<S>(interner: &Interner<K, V, S>, id: Id<V>, visitor: &mut IdVisitor) {
        if let Some(key) = interner.key(id) {
            key.visit_ids(visitor);
        }
    }

    fn put<S: BuildHasher>(
        mut self,
        value: V,
        into: &Interner<K, V, S>,
        remap: &Remap,
    ) -> Result<Id<V>, Error> {
        self.rewrite_ids(remap);
        Ok(into.try_get_or_insert_owned(self, |_| Ok(value))?.to_id())
    }
}

impl<'a, K: KeyLocation<V> + 'a, V: HasIds + 'static, S: BuildHasher + 'a> Movable<'a>
    for Interner<K, V, S>
{
    type Named = V;
    type Taken = Box<dyn Iterator<Item = (K, V)> + 'a>;

    fn size(&self) -> Size {
        let values = self.len();
        Size { values, text: 0 }
    }

    fn limits(&self) -> &Limits {
        self.raw.limits()
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        let id = Id::at(index);
        K::visit_key(self, id, visitor);
        self[id].visit_ids(visitor);
    }

    fn take_all(&mut self) -> Self::Taken {
        Box::new(self.take().raw.into_entries())
    }

    fn put(&self, taken: &mut Self::Taken, _: usize, remap: &Remap) -> Result<Id<V>, Error> {
        let (key, mut value) = taken.next().expect("each index has an entry");
        value.rewrite_ids(remap);
        key.put(value, self, remap)
    }

    fn discard(taken: &mut Self::Taken) {
        taken.next();
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}
