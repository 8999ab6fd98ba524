//! XML as nested elements, read in one pass.

use std::{borrow::Cow, str::FromStr};

use quick_xml::{
    Reader, XmlVersion, escape,
    events::{BytesStart, Event},
};

use super::MAX_DEPTH;
use crate::{
    memory::{self, OutOfMemory},
    printable::{abridged, excerpt},
    read::ReadError,
    read::error::quoted,
};

/// What is kept of an element is many small allocations, which would abort if they failed. So
/// there must be room for a batch of them.
const BATCH_ELEMENTS: usize = 1024;
const BATCH_BYTES: usize = 1024 * BATCH_ELEMENTS;

pub struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The elements that are open.
    depth: usize,
    elements_read: usize,
}

/// An element's start tag.
pub struct Element<'a> {
    text: &'a str,
    tag: BytesStart<'a>,
    pub offset: usize,
}

enum Node<'a> {
    Start(Element<'a>),
    Text(Cow<'a, str>),
    End,
}

impl<'a> Xml<'a> {
    /// Reads up to the root element's start tag.
    pub fn open(text: &'a str) -> Result<(Self, Element<'a>), ReadError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self {
            text,
            reader,
            depth: 0,
            elements_read: 0,
        };
        loop {
            if let Node::Start(root) = xml.next()? {
                return Ok((xml, root));
            }
        }
    }

    /// Reads to the end of the element that was started last, and gives its own text.
    ///
    /// Each child is shown to `visit`, which may read it by calling this again, or leave it.
    pub fn content(
        &mut self,
        mut visit: impl FnMut(&mut Self, Element<'a>) -> Result<(), ReadError>,
    ) -> Result<Cow<'a, str>, ReadError> {
        let (depth, mut text, mut has_children) = (self.depth, Cow::from(""), false);
        while self.depth >= depth {
            let is_own = self.depth == depth;
            match self.next()? {
                Node::Start(child) if is_own => {
                    has_children = true;
                    visit(self, child)?;
                }
                Node::Text(_) if has_children => {}
                Node::Text(piece) if text.is_empty() => text = piece,
                Node::Text(piece) => append(&mut text, &piece)?,
                Node::Start(_) | Node::End => {}
            }
        }
        Ok(text)
    }

    /// Like [`content`](Self::content), for the children of one name.
    pub fn each(
        &mut self,
        name: &str,
        mut visit: impl FnMut(&mut Self, Element<'a>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let text = self.content(|xml, child| {
            if child.name() == name {
                visit(xml, child)?;
            }
            Ok(())
        });
        text.map(drop)
    }

    fn next(&mut self) -> Result<Node<'a>, ReadError> {
        let (text, offset) = (self.text, self.reader.buffer_position() as usize);
        let refuse = |message: &str| ReadError::at_offset(text, offset, message);
        let invalid = |error: &dyn ToString| refuse(&not_xml(error));
        let piece = match self.reader.read_event().map_err(|it| invalid(&it))? {
            Event::Start(_) if self.depth == MAX_DEPTH => {
                let message = format!("elements are nested deeper than the limit of {MAX_DEPTH}");
                return Err(refuse(&message));
            }
            Event::Start(tag) => {
                self.depth += 1;
                self.elements_read += 1;
                if self.elements_read.is_multiple_of(BATCH_ELEMENTS) {
                    memory::check_room(BATCH_BYTES)?;
                }
                return Ok(Node::Start(Element { text, tag, offset }));
            }
            // The reader refuses an end tag that closes nothing.
            Event::End(_) => {
                self.depth -= 1;
                return Ok(Node::End);
            }
            Event::Eof => return Err(refuse("the file ends before its XML does")),
            Event::Text(piece) => piece.decode().map_err(|it| invalid(&it))?,
            Event::CData(piece) => piece.decode().map_err(|it| invalid(&it))?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.decode().map_err(|it| invalid(&it))?);
                let piece = escape::unescape(&reference).map_err(|it| invalid(&it))?;
                piece.into_owned().into()
            }
            _ => Cow::default(),
        };
        Ok(Node::Text(piece))
    }
}

fn append(text: &mut Cow<str>, piece: &str) -> Result<(), OutOfMemory> {
    if let Cow::Borrowed(start) = *text {
        *text = Cow::Owned(String::new());
        append(text, start)?;
    }
    text.to_mut().try_reserve(piece.len())?;
    text.to_mut().push_str(piece);
    Ok(())
}

fn not_xml(error: &dyn ToString) -> String {
    format!("the XML is broken: {}", abridged(&error.to_string()))
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        str::from_utf8(self.tag.name().0).unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>, ReadError> {
        let invalid = |error: &dyn ToString| self.error(not_xml(error));
        let found = self
            .tag
            .try_get_attribute(name)
            .map_err(|it| invalid(&it))?;
        let value = found.map(|it| it.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(|it| invalid(&it))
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
        let missing = || self.error(format!("<{}> has no `{name}`", excerpt(self.name())));
        self.number(name)?.ok_or_else(missing)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, ReadError> {
        Ok(self.attribute(name)?.map(|it| it != "0" && it != "false"))
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.text, self.offset, message)
    }
}
