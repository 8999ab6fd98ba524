//! The types of the process-wide symbols, whose ids never move and so need no field. An `Id<T>` has
//! no bound by which to ask `T`, so each type is registered here when its pool is made.

use core::any::TypeId;
#[cfg(feature = "std")]
use std::{sync::Mutex, vec::Vec};

#[cfg(feature = "std")]
static TYPES: Mutex<Vec<TypeId>> = Mutex::new(Vec::new());

#[cfg(feature = "std")]
pub(crate) fn register<T: 'static>() {
    let mut types = TYPES.lock().expect("nothing panics under this lock");
    types.push(TypeId::of::<T>());
}

pub(super) fn is_registered(_key: TypeId) -> bool {
    #[cfg(feature = "std")]
    return TYPES.lock().is_ok_and(|types| types.contains(&_key));
    #[cfg(not(feature = "std"))]
    false
}
