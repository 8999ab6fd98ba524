use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt;

use super::RemapError;
use crate::Id;

/// The `T` of an `Id<T>`.
#[derive(Clone, Copy)]
pub(super) struct IdType {
    pub(super) key: TypeId,
    pub(super) name: &'static str,
}

impl IdType {
    #[inline]
    pub(super) fn of<T: ?Sized + 'static>() -> Self {
        Self {
            key: TypeId::of::<T>(),
            name: type_name::<T>(),
        }
    }
}

/// A factory whose values move.
#[derive(Clone)]
pub(super) struct Given {
    pub(super) ty: IdType,
    pub(super) len: usize,
}

/// A value in one of the given factories.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) part: usize,
    pub(super) id: Id<()>,
}

/// The types that take part in a merge or a sweep. A position in `given` is called a part.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) given: Vec<Given>,
    pub(super) kept: Vec<IdType>,
}

impl Listing {
    /// Fails if the ids of some type could mean two things.
    pub(super) fn check(&self) -> Result<(), RemapError> {
        for (part, Given { ty, .. }) in self.given.iter().enumerate() {
            let earlier = self.given[..part].iter().map(|given| &given.ty);
            if earlier.chain(&self.kept).any(|other| other.key == ty.key) {
                return Err(RemapError::RepeatedType { type_name: ty.name });
            }
        }
        Ok(())
    }

    pub(super) fn show(&self, title: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given: Vec<_> = self.given.iter().map(|given| given.ty.name).collect();
        let kept: Vec<_> = self.kept.iter().map(|ty| ty.name).collect();
        let mut fields = f.debug_struct(title);
        fields.field("with", &given).field("keep", &kept).finish()
    }
}
