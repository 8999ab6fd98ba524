use core::fmt;

use crate::counted::Texts;

/// The sizes and limits of one type of [`Atom`](crate::Atom), whose `pool()` gives it.
///
/// It holds only the text that is counted. A preset, or text of up to 7 bytes, is in none of these
/// figures, and is never refused.
///
/// ```
/// flyweight::atoms!(struct Agent;);
///
/// Agent::pool().set_limit(1);
/// let firefox = Agent::new("Mozilla/5.0");
/// assert!(Agent::try_new("curl/8.5.0").is_err() && Agent::try_new("wget").is_ok());
/// assert_eq!((Agent::pool().len(), Agent::pool().text_len()), (1, 11));
///
/// drop(firefox);
/// assert!(Agent::pool().is_empty() && Agent::try_new("curl/8.5.0").is_ok());
/// ```
pub struct AtomPool {
    pub(crate) texts: Texts,
}

impl AtomPool {
    #[doc(hidden)]
    pub const fn __new() -> Self {
        Self {
            texts: Texts::new(),
        }
    }

    counted_sizes!(texts);
    counted_text_sizes!(texts);
}

impl fmt::Debug for AtomPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AtomPool")
            .field("len", &self.len())
            .field("text_len", &self.text_len())
            .finish_non_exhaustive()
    }
}
