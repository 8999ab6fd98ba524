//! XML as nested elements, read in one pass.

use std::borrow::Cow;

use quick_xml::{Reader, escape, events::Event};

use super::element::{Element, not_xml};
use crate::{
    memory::{self, OutOfMemory},
    printable::excerpt,
    read::{ReadError, tiled::limits::MAX_DEPTH},
};

/// Of an element or an entity. The parser copies names, and would abort if it could not.
const MAX_NAME_BYTES: usize = 1024;

/// What is kept of an element is many small allocations, which would abort if they failed. So
/// there must be room for a batch of them.
const BATCH_ELEMENTS: usize = 1024;
const BATCH_BYTES: usize = 1024 * BATCH_ELEMENTS;

/// The stretch of a file that holds one element.
#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    file: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Fragment<'a> {
    pub fn whole(file: &'a str) -> Self {
        Self {
            file,
            start: 0,
            end: file.len(),
        }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// Reads up to the element's start tag.
    pub fn open(self) -> Result<(Xml<'a>, Element<'a>), ReadError> {
        let mut reader = Reader::from_str(&self.file[self.start..self.end]);
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Xml {
            source: self,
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
}

pub struct Xml<'a> {
    source: Fragment<'a>,
    reader: Reader<&'a [u8]>,
    /// The elements that are open.
    depth: usize,
    elements_read: usize,
}

enum Node<'a> {
    Start(Element<'a>),
    Text(Cow<'a, str>),
    End,
}

impl<'a> Xml<'a> {
    /// Reads to the end of the element that was started last, and gives its own text.
    ///
    /// Each child is shown to `visit`, which may read it by calling this again, or leave it.
    pub fn content(
        &mut self,
        mut visit: impl FnMut(&mut Self, Element<'a>) -> Result<(), ReadError>,
    ) -> Result<Cow<'a, str>, ReadError> {
        let depth = self.depth;
        let mut text = Cow::from("");
        let mut has_children = false;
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

    /// Passes over the element that was started last, and keeps it to be read later. Its parent
    /// may have only one of its kind.
    pub fn keep_only(
        &mut self,
        element: &Element,
        kept: &mut Option<Fragment<'a>>,
    ) -> Result<(), ReadError> {
        if kept.is_some() {
            return Err(element.error(format!("<{}> is given twice", excerpt(element.name()))));
        }
        self.content(|_, _| Ok(()))?;
        *kept = Some(self.since(element));
        Ok(())
    }

    /// An element that has just been read to its end.
    pub fn since(&self, element: &Element) -> Fragment<'a> {
        Fragment {
            start: element.offset,
            end: self.position(),
            ..self.source
        }
    }

    fn position(&self) -> usize {
        self.source.start + self.reader.buffer_position() as usize
    }

    fn next(&mut self) -> Result<Node<'a>, ReadError> {
        let file = self.source.file;
        let offset = self.position();
        let refuse = |message: &str| ReadError::at_offset(file, offset, message);
        if begins_with_long_name(&file.as_bytes()[offset..]) {
            let message = format!("a name is over the limit of {MAX_NAME_BYTES} bytes");
            return Err(refuse(&message));
        }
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
                return Element::new(file, tag, offset).map(Node::Start);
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

fn begins_with_long_name(rest: &[u8]) -> bool {
    let (name, ends): (_, &[u8]) = match rest {
        [b'<', b'!' | b'?', ..] => return false,
        [b'<', b'/', name @ ..] => (name, b">"),
        [b'<', name @ ..] => (name, b"/> \t\r\n"),
        [b'&', name @ ..] => (name, b";&<"),
        _ => return false,
    };
    let start = name.get(..=MAX_NAME_BYTES);
    start.is_some_and(|it| !it.iter().any(|byte| ends.contains(byte)))
}
