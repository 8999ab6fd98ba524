//! The pools as fields of a struct. Only this file knows their insides.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use core::borrow::Borrow;
use core::hash::BuildHasher;

use super::fields::{KeptField, MovingField};
use super::merge::Mover;
use super::pool_list::{AnyPool, IdType};
use super::probe::Sought;
use super::snapshot::CopyPrefix;
use super::{HasIds, IdVisitor, Remap};
use crate::raw::{Core, Duplicate, Found, Pages, RecordPages, SlicePages};
use crate::table::KeyLocation;
use crate::{Form, Handle, Id, Scoped, Slice, Table};

impl<W, V: ?Sized, S, H: Handle<Named: 'static>> AnyPool for Table<W, V, S, H>
where
    W: Form<V, __Readable: MovablePages>,
{
    fn id_type(&self) -> IdType {
        IdType::of::<H::Named>()
    }

    fn len(&self) -> usize {
        self.raw.len()
    }

    fn presets(&self) -> usize {
        H::__PRESETS.len()
    }

    fn may_hold_ids(&self) -> bool {
        W::__Pages::may_hold_ids(Sought::ANY)
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        W::__Pages::visit(entry_at(&self.raw, index), visitor);
    }

    fn while_locked(&self, action: &mut dyn FnMut()) {
        self.raw.while_locked(action);
    }
}

#[diagnostic::do_not_recommend]
impl<W, V: ?Sized, S: BuildHasher, H: Handle<Named: 'static>> KeptField for Table<W, V, S, H>
where
    W: Form<V, __Readable: MovablePages>,
{
    fn view(&self) -> &dyn AnyPool {
        self
    }

    fn agrees_at(&self, theirs: &Self, index: usize) -> bool {
        let entry = entry_at(&theirs.raw, index);
        MovablePages::find(entry, &self.raw, &self.hasher) == Some(index)
    }
}

#[diagnostic::do_not_recommend]
impl<W, V: ?Sized, S: BuildHasher, H> MovingField for Table<W, V, S, H>
where
    W: Form<V, __Readable: MovablePages>,
    H: Scoped<W, V, S, Named: 'static>,
{
    fn view(&self) -> &dyn AnyPool {
        self
    }

    fn first_without_room(&self, theirs: &Self, moving_ids: &mut IdVisitor) -> Option<usize> {
        let limits = self.raw.limits();
        let mut values_left = limits.values().saturating_sub(self.len());
        let mut text_left = limits.text().saturating_sub(self.raw.text_len());
        if theirs.len() <= values_left && theirs.raw.text_len() <= text_left {
            return None;
        }
        for (index, entry) in theirs.raw.entries().enumerate() {
            // A value with ids that move cannot be looked up until they are rewritten.
            W::__Pages::visit(entry, moving_ids);
            let can_look_up = moving_ids.found.drain(..).count() == 0;
            if can_look_up && MovablePages::find(entry, &self.raw, &self.hasher).is_some() {
                continue;
            }
            if values_left == 0 || text_left < W::__Pages::text_len(entry) {
                return Some(index);
            }
            values_left -= 1;
            text_left -= W::__Pages::text_len(entry);
        }
        None
    }

    fn take_values(&self, theirs: &mut Self) -> Mover<'_> {
        MovablePages::mover(theirs.take().raw, &self.raw, &self.hasher)
    }

    fn rebuild(&mut self, remap: &Remap) {
        let ty = self.id_type();
        let live_count = remap.old_indices(ty).count();
        let mut rewritten_count = 0;
        if live_count == self.len() {
            if !W::__Pages::may_hold_ids(remap.changing_ids()) {
                return;
            }
            match MovablePages::rewrite_until_a_change(&mut self.raw, remap) {
                Some(count) => rewritten_count = count,
                None => return,
            }
        }

        let taken = self.take().raw;
        self.raw.reserve(live_count);
        // The limits may have been set below what the pool held, and must cost no live value.
        let lifted = self.raw.limits().lift();
        let mut mover = MovablePages::mover(taken, &self.raw, &self.hasher);
        for (new_index, index) in remap.old_indices(ty).enumerate() {
            let remap = (index >= rewritten_count).then_some(remap);
            assert!(
                mover(index, remap) == Ok(new_index),
                "rewriting its ids made value {} of `{}` equal to another",
                index + 1,
                ty.name,
            );
        }
        drop(mover);
        drop(lifted);
        self.shrink_to_fit();
    }
}

impl<W, V: ?Sized, S: Clone, H: Scoped<W, V, S>> CopyPrefix for Table<W, V, S, H>
where
    W: Form<V, __Readable: Duplicate>,
{
    fn copy_prefix(&self, len: usize) -> Self {
        self.copy(len)
    }
}

fn entry_at<P: Pages>(core: &Core<P>, index: usize) -> &P::Entry {
    let entry = core.get(Id::<()>::at(index).raw());
    entry.expect("there are so many")
}

