use core::convert::Infallible;
use core::fmt;

/// Why a `try_` method did not create a value. That value used no id and kept no memory.
///
/// ```
/// use flyweight::{Error, Interner};
///
/// let numbers: Interner<String, u8> = Interner::new();
/// numbers.set_limit(1);
/// let parse = |text| numbers.try_get_or_insert_with(text, |text: &str| text.parse());
///
/// assert!(matches!(parse("seven"), Err(Error::Build(_))));
/// assert_eq!(*parse("7").unwrap(), 7);
/// assert_eq!(parse("8"), Err(Error::Full));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error<E = Infallible> {
    /// The key is new, and the pool already holds as many values as its limit allows. In a pool
    /// of strings or slices, the text limit may also be the one that leaves no room.
    Full,
    /// The closure that builds the value failed with this error.
    Build(E),
}

impl<E: From<Error>> Error<E> {
    /// The closure's own error, or else [`Full`](Self::Full) converted into one.
    ///
    /// It lets a closure that uses the pool again pass errors up with `?`. It works for
    /// `io::Error`, for boxed errors, and for any of yours that is `From<flyweight::Error>`.
    pub fn flatten(self) -> E {
        match self {
            Self::Full => Error::Full.into(),
            Self::Build(error) => error,
        }
    }
}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::new(std::io::ErrorKind::QuotaExceeded, error)
    }
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("the interner is full: it has reached its limit of values or, in a pool of strings or slices, of text"),
            Self::Build(error) => error.fmt(f),
        }
    }
}

impl<E: core::error::Error> core::error::Error for Error<E> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Full => None,
            Self::Build(error) => error.source(),
        }
    }
}

/// Turns a `try_` method into its panicking twin.
#[inline(always)]
#[track_caller]
pub fn expect_room<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(Error::Full) => full(),
    }
}

#[cold]
#[track_caller]
fn full() -> ! {
    let error: Error = Error::Full;
    panic!(
        "{error}; raise it with `set_limit` or `set_text_limit`, or call the `try_` method to get an error instead"
    )
}

#[cold]
#[track_caller]
pub(crate) fn unknown_id(id: u32, len: usize) -> ! {
    panic!("id {id} is unknown to this interner, whose length is {len}")
}
