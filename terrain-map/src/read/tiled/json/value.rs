//! JSON as slices of its text, so that what is not asked for takes no memory.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer as _,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Deserializer, value::RawValue};

use crate::{
    memory,
    printable::abridged,
    read::{
        ReadError,
        error::{line_at, quoted},
        tiled::limits::{self, MAX_DEPTH},
    },
};

/// What is kept of an object is a few small allocations, which would abort if they failed.
const BYTES_PER_OBJECT: usize = 4096;
/// No key that we know is longer, even with every letter escaped.
const MAX_KEY_BYTES: usize = 128;

/// A value, or the lack of one.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    file: &'a str,
    /// A part of `file`. It is empty for a key that is absent.
    pub raw: &'a str,
    /// The key that it stands under, for messages.
    key: &'static str,
}

/// The members of an object that were asked for.
pub struct Fields<'a>(Vec<Json<'a>>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Json<'a> {
        let found = self.0.iter().find(|it| it.key == key);
        *found.expect("the key is among those that were asked for")
    }
}

impl<'a> Json<'a> {
    /// The syntax is checked when the value is first looked into.
    pub fn open(file: &'a str) -> Result<Self, ReadError> {
        check_depth(file)?;
        Ok(Self {
            file,
            raw: file.trim_start(),
            key: "the file",
        })
    }

    pub fn is_absent(self) -> bool {
        matches!(self.raw, "" | "null")
    }

    pub fn is_object(self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.raw.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.raw.starts_with('"')
    }

    /// The members of an object that have these keys. None of them may be given twice.
    pub fn fields(self, keys: &[&'static str]) -> Result<Fields<'a>, ReadError> {
        memory::check_room(BYTES_PER_OBJECT)?;
        let raw = &self.raw[..0];
        let mut fields: Vec<_> = keys.iter().map(|&key| Self { raw, key, ..self }).collect();
        self.members(|key, value| {
            if key.raw.len() > MAX_KEY_BYTES {
                return Ok(());
            }
            let name = key.text()?;
            match fields.iter_mut().find(|it| it.key == name) {
                Some(field) if field.raw.is_empty() => field.raw = value.raw,
                Some(_) => return Err(key.fault(&format!("`{name}` is given twice"))),
                None => {}
            }
            Ok(())
        })?;
        Ok(Fields(fields))
    }

    /// Shows `visit` each key of an object, with its value.
    pub fn members(
        self,
        mut visit: impl FnMut(Self, Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if !self.is_object() {
            return Err(self.is_not("an object"));
        }
        self.walk(&mut visit)
    }

    /// Shows `visit` each item of an array. An absent one has none.
    pub fn items(
        self,
        mut visit: impl FnMut(Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if self.is_absent() {
            return Ok(());
        }
        if !self.is_array() {
            return Err(self.is_not("an array"));
        }
        self.walk(&mut |_, item| visit(item))
    }

    fn walk(self, visit: &mut Visit<'a, '_>) -> Result<(), ReadError> {
        let mut walk = Walk {
            parent: self,
            visit,
            failure: None,
        };
        let mut parser = Deserializer::from_str(self.raw);
        let parsed = parser.deserialize_any(&mut walk);
        let parsed = parsed.and_then(|()| parser.end());
        parsed.map_err(|error| walk.failure.unwrap_or_else(|| self.broken(&error)))
    }

    /// A string of any length.
    pub fn text(self) -> Result<Cow<'a, str>, ReadError> {
        if !self.is_string() {
            return Err(self.is_not("a string"));
        }
        if !self.raw.contains('\\') {
            return Ok(self.raw[1..self.raw.len() - 1].into());
        }
        // The text is copied by way of a buffer that doubles.
        memory::check_room(3 * self.raw.len())?;
        let text = String::deserialize(&mut Deserializer::from_str(self.raw));
        text.map(Cow::Owned).map_err(|error| self.broken(&error))
    }

    /// A name or another short string.
    pub fn string(self) -> Result<Option<String>, ReadError> {
        if self.is_absent() {
            return Ok(None);
        }
        limits::check_text(self.key, self.raw.len(), |cause| self.error(cause))?;
        Ok(Some(self.text()?.into_owned()))
    }

    pub fn flag(self) -> Result<Option<bool>, ReadError> {
        if self.is_absent() {
            return Ok(None);
        }
        let flag = self.raw.parse().map_err(|_| self.is_not("true or false"))?;
        Ok(Some(flag))
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Result<Option<T>, ReadError> {
        let convert = |number: f64| {
            let whole = (number.fract() == 0.0).then_some(number as i64);
            let whole = whole.and_then(|it| it.try_into().ok());
            whole.ok_or_else(|| self.is_not("a whole number in range"))
        };
        self.measure().map(convert).transpose()
    }

    /// A number that may never be needed, and so is NaN, and no error yet, if it is none.
    pub fn measure(self) -> Option<f64> {
        (!self.is_absent()).then(|| self.raw.parse().unwrap_or(f64::NAN))
    }

    /// Where the value begins in its file.
    pub fn offset(self) -> usize {
        self.raw.as_ptr().addr() - self.file.as_ptr().addr()
    }

    pub fn error(self, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.file, self.offset(), message)
    }

    pub fn is_not(self, expected: &str) -> ReadError {
        let found = quoted(self.raw);
        self.fault(&format!("{} {found} is not {expected}", self.key))
    }

    fn fault(self, cause: &str) -> ReadError {
        self.error(not_as_written(cause))
    }

    fn broken(self, error: &serde_json::Error) -> ReadError {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").unzip().0;
        let first_line = line_at(self.file.as_bytes(), self.offset());
        ReadError::at(
            first_line + error.line().saturating_sub(1),
            not_as_written(&abridged(cause.unwrap_or(&message))),
        )
    }
}

fn not_as_written(cause: &str) -> String {
    format!("the JSON is not as Tiled writes it: {cause}")
}

/// serde_json does not count the levels of a value that it passes over.
fn check_depth(file: &str) -> Result<(), ReadError> {
    let mut bytes = file.bytes().enumerate();
    let mut depth = 0_usize;
    let mut is_in_string = false;
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            let message =
                format!("arrays and objects are nested deeper than the limit of {MAX_DEPTH}");
            return Err(ReadError::at_offset(file, offset, message));
        }
    }
    Ok(())
}

/// Takes a key and its value. An item of an array is its own key.
type Visit<'a, 'v> = dyn FnMut(Json<'a>, Json<'a>) -> Result<(), ReadError> + 'v;

/// One pass over an object or an array.
struct Walk<'a, 'w, 'v> {
    parent: Json<'a>,
    visit: &'w mut Visit<'a, 'v>,
    /// serde's errors cannot carry ours.
    failure: Option<ReadError>,
}

impl<'a> Walk<'a, '_, '_> {
    fn show<E: de::Error>(&mut self, key: &'a RawValue, value: &'a RawValue) -> Result<(), E> {
        let [key, value] = [key, value].map(|it| Json {
            raw: it.get(),
            ..self.parent
        });
        (self.visit)(key, value).map_err(|error| {
            self.failure = Some(error);
            E::custom("stopped")
        })
    }
}

impl<'a> Visitor<'a> for &mut Walk<'a, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry()? {
            self.show(key, value)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.show(item, item)?;
        }
        Ok(())
    }
}