fn index_of<E: ?Sized>((number, _): Found<'_, E>) -> usize {
    Id::<()>::from_raw(number).index()
}

/// What differs between a core of whole entries and one of slices.
pub trait MovablePages: Pages {
    fn may_hold_ids(sought: Sought<'_>) -> bool;
    fn visit(entry: &Self::Entry, visitor: &mut IdVisitor);
    fn text_len(entry: &Self::Entry) -> usize;
    fn find(entry: &Self::Entry, core: &Core<Self>, hasher: &impl BuildHasher) -> Option<usize>;
    fn mover<'a>(from: Core<Self>, to: &'a Core<Self>, hasher: &'a impl BuildHasher) -> Mover<'a>;

    /// `None` if no entry changes. Otherwise the core must be rebuilt, and this is how many entries,
    /// from the first on, have their new ids already.
    fn rewrite_until_a_change(core: &mut Core<Self>, remap: &Remap) -> Option<usize>;
}

impl<K: KeyLocation<V> + HasIds, V: HasIds> MovablePages for RecordPages<K, V> {
    fn may_hold_ids(sought: Sought<'_>) -> bool {
        <(K, V)>::__may_hold_ids(sought)
    }

    fn visit(entry: &Self::Entry, visitor: &mut IdVisitor) {
        entry.visit_ids(visitor);
    }

    fn text_len(_: &Self::Entry) -> usize {
        0
    }

    fn find(entry: &Self::Entry, core: &Core<Self>, hasher: &impl BuildHasher) -> Option<usize> {
        let hash = K::hash(entry, hasher);
        let is_same = |stored: &(K, V), entry: &&(K, V)| K::is_same(stored, entry);
        core.find(hash, entry, is_same).map(index_of)
    }

    fn mover<'a>(from: Core<Self>, to: &'a Core<Self>, hasher: &'a impl BuildHasher) -> Mover<'a> {
        let mut entries = from.into_entries().enumerate();
        Box::new(move |index, remap| {
            let next = entries.find(|(position, _)| *position == index);
            let (_, mut entry) = next.expect("each index has an entry");
            if let Some(remap) = remap {
                entry.rewrite_ids(remap);
            }
            K::add(entry, to, hasher).map(index_of)
        })
    }

    fn rewrite_until_a_change(core: &mut Core<Self>, remap: &Remap) -> Option<usize> {
        // Taken out, so that a panic leaves no changed key under its old hash.
        let mut taken = core.take();
        let changed = taken.entries_mut().position(|it| remap.changes_an_id(it));
        *core = taken;
        changed.map(|index| index + 1)
    }
}

impl<T: Slice + HasIds + ToOwned<Owned: HasIds + Default> + ?Sized> MovablePages for SlicePages<T> {
    fn may_hold_ids(sought: Sought<'_>) -> bool {
        T::Owned::__may_hold_ids(sought)
    }

    fn visit(entry: &Self::Entry, visitor: &mut IdVisitor) {
        entry.visit_ids(visitor);
    }

    fn text_len(entry: &Self::Entry) -> usize {
        size_of_val(entry)
    }

    fn find(entry: &Self::Entry, core: &Core<Self>, hasher: &impl BuildHasher) -> Option<usize> {
        core.find_slice(entry, hasher).map(index_of)
    }

    fn mover<'a>(from: Core<Self>, to: &'a Core<Self>, hasher: &'a impl BuildHasher) -> Mover<'a> {
        let mut rewritten = T::Owned::default();
        Box::new(move |index, remap| {
            let mut slice = entry_at(&from, index);
            if let Some(remap) = remap.filter(|it| it.may_change::<T::Owned>()) {
                slice.clone_into(&mut rewritten);
                rewritten.rewrite_ids(remap);
                slice = rewritten.borrow();
            }
            to.intern_slice(slice, hasher).map(index_of)
        })
    }

    fn rewrite_until_a_change(core: &mut Core<Self>, remap: &Remap) -> Option<usize> {
        let mut copy = T::Owned::default();
        core.entries().position(|entry| {
            entry.clone_into(&mut copy);
            remap.changes_an_id(&mut copy)
        })
    }
}

#[cfg(feature = "packed")]
impl<K: crate::PackedKey> AnyPool for crate::PackedPool<'_, K> {
    fn id_type(&self) -> IdType {
        IdType::of::<K::Named>()
    }

    fn len(&self) -> usize {
        self.len()
    }
}

#[cfg(feature = "packed")]
#[diagnostic::do_not_recommend]
impl<K: crate::PackedKey> KeptField for crate::PackedPool<'_, K> {
    fn view(&self) -> &dyn AnyPool {
        self
    }

    fn agrees_at(&self, theirs: &Self, index: usize) -> bool {
        let key = K::__from_number(Id::<()>::at(index).raw());
        self.value_of(key) == theirs.value_of(key)
    }
}
