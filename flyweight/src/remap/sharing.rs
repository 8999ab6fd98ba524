//! How an [`IdVisitor`] looks into objects that have several holders. It enters each one once, and
//! notes what must not be in one: an id that moves, or a cell that a snapshot would share.

use alloc::boxed::Box;
#[cfg(not(feature = "std"))]
use alloc::collections::BTreeMap as Map;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::ops::Deref;
use core::{mem, ptr};
#[cfg(feature = "std")]
use std::collections::HashMap as Map;

use super::pool_list::{IdType, Place};
use super::probe::Sought;
use super::{HasIds, IdVisitor, RemapError};

/// Where an object is, and its size. An empty one may have the address of another.
pub(super) type Address = (usize, usize);

pub(super) fn address_of<T: ?Sized>(object: &T) -> Address {
    (ptr::from_ref(object).addr(), size_of_val(object))
}

/// Shared objects, numbered in the order in which they were met.
pub(super) type Objects = Map<Address, usize>;

/// The names of the types of a cell, and of the pointer by which it is shared.
pub(super) type Cells = Map<Address, [&'static str; 2]>;

type Visit = Box<dyn FnOnce(&mut IdVisitor)>;

#[derive(Default)]
pub(super) struct Sharing {
    /// The types whose ids move, or in a snapshot those whose pools were copied.
    watched: Vec<TypeId>,
    pub(super) objects: Objects,
    /// If asked for: by an object's number, the values and objects that it names.
    pub(super) links: Option<Vec<Vec<Place>>>,
    /// If asked for: the shared cells in which a watched id can be stored.
    pub(super) cells: Option<Cells>,
    /// The type of the pointer to the innermost shared object that is being visited.
    pub(super) holder: Option<&'static str>,
    /// The type of the innermost borrowed `Cow` that is being visited.
    borrower: Option<&'static str>,
    /// Whether an `Interned` or a `Shared` led to the object that is being visited.
    pub(super) is_behind_a_handle: bool,
    /// Inside a shared object, the visits to further ones. They wait, since a path through a graph
    /// may be longer than the stack is deep.
    postponed: Option<Vec<Visit>>,
    first_watched_id: Option<RemapError>,
}

impl Sharing {
    pub(super) fn watching(watched: Vec<TypeId>) -> Self {
        Self {
            watched,
            ..Self::default()
        }
    }

    pub(super) fn note_id(&mut self, ty: IdType, id: u32) {
        let Some(pointer_type_name) = self.holder else {
            return;
        };
        if self.first_watched_id.is_none() && self.watched.contains(&ty.key) {
            self.first_watched_id = Some(RemapError::MovingIdIsShared {
                type_name: ty.name,
                id,
                pointer_type_name,
            });
        }
    }

    /// Fails if a shared object holds a watched id.
    pub(super) fn refuse_ids(&mut self) -> Result<(), RemapError> {
        self.first_watched_id.take().map_or(Ok(()), Err)
    }
}

impl IdVisitor {
    /// Visits what an `Rc` or an `Arc` leads to. `is_sole` says that nothing else points there.
    pub(super) fn visit_pointer<P>(&mut self, pointer: &P, is_sole: bool)
    where
        P: Deref<Target: HasIds> + Clone + 'static,
    {
        let visit = |pointer: &P, visitor: &mut Self| (**pointer).visit_ids(visitor);
        // Rewriting a borrowed `Cow` clones the pointers in it.
        if is_sole && self.sharing.borrower.is_none() {
            visit(pointer, self);
        } else {
            self.visit_shared(pointer, address_of(&**pointer), visit);
        }
    }

    /// Calls `visit` for the value behind a handle, unless that has been met before.
    #[cfg(feature = "std")]
    pub(super) fn visit_handle<H: Clone + 'static>(
        &mut self,
        handle: &H,
        address: Address,
        visit: fn(&H, &mut Self),
    ) {
        let outer = mem::replace(&mut self.sharing.is_behind_a_handle, true);
        self.visit_shared(handle, address, visit);
        self.sharing.is_behind_a_handle = outer;
    }

    fn visit_shared<P: Clone + 'static>(
        &mut self,
        pointer: &P,
        address: Address,
        visit: fn(&P, &mut Self),
    ) {
        let Some(number) = self.meet_object(address) else {
            return;
        };
        let name = type_name::<P>();
        let is_behind_a_handle = self.sharing.is_behind_a_handle;
        if let Some(postponed) = &mut self.sharing.postponed {
            let pointer = pointer.clone();
            let later = move |visitor: &mut Self| {
                visitor.sharing.is_behind_a_handle = is_behind_a_handle;
                visitor.enter(number, name, |it| visit(&pointer, it));
            };
            return postponed.push(Box::new(later));
        }
        self.sharing.postponed = Some(Vec::new());
        self.enter(number, name, |it| visit(pointer, it));
        while let Some(next) = self.sharing.postponed.as_mut().and_then(Vec::pop) {
            next(self);
        }
        self.sharing.postponed = None;
        self.sharing.is_behind_a_handle = is_behind_a_handle;
    }

    /// Visits what a `Cow` of type `P` borrows. A copy serves as well as the original, but for the
    /// pointers and the cells in it.
    pub(super) fn visit_borrowed<P>(&mut self, object: &(impl HasIds + ?Sized)) {
        let outer = self.sharing.borrower.replace(type_name::<P>());
        object.visit_ids(self);
        self.sharing.borrower = outer;
    }

    /// Visits the contents of something that can be changed through `&`.
    pub(super) fn visit_cell<C: ?Sized>(&mut self, cell: &C, contents: &(impl HasIds + ?Sized)) {
        let sharing = &mut self.sharing;
        let outer = sharing.holder;
        sharing.holder = outer.or(sharing.borrower);
        if let (Some(cells), Some(holder)) = (&mut sharing.cells, sharing.holder) {
            if contents.__type_may_hold_ids(Sought::ids_of(&sharing.watched)) {
                cells.insert(address_of(cell), [type_name::<C>(), holder]);
            }
        }
        contents.visit_ids(self);
        self.sharing.holder = outer;
    }

    /// The object's number, if it is new.
    fn meet_object(&mut self, address: Address) -> Option<usize> {
        let count = self.sharing.objects.len();
        let number = *self.sharing.objects.entry(address).or_insert(count);
        let place = self.place_of_object(number);
        if let Some(links) = &mut self.sharing.links {
            links.resize_with(self.sharing.objects.len(), Vec::new);
            self.found.push(place);
        }
        (number == count).then_some(number)
    }

    fn enter(&mut self, number: usize, holder: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.sharing.holder.replace(holder);
        // Its ids cannot wait for the key of an `IdMap`, since its other holders will not show them.
        let open_entry = mem::take(&mut self.open_entry);
        let found_before = self.found.len();
        visit(self);
        if let Some(links) = &mut self.sharing.links {
            links[number] = self.found.split_off(found_before);
        }
        self.open_entry = open_entry;
        self.sharing.holder = outer;
    }
}
