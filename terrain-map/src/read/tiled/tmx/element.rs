//! An element's start tag, and its attributes.

use std::{borrow::Cow, str::FromStr};

use quick_xml::{
    XmlVersion,
    events::{BytesStart, attributes::Attribute},
};

use crate::{
    memory,
    printable::{abridged, excerpt},
    read::{ReadError, error::quoted, tiled::limits},
};

/// Finding one that is repeated takes memory for each.
const MAX_ATTRIBUTES: usize = 1024;

pub struct Element<'a> {
    file: &'a str,
    tag: BytesStart<'a>,
    pub offset: usize,
}

pub fn not_xml(error: &dyn ToString) -> String {
    format!("the XML is broken: {}", abridged(&error.to_string()))
}

impl<'a> Element<'a> {
    /// Fails if an attribute is malformed or repeated.
    pub fn new(file: &'a str, tag: BytesStart<'a>, offset: usize) -> Result<Self, ReadError> {
        let element = Self { file, tag, offset };
        for (index, attribute) in element.tag.attributes().enumerate() {
            attribute.map_err(|error| element.error(not_xml(&error)))?;
            if index == MAX_ATTRIBUTES {
                let cause = format!("an element is over the limit of {MAX_ATTRIBUTES} attributes");
                return Err(element.error(cause));
            }
        }
        Ok(element)
    }

    pub fn name(&self) -> &str {
        str::from_utf8(self.tag.name().0).unwrap_or_default()
    }

    /// A name or another short attribute.
    pub fn attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>, ReadError> {
        let Some(found) = self.find(name) else {
            return Ok(None);
        };
        limits::check_text(name, found.value.len(), |cause| self.error(cause))?;
        self.value_of(&found).map(Some)
    }

    /// An attribute of any length, which is empty if it is absent.
    pub fn long_attribute(&self, name: &str) -> Result<Cow<'_, str>, ReadError> {
        let Some(found) = self.find(name) else {
            return Ok(Cow::default());
        };
        // The parser copies it, and again into an error.
        memory::check_room(4 * found.value.len())?;
        self.value_of(&found)
    }

    fn find(&self, name: &str) -> Option<Attribute<'_>> {
        // `new` has refused the tags for which this fails.
        self.tag.try_get_attribute(name).ok()?
    }

    fn value_of<'t>(&self, attribute: &Attribute<'t>) -> Result<Cow<'t, str>, ReadError> {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        value.map_err(|error| self.error(not_xml(&error)))
    }

    /// An attribute's text, which is empty if the attribute is absent.
    pub fn string(&self, name: &str) -> Result<String, ReadError> {
        Ok(self.attribute(name)?.unwrap_or_default().into_owned())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, ReadError> {
        let parse = |value: Cow<str>| {
            value.trim().parse().map_err(|_| {
                let value = quoted(&value);
                self.error(format!("{name} {value} is not a whole number in range"))
            })
        };
        self.attribute(name)?.map(parse).transpose()
    }

    pub fn required_number<T: FromStr>(&self, name: &str) -> Result<T, ReadError> {
        self.number(name)?.ok_or_else(|| self.lacks(name))
    }

    /// Numbers that may never be needed, and so are NaN, and no error yet, if they are none.
    pub fn measures<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[Option<f64>; N], ReadError> {
        let mut measures = [None; N];
        for (measure, name) in measures.iter_mut().zip(names) {
            let text = self.attribute(name)?;
            *measure = text.map(|it| it.trim().parse().unwrap_or(f64::NAN));
        }
        Ok(measures)
    }

    /// Like [`measures`](Self::measures), with 0 for those that are absent.
    pub fn measures_or_zero<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[f64; N], ReadError> {
        Ok(self.measures(names)?.map(Option::unwrap_or_default))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, ReadError> {
        Ok(self.attribute(name)?.map(|it| it != "0" && it != "false"))
    }

    pub fn lacks(&self, attribute: &str) -> ReadError {
        self.error(format!("<{}> has no `{attribute}`", excerpt(self.name())))
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.file, self.offset, message)
    }
}
