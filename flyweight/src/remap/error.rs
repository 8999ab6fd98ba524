use core::fmt;

/// Why a method of [`Pools`](crate::Pools) failed.
///
/// Every kind but [`Filled`](Self::Filled) is found before anything changes. A `type_name` is the
/// `T` of an `Id<T>`, as [`core::any::type_name`] spells it, and an `id` is that id's number.
/// `holder_type_name` and `holder_id` say the same of the value that holds the id.
///
/// ```
/// use flyweight::{Id, Pools, RemapError, StrPool};
///
/// #[derive(Default, Pools)]
/// struct Words(#[pool] StrPool);
///
/// let error = Words::default().check(&Id::<str>::new(7)).unwrap_err();
/// assert!(matches!(error, RemapError::UnknownId { id: 7, .. }));
/// assert_eq!(error.to_string(), "id 7 of `str` is unknown to its pool");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemapError {
    /// The struct has no pool for the type of this id.
    #[non_exhaustive]
    UnlistedType { type_name: &'static str, id: u32 },
    /// This id is higher than any in its pool.
    #[non_exhaustive]
    UnknownId { type_name: &'static str, id: u32 },
    /// Two of the struct's pools, kept or not, have one type of id.
    #[non_exhaustive]
    RepeatedType { type_name: &'static str },
    /// A value of a kept pool, which cannot be rewritten, holds an id that moves.
    #[non_exhaustive]
    MovingIdInKeptPool {
        type_name: &'static str,
        id: u32,
        holder_type_name: &'static str,
        holder_id: u32,
    },
    /// In a sweep or a merge, this id moves, but is in an object that others can see: behind an `Rc`
    /// or an `Arc` that has another holder, strong or weak, or behind an `Interned` or a `Shared`.
    #[non_exhaustive]
    MovingIdIsShared {
        type_name: &'static str,
        id: u32,
        pointer_type_name: &'static str,
    },
    /// In a check, the ids in this value lead back to it.
    #[non_exhaustive]
    Cycle { type_name: &'static str, id: u32 },
    /// In a merge, one of their values names itself, or a value that was made after it. Where
    /// values of several pools wait for each other, this is one link of that cycle.
    #[non_exhaustive]
    LaterId {
        type_name: &'static str,
        id: u32,
        holder_type_name: &'static str,
        holder_id: u32,
    },
    /// In a merge, they use this id of a kept pool, and ours has no equal value under it.
    #[non_exhaustive]
    KeptPoolsDiffer { type_name: &'static str, id: u32 },
    /// In a merge, a limit of our pool leaves no room for this value of theirs. A value that we have
    /// already needs no room, unless it holds an id that moves.
    #[non_exhaustive]
    NoRoom { type_name: &'static str, id: u32 },
    /// Other threads filled our pool during a merge, and it refused this value of theirs. Every pool
    /// is still usable, but their values are partly lost, and their ids are invalid.
    #[non_exhaustive]
    Filled { type_name: &'static str, id: u32 },
}

impl fmt::Display for RemapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnlistedType { type_name, id } => write!(
                f,
                "id {id} of `{type_name}` was reached, but the struct has no pool of that type; \
                 add the pool as a field with `#[pool]`, or `#[pool(kept)]` if others share it; \
                 for a process-wide symbol, call `pool()` first"
            ),
            Self::UnknownId { type_name, id } => {
                write!(f, "id {id} of `{type_name}` is unknown to its pool")
            }
            Self::RepeatedType { type_name } => write!(
                f,
                "two pools have ids of `{type_name}`, which cannot be told apart; declare a type \
                 for each pool of text with `symbols!`, or wrap one pool's values in a new type"
            ),
            Self::MovingIdInKeptPool {
                type_name,
                id,
                holder_type_name,
                holder_id,
            } => write!(
                f,
                "value {holder_id} of the kept pool of `{holder_type_name}` holds id {id} of \
                 `{type_name}`, which moves; mark both pools `#[pool]`, or both `#[pool(kept)]`"
            ),
            Self::MovingIdIsShared {
                type_name,
                id,
                pointer_type_name,
            } => write!(
                f,
                "id {id} of `{type_name}` moves, but cannot be rewritten behind a shared \
                 `{pointer_type_name}`; put the shared value in a pool (a `SlicePool` for a list) \
                 and hold its id, or mark the pool of `{type_name}` `#[pool(kept)]`; an `Rc` or an \
                 `Arc` is rewritten if you first drop its other holders, weak ones too"
            ),
            Self::Cycle { type_name, id } => {
                write!(f, "the ids in value {id} of `{type_name}` lead back to it")
            }
            Self::LaterId {
                type_name,
                id,
                holder_type_name,
                holder_id,
            } => write!(
                f,
                "value {holder_id} of `{holder_type_name}` names id {id} of `{type_name}`, which \
                 cannot be moved before it; a value may name only those that were made before it"
            ),
            Self::KeptPoolsDiffer { type_name, id } => write!(
                f,
                "id {id} of `{type_name}` does not name the same value in our kept pool as in \
                 theirs; have both sides share one pool, or mark it `#[pool]`"
            ),
            Self::NoRoom { type_name, id } => write!(
                f,
                "a limit of the pool of `{type_name}` leaves no room for their id {id}"
            ),
            Self::Filled { type_name, id } => write!(
                f,
                "the pool of `{type_name}` was filled during the merge, and refused their id \
                 {id}; the ids that were being moved are invalid"
            ),
        }
    }
}

impl core::error::Error for RemapError {}
