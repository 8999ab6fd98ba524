//! Values that are freed when their last handle drops. All but `raw/` is safe code.

#[macro_use]
mod sizes;

mod factory;
mod limits;
mod pool;
mod raw;
mod release;
mod shared;
mod store;
mod weak;

pub use self::factory::{CountedFactory, GlobalCounted};
pub use self::pool::CountedPool;
pub(crate) use self::raw::Texts;
pub use self::raw::{AtomType, Countable, Word};
pub use self::shared::Shared;
pub use self::weak::WeakShared;
