use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};

use super::{Current, stack};
use crate::saving::expect_end;

std::thread_local!(pub(super) static TABLE: Current<Loaded> = const { Current::new() });

pub(super) struct Loaded {
    /// The handle of each entry, or `None` while the entry is being read, and if that failed.
    handles: Vec<Option<Entry>>,
    /// The number of the innermost entry that is being read, or 0.
    innermost: usize,
    is_binary: bool,
    /// Whether `to_bytes` is reading what it has just written.
    #[cfg(feature = "save-once")]
    is_on_trial: bool,
    /// The text of the library's last error, which postcard drops.
    pub(super) cause: Option<String>,
}

impl Loaded {
    pub(super) fn new(is_binary: bool) -> Self {
        Self {
            handles: Vec::new(),
            innermost: 0,
            is_binary,
            #[cfg(feature = "save-once")]
            is_on_trial: false,
            cause: None,
        }
    }

    #[cfg(feature = "save-once")]
    pub(super) fn on_trial() -> Self {
        Self {
            is_on_trial: true,
            ..Self::new(true)
        }
    }

    fn slot(&self, number: u64) -> Option<&Option<Entry>> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        self.handles.get(index)
    }

    /// Fails with the number that was due.
    fn begin(&mut self, number: u64) -> Result<Begun, usize> {
        // An untagged enum tries whatever looks like an entry, so a failed one gives its number up.
        let has_failed = number > self.innermost as u64 && matches!(self.slot(number), Some(None));
        if has_failed {
            self.handles.truncate(number as usize - 1);
        }
        let due = self.handles.len() + 1;
        if number != due as u64 {
            return Err(due);
        }
        self.handles.push(None);
        let outer = self.innermost;
        self.innermost = due;
        Ok(Begun { number: due, outer })
    }

    fn end(&mut self, entry: Begun, handle: Option<Entry>) {
        self.handles[entry.number - 1] = handle;
        self.innermost = entry.outer;
    }
}

pub(super) type Intern<Handle> = fn(&str) -> Result<Handle, crate::Error>;

struct Entry {
    handle: Box<dyn Any>,
    /// Reads the handle, if it is a symbol or an atom.
    text_of: Option<fn(&dyn Any) -> &str>,
}

/// Lets a symbol or an atom follow a reference to an entry that was loaded as another type of those.
/// So a program can change the type of some fields, and keep its files.
pub(super) struct AsText<Handle> {
    pub(super) text_of: fn(&dyn Any) -> &str,
    pub(super) intern: Intern<Handle>,
}

struct Begun {
    number: usize,
    /// What was the innermost entry before.
    outer: usize,
}

pub(super) fn with_table<R>(action: impl FnOnce(&mut Loaded) -> R) -> Option<R> {
    TABLE.with(|current| current.with(action))
}

pub(crate) fn note_cause(cause: &impl ToString) {
    with_table(|table| table.cause = Some(cause.to_string()));
}

fn refusal<E: Error>(cause: fmt::Arguments<'_>) -> E {
    note_cause(&cause);
    E::custom(cause)
}

/// What the innermost wrapper knows of its format, or `None` outside any.
pub(super) fn format_is_binary() -> Option<bool> {
    with_table(|table| table.is_binary)
}

/// The position of the innermost entry, if `to_bytes` is reading it.
#[cfg(feature = "save-once")]
pub(super) fn position_on_trial() -> Option<usize> {
    with_table(|table| table.innermost.checked_sub(1).filter(|_| table.is_on_trial)).flatten()
}

/// Loads what [`save`](super::save) wrote. `seed` reads the bare value, and gives its handle.
pub(crate) fn load<'de, D: Deserializer<'de>, Seed>(
    seed: Seed,
    deserializer: D,
) -> Result<Seed::Value, D::Error>
where
    Seed: DeserializeSeed<'de, Value: Clone + PartialEq + 'static>,
{
    let reader = EntryOrReference {
        seed,
        may_repeat: false,
        as_text: None,
    };
    reader.load(deserializer)
}

pub(super) struct EntryOrReference<Seed, Handle> {
    pub(super) seed: Seed,
    /// Whether an entry may be read again, provided that it gives the same handle.
    pub(super) may_repeat: bool,
    pub(super) as_text: Option<AsText<Handle>>,
}

