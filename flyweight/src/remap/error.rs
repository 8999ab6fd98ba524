use core::fmt;

/// Why a [`Merge`](crate::Merge) or a [`Sweep`](crate::Sweep) failed.
///
/// Every kind but [`Filled`](Self::Filled) is found before anything changes. A `type_name` is the
/// `T` of an `Id<T>`, as [`core::any::type_name`] spells it, and an `id` is that id's number.
///
/// ```
/// use flyweight::{Id, RemapError, StrPool, Sweep};
///
/// let mut words = StrPool::new();
/// let mut stray: Id<str> = Id::new(7).unwrap();
///
/// let error = Sweep::new().with(&mut words).run(&mut stray).unwrap_err();
/// assert!(matches!(error, RemapError::UnknownId { id: 7, .. }));
/// assert_eq!(error.to_string(), "id 7 of `str` is unknown to its factory");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemapError {
    /// An id was reached whose type was passed to neither `with` nor `keep`.
    #[non_exhaustive]
    UnlistedType {
        /// The type that was left out.
        type_name: &'static str,
        /// The id that was reached.
        id: u32,
    },
    /// An id was reached that is higher than any in its factory.
    #[non_exhaustive]
    UnknownId {
        /// The type of the factory's values.
        type_name: &'static str,
        /// The id that was reached.
        id: u32,
    },
    /// Two factories have one type, or a factory's type was also passed to `keep`.
    #[non_exhaustive]
    RepeatedType {
        /// The type that was listed twice.
        type_name: &'static str,
    },
    /// In a merge, one of their values names itself, or a value that was made after it. Where
    /// values of several factories wait for each other, this is one link of that circle.
    #[non_exhaustive]
    LaterId {
        /// The type of the value that is named.
        type_name: &'static str,
        /// The id of the value that is named.
        id: u32,
        /// The type of the value that names it.
        holder_type_name: &'static str,
        /// The id of the value that names it.
        holder_id: u32,
    },
    /// In a merge, a limit of our factory leaves no room for all of their values. Those that both
    /// sides have are counted too.
    #[non_exhaustive]
    NoRoom {
        /// The type of the factory's values.
        type_name: &'static str,
        /// Their first value for which there is no room.
        id: u32,
    },
    /// Other threads filled our factory while a merge was moving values into it. Every factory is
    /// still usable, but their values are partly lost, and their ids are void.
    #[non_exhaustive]
    Filled {
        /// The type of the factory's values.
        type_name: &'static str,
        /// Their value that was refused.
        id: u32,
    },
}

impl fmt::Display for RemapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnlistedType { type_name, id } => write!(
                f,
                "id {id} of `{type_name}` was reached, but that type is neither given nor kept; \
                 pass its factory to `with`, or call `keep::<{type_name}>()`"
            ),
            Self::UnknownId { type_name, id } => {
                write!(f, "id {id} of `{type_name}` is unknown to its factory")
            }
            Self::RepeatedType { type_name } => write!(
                f,
                "`{type_name}` is listed twice; ids are known by their type, so it may have one \
                 factory or be kept"
            ),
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
            Self::NoRoom { type_name, id } => write!(
                f,
                "a limit of the factory of `{type_name}` leaves no room for their values from id \
                 {id} on; those that it has already are counted too"
            ),
            Self::Filled { type_name, id } => write!(
                f,
                "the factory of `{type_name}` was filled during the merge, and refused their id \
                 {id}; the ids that were being moved are void"
            ),
        }
    }
}

impl core::error::Error for RemapError {}
