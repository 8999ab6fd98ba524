//! What a merge and a sweep need of each kind of factory. The traits are public only because they
//! bound `with`; nobody outside can name or implement them.

use alloc::boxed::Box;
use core::hash::{BuildHasher, Hash};
use core::ops::{Deref, DerefMut};

use super::{HasIds, IdVisitor, Remap};
use crate::{Error, Fields, Flyweight, Id, Interner, StrPool, Whole};

/// A [`Store`], or something that leads to one by `Deref`, as a generated factory does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be merged or swept",
    note = "`with` takes an `Interner`, a generated scoped factory, a `StrPool` or a scoped symbol pool",
    note = "the values of a global or counted factory never move; call `keep` for ids of a global one"
)]
pub trait Leads {
    /// The store at the end.
    type End;

    /// Follows each `Deref`.
    fn end(&self) -> &Self::End;
}

/// The same by `DerefMut`.
#[diagnostic::on_unimplemented(
    message = "the values of `{Self}` cannot be moved out",
    note = "this must be a scoped factory or pool that nothing else can reach meanwhile"
)]
pub trait LeadsMut: Leads {
    /// Follows each `DerefMut`.
    fn end_mut(&mut self) -> &mut Self::End;
}

#[diagnostic::do_not_recommend]
impl<F: Deref<Target: Leads>> Leads for F {
    type End = <F::Target as Leads>::End;

    fn end(&self) -> &Self::End {
        (**self).end()
    }
}

#[diagnostic::do_not_recommend]
impl<F: DerefMut<Target: LeadsMut>> LeadsMut for F {
    fn end_mut(&mut self) -> &mut Self::End {
        (**self).end_mut()
    }
}

macro_rules! ends {
    ($([$($generics:tt)*] $store:ty;)*) => {$(
        impl<$($generics)*> Leads for $store {
            type End = Self;

            fn end(&self) -> &Self {
                self
            }
        }

        impl<$($generics)*> LeadsMut for $store {
            fn end_mut(&mut self) -> &mut Self {
                self
            }
        }
    )*};
}

ends! {
    [K, V, S] Interner<K, V, S>;
    [S] StrPool<S>;
}

/// How much a store holds, or may hold.
#[derive(Clone, Copy)]
pub struct Size {
    pub(super) values: usize,
    /// The bytes of a pool of text. Other stores count none.
    pub(super) text: usize,
}

/// A factory whose values can be moved out, and into another.
pub trait Store<'a>: 'a {
    /// The `T` of its `Id<T>`s.
    type Named: ?Sized + 'static;
    /// All that it held. This does not depend on the hasher, so the two sides' may differ.
    type Taken: 'a;

    /// How many values, from the first on, every store of this type holds at all times.
    fn presets(&self) -> usize {
        0
    }

    /// What it holds now.
    fn size(&self) -> Size;

    /// What its limits allow.
    fn limits(&self) -> Size;

    /// Sets them.
    fn set_limits(&self, limits: Size);

    /// What the value at `index` adds to the size of the text.
    fn text_len_at(&self, _index: usize) -> usize {
        0
    }

    /// Shows the ids in the value at `index`, and in its key.
    fn visit_at(&self, _index: usize, _: &mut IdVisitor) {}

    /// Leaves only the presets.
    fn take_all(&mut self) -> Self::Taken;

    /// Rewrites the ids in the value at `index` of `taken`, and interns it. Each index must come to
    /// this or to [`discard`](Self::discard), in order.
    fn put(
        &self,
        taken: &mut Self::Taken,
        index: usize,
        remap: &Remap,
    ) -> Result<Id<Self::Named>, Error>;

    /// Drops the next value of `taken`.
    fn discard(_taken: &mut Self::Taken) {}

    /// Frees what it does not need.
    fn shrink(&mut self);
}

/// The `K` of an `Interner<K, V>`, which says where the key lives.
pub trait Form<V>: Sized {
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

impl<V: Hash + Eq> Form<V> for Whole {
    fn put<S: BuildHasher>(
        self,
        value: V,
        into: &Interner<Self, V, S>,
        _: &Remap,
    ) -> Result<Id<V>, Error> {
        Ok(into.try_intern_owned(value)?.to_id())
    }
}

impl<V: Flyweight> Form<V> for Fields {
    fn put<S: BuildHasher>(
        self,
        value: V,
        into: &Interner<Self, V, S>,
        _: &Remap,
    ) -> Result<Id<V>, Error> {
        Ok(into.try_intern_owned(value)?.to_id())
    }
}

impl<K: Hash + Eq + HasIds, V> Form<V> for K {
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

impl<'a, K: Form<V> + 'a, V: HasIds + 'static, S: BuildHasher + 'a> Store<'a>
    for Interner<K, V, S>
{
    type Named = V;
    type Taken = Box<dyn Iterator<Item = (K, V)> + 'a>;

    fn size(&self) -> Size {
        let values = self.len();
        Size { values, text: 0 }
    }

    fn limits(&self) -> Size {
        let values = self.limit();
        Size { values, text: 0 }
    }

    fn set_limits(&self, limits: Size) {
        self.set_limit(limits.values);
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        let id = Id::at(index);
        K::visit_key(self, id, visitor);
        self[id].visit_ids(visitor);
    }

    fn take_all(&mut self) -> Self::Taken {
        Box::new(self.take_entries())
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

impl<'a, S: BuildHasher + 'a> Store<'a> for StrPool<S> {
    type Named = str;
    type Taken = StrPool<()>;

    fn size(&self) -> Size {
        let (values, text) = (self.len(), self.text_len());
        Size { values, text }
    }

    fn limits(&self) -> Size {
        let (values, text) = (self.limit(), self.text_limit());
        Size { values, text }
    }

    fn set_limits(&self, limits: Size) {
        self.set_limit(limits.values);
        self.set_text_limit(limits.text);
    }

    fn text_len_at(&self, index: usize) -> usize {
        self[Id::at(index)].len()
    }

    fn take_all(&mut self) -> StrPool<()> {
        self.take()
    }

    fn put(&self, taken: &mut StrPool<()>, index: usize, _: &Remap) -> Result<Id<str>, Error> {
        Ok(self.try_intern(&taken[Id::at(index)])?.to_id())
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}
