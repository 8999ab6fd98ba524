use alloc::vec::Vec;
use core::any::TypeId;
use core::iter;
use core::ops::{Index, IndexMut};

/// A `V` for each of a few types, found by the type or by its position.
#[derive(Clone)]
pub(super) struct ByType<V> {
    /// Not in the vector, so that a loop over ids of this type can look it up once, before it starts.
    first: (TypeId, V),
    rest: Vec<(TypeId, V)>,
}

impl<V> ByType<V> {
    #[inline(always)]
    pub(super) fn find(&self, wanted: TypeId) -> Option<&V> {
        if self.first.0 == wanted {
            return Some(&self.first.1);
        }
        let found = self.rest.iter().find(|(key, _)| *key == wanted);
        found.map(|(_, value)| value)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &V> {
        let all = iter::once(&self.first).chain(&self.rest);
        all.filter(|(key, _)| *key != TypeId::of::<Vacant>())
            .map(|(_, value)| value)
    }
}

/// Comes first when there are no types. No id can name it.
enum Vacant {}

impl<V: Default> FromIterator<(TypeId, V)> for ByType<V> {
    fn from_iter<I: IntoIterator<Item = (TypeId, V)>>(entries: I) -> Self {
        let mut entries = entries.into_iter();
        let vacant = || (TypeId::of::<Vacant>(), V::default());
        Self {
            first: entries.next().unwrap_or_else(vacant),
            rest: entries.collect(),
        }
    }
}

impl<V> Index<usize> for ByType<V> {
    type Output = V;

    fn index(&self, position: usize) -> &V {
        match position {
            0 => &self.first.1,
            _ => &self.rest[position - 1].1,
        }
    }
}

impl<V> IndexMut<usize> for ByType<V> {
    fn index_mut(&mut self, position: usize) -> &mut V {
        match position {
            0 => &mut self.first.1,
            _ => &mut self.rest[position - 1].1,
        }
    }
}