impl<'de, Seed, Handle> EntryOrReference<Seed, Handle>
where
    Seed: DeserializeSeed<'de, Value = Handle>,
    Handle: Clone + PartialEq + 'static,
{
    /// Outside a wrapper it reads the bare value.
    pub(super) fn load<D: Deserializer<'de>>(self, deserializer: D) -> Result<Handle, D::Error> {
        match with_table(|_| ()) {
            Some(()) => deserializer.deserialize_seq(self),
            None => self.seed.deserialize(deserializer),
        }
    }
}

impl<'de, Seed> Visitor<'de> for EntryOrReference<Seed, Seed::Value>
where
    Seed: DeserializeSeed<'de, Value: Clone + PartialEq + 'static>,
{
    type Value = Seed::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a SaveOnce entry `[number, value]`, or a reference `[number]`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Seed::Value, A::Error> {
        let Some(number) = items.next_element()? else {
            return Err(Error::invalid_length(0, &self));
        };
        let text_of = self.as_text.as_ref().map(|it| it.text_of);
        // Where an entry may be read again, an untagged enum may be telling its variants by their types.
        let intern = self.as_text.as_ref().map(|it| it.intern);
        let intern = intern.filter(|_| !self.may_repeat);
        let mut begun = None;
        let value = EntryValue {
            number,
            seed: self.seed,
            may_repeat: self.may_repeat,
            begun: &mut begun,
        };
        let outcome = match items.next_element_seed(value) {
            Ok(Some(handle)) => expect_end(items).map(|()| handle),
            Ok(None) => follow_reference(number, intern),
            Err(error) => Err(error),
        };
        if let Some(entry) = begun {
            let handle = outcome.as_ref().ok().map(|it| Box::new(it.clone()) as _);
            let loaded = handle.map(|handle| Entry { handle, text_of });
            with_table(|table| table.end(entry, loaded));
        }
        outcome
    }
}

/// Reads the value that follows a number. Only its being there shows that this is an entry.
struct EntryValue<'b, Seed> {
    number: u64,
    seed: Seed,
    may_repeat: bool,
    begun: &'b mut Option<Begun>,
}

impl<'de, Seed> DeserializeSeed<'de> for EntryValue<'_, Seed>
where
    Seed: DeserializeSeed<'de, Value: Clone + PartialEq + 'static>,
{
    type Value = Seed::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Seed::Value, D::Error> {
        let number = self.number;
        let seed = self.seed;
        let due = match with_table(|table| table.begin(number)).expect("inside a wrapper") {
            Ok(entry) => {
                *self.begun = Some(entry);
                return stack::for_entry(|| seed.deserialize(deserializer))
                    .map_err(Error::custom)?;
            }
            Err(due) => due,
        };
        if self.may_repeat && number < due as u64 {
            let earlier = follow_reference::<_, D::Error>(number, None)?;
            if seed.deserialize(deserializer)? == earlier {
                return Ok(earlier);
            }
        }
        Err(refusal(format_args!(
            "SaveOnce entry {number} was read where entry {due} was due; entries must be read in \
             the order, and the format, in which they were written"
        )))
    }
}

/// With `intern`, the entry may be any symbol or atom.
fn follow_reference<Handle: Clone + 'static, E: Error>(
    number: u64,
    intern: Option<Intern<Handle>>,
) -> Result<Handle, E> {
    let handle_of = |entry: &Entry| match entry.handle.downcast_ref::<Handle>() {
        Some(handle) => Some(Ok(handle.clone())),
        None => Some(intern?(entry.text_of?(&*entry.handle))),
    };
    let found = with_table(|table| table.slot(number)?.as_ref().map(handle_of));
    match found.flatten() {
        Some(Some(handle)) => handle.map_err(|full| refusal(format_args!("{full}"))),
        Some(None) => Err(refusal(format_args!(
            "SaveOnce entry {number} is referred to as `{}`, but has another type",
            type_name::<Handle>()
        ))),
        None => Err(refusal(format_args!(
            "SaveOnce entry {number} is unknown: it is referred to before it has been read, as when \
             a value holds a handle to itself"
        ))),
    }
}
