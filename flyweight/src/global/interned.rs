use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU32;
use core::ops::Deref;

use super::Global;
use crate::{Handle, Id, ToId};

/// A handle to a value in its type's global factory, which lives as long as the process.
///
/// It takes 4 bytes, in an `Option` too, is `Copy`, and derefs with no factory at hand. Equality and
/// hashing go by identity and never read the value. Ordering goes by value, so that sorted output
/// does not depend on which thread came first.
///
/// `Debug`, `Ord` and saving go to the value, and so recurse through the handles that it holds. A
/// long chain can overflow the stack in them, and serde_json refuses to load 128 levels of nesting
/// or more. Link deep structures by [`Id`].
///
/// It must not cross between [dynamic libraries](crate::manual::choosing#dynamic-libraries).
///
/// ```
/// use flyweight::{Flyweight, Interned};
///
/// #[derive(Flyweight, Debug)]
/// #[flyweight(global)]
/// struct Country {
///     code: String,
/// }
///
/// let from_key: Interned<Country> = CountryFactory::global().get("NZ");
/// let from_value = Interned::new(Country { code: "NZ".into() });
/// assert_eq!(from_key, from_value);
/// assert_eq!(from_key.code, "NZ");
/// ```
#[repr(transparent)]
pub struct Interned<T>(Id<T>);

impl<T: Global> Interned<T> {
    /// Interns `value` in the global factory.
    ///
    /// # Panics
    ///
    /// If the key is new and the factory's limit is reached.
    #[track_caller]
    pub fn new(value: T) -> Self {
        T::__factory().intern_owned(value)
    }

    /// The plain reference, which unlike `&*this` lasts as long as the process.
    #[inline]
    pub fn into_ref(this: Self) -> &'static T {
        &T::__factory()[this.0]
    }
}

impl<T> Interned<T> {
    /// The value's id in the global factory. It depends on what the process interned before.
    #[inline]
    pub fn to_id(self) -> Id<T> {
        self.0
    }
}

impl<T> Handle for Interned<T> {
    type Value = T;
    type Named = T;
    type Ref<'f>
        = Self
    where
        T: 'f;
    type Id = Id<T>;

    #[inline(always)]
    fn __from_number(number: NonZeroU32) -> Self {
        Self(Id::from_raw(number))
    }

    #[inline(always)]
    fn __to_number(self) -> NonZeroU32 {
        self.0.raw()
    }

    #[inline(always)]
    fn __found(number: NonZeroU32, _: &T) -> Self {
        Self::__from_number(number)
    }
}

// It is not `Into<Id<T>>`, or a scoped factory of `T` would take it too.
#[diagnostic::do_not_recommend]
impl<T> ToId<Self> for Interned<T> {
    #[inline(always)]
    fn __number(self) -> NonZeroU32 {
        self.0.raw()
    }
}

impl<T: Global> Deref for Interned<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        Self::into_ref(*self)
    }
}

impl<T: Global> From<T> for Interned<T> {
    #[track_caller]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Global + Default> Default for Interned<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T: Global + Ord> PartialOrd for Interned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By `T::cmp`, and then by id, so that it agrees with equality.
impl<T: Global + Ord> Ord for Interned<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        T::cmp(self, other).then(self.0.cmp(&other.0))
    }
}

forward_formatting!(Interned<T>, Global);
