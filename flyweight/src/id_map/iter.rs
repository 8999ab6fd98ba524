use alloc::vec;
use core::iter::{Enumerate, FusedIterator};
use core::marker::PhantomData;
use core::slice;

use super::IdMap;
use crate::Id;

/// Defines an iterator over the occupied slots of an [`IdMap`].
macro_rules! iterator {
    (
        $(#[$attribute:meta])*
        $name:ident<$($life:lifetime)?>: $entry:ty, from $map:ty, by $method:ident: $slots:ty
    ) => {
        $(#[$attribute])*
        #[derive(Debug)]
        pub struct $name<$($life,)? T: ?Sized, U> {
            slots: Enumerate<$slots>,
            remaining: usize,
            keys: PhantomData<Id<T>>,
        }

        impl<$($life,)? T: ?Sized, U> IntoIterator for $map {
            type Item = (Id<T>, $entry);
            type IntoIter = $name<$($life,)? T, U>;

            fn into_iter(self) -> Self::IntoIter {
                $name {
                    remaining: self.len,
                    slots: self.slots.$method().enumerate(),
                    keys: PhantomData,
                }
            }
        }

        impl<$($life,)? T: ?Sized, U> Iterator for $name<$($life,)? T, U> {
            type Item = (Id<T>, $entry);

            fn next(&mut self) -> Option<Self::Item> {
                self.remaining = self.remaining.checked_sub(1)?;
                self.slots.find_map(occupied)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.remaining, Some(self.remaining))
            }
        }

        impl<$($life,)? T: ?Sized, U> DoubleEndedIterator for $name<$($life,)? T, U> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.remaining = self.remaining.checked_sub(1)?;
                self.slots.by_ref().rev().find_map(occupied)
            }
        }

        impl<$($life,)? T: ?Sized, U> ExactSizeIterator for $name<$($life,)? T, U> {}

        impl<$($life,)? T: ?Sized, U> FusedIterator for $name<$($life,)? T, U> {}
    };
}

/// A slot is an `Option`, or a reference to one.
fn occupied<T: ?Sized, Slot: IntoIterator>(
    (index, slot): (usize, Slot),
) -> Option<(Id<T>, Slot::Item)> {
    Some((Id::at(index), slot.into_iter().next()?))
}

iterator! {
    /// The entries of an [`IdMap`], in id order.
    ///
    /// ```
    /// use flyweight::{Id, IdMap, IdMapIter};
    ///
    /// let third = Id::new(3).unwrap();
    /// let widths: IdMap<str, u8> = IdMap::from_iter([(third, 7)]);
    /// let mut entries: IdMapIter<'_, str, u8> = widths.iter();
    /// assert_eq!((entries.len(), entries.next()), (1, Some((third, &7))));
    /// ```
    IdMapIter<'a>: &'a U, from &'a IdMap<T, U>, by iter: slice::Iter<'a, Option<U>>
}

iterator! {
    /// The entries of an [`IdMap`] in id order, to change.
    ///
    /// ```
    /// use flyweight::{Id, IdMap};
    ///
    /// let third = Id::new(3).unwrap();
    /// let mut widths: IdMap<str, u8> = IdMap::from_iter([(third, 7)]);
    /// widths.iter_mut().for_each(|(_, width)| *width *= 2);
    /// assert_eq!(widths[third], 14);
    /// ```
    IdMapIterMut<'a>: &'a mut U, from &'a mut IdMap<T, U>, by iter_mut: slice::IterMut<'a, Option<U>>
}

iterator! {
    /// The entries of an [`IdMap`], moved out in id order.
    ///
    /// ```
    /// use flyweight::{Id, IdMap};
    ///
    /// let third = Id::new(3).unwrap();
    /// let widths: IdMap<str, u8> = IdMap::from_iter([(third, 7)]);
    /// assert!(widths.into_iter().eq([(third, 7)]));
    /// ```
    IdMapIntoIter<>: U, from IdMap<T, U>, by into_iter: vec::IntoIter<Option<U>>
}

impl<T: ?Sized, U> Clone for IdMapIter<'_, T, U> {
    fn clone(&self) -> Self {
        let slots = self.slots.clone();
        Self { slots, ..*self }
    }
}

impl<T: ?Sized, U: Clone> Clone for IdMapIntoIter<T, U> {
    fn clone(&self) -> Self {
        let slots = self.slots.clone();
        Self { slots, ..*self }
    }
}
