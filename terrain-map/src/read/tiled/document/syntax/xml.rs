//! An XML file as a tree that is within the limits, and the attributes of its elements.

use std::str::FromStr;

use quick_xml::{Reader, events::Event};
use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::memory;
use crate::printable::{abridged, excerpt};
use crate::read::error::{line_at, quoted};
use crate::read::tiled::document::limits::{self, MAX_DEPTH, MAX_ITEMS};
use crate::read::{ReadError, Result};

const MAX_NAME_BYTES: usize = 1024;
/// Of an element, and the namespaces of a file. The tree takes time by the square of either.
const MAX_ATTRIBUTES: usize = 1024;
/// A generous share of what a tag or an attribute takes, in the tree and in what is made of it.
const BYTES_PER_PART: usize = 192;

/// Parses a file whose root element must be of this kind, and lets `read` read that.
pub fn parse<T>(text: &str, kind: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    // XML allows no blank line before its declaration, but editors leave them.
    let start = text.len() - text.trim_start().len();
    check_limits(text)?;
    let parts = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
    memory::check_room(2 * text.len() + parts * BYTES_PER_PART)?;
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let tree = Document::parse_with_options(&text[start..], options).map_err(|error| {
        if let Error::UnclosedRootNode | Error::UnexpectedEndOfStream = error {
            return ReadError::at_offset(text, text.len(), "the file ends before its XML does");
        }
        let line = line_at(text.as_bytes(), start) + error.pos().row as usize - 1;
        ReadError::at(line, broken(error))
    })?;
    let node = tree.root_element();
    let root = Element { node, text, start };
    if root.name() != kind {
        let found = excerpt(root.name());
        return Err(root.error(format!("this is a <{found}>, not a Tiled <{kind}>")));
    }
    read(root)
}

/// The tree has no limits of its own, so a streaming parser checks ours first.
fn check_limits(text: &str) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    let mut objects = 0;
    let mut namespaces = 0;
    loop {
        let offset = reader.buffer_position() as usize;
        let refuse = |cause: String| Err(ReadError::at_offset(text, offset, cause));
        let tag = match reader.read_event() {
            Ok(Event::Start(tag)) => tag,
            Ok(Event::End(_)) => {
                depth -= 1;
                continue;
            }
            // The two parsers can end a subset at different places, and then see different elements.
            Ok(Event::DocType(it)) if has_internal_subset(&it) => {
                let cause = "the DOCTYPE has an internal subset, which declares an entity or \
                             other markup; Tiled never writes one";
                return refuse(cause.to_owned());
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => continue,
            Err(error) => return refuse(broken(error)),
        };
        let mut attributes = 0;
        for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
            attributes += 1;
            namespaces += usize::from(attribute.key.as_namespace_binding().is_some());
        }
        depth += 1;
        objects += usize::from(tag.name().0 == b"object");
        return refuse(if depth > MAX_DEPTH {
            limits::too_deep()
        } else if tag.name().0.len() > MAX_NAME_BYTES {
            format!("a name is over the limit of {MAX_NAME_BYTES} bytes")
        } else if attributes.max(namespaces) > MAX_ATTRIBUTES {
            format!("an element is over the limit of {MAX_ATTRIBUTES} attributes or namespaces")
        } else if objects > MAX_ITEMS {
            limits::too_many("objects")
        } else {
            continue;
        });
    }
}

/// Whether a DOCTYPE has a `[` outside its quoted identifiers.
fn has_internal_subset(doctype: &[u8]) -> bool {
    let mut bytes = doctype.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' => return true,
            b'"' | b'\'' => _ = bytes.find(|&it| it == byte),
            _ => {}
        }
    }
    false
}

fn broken(error: impl ToString) -> String {
    format!("the XML is broken: {}", abridged(&error.to_string()))
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    text: &'a str,
    /// Where the tree's text begins in the file's.
    start: usize,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let elements = self.node.children().filter(Node::is_element);
        elements.map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |it| it.name() == name)
    }

    /// The child of this name, of which there may be only one.
    pub fn only(self, name: &str) -> Result<Option<Self>> {
        match self.all(name).nth(1) {
            Some(second) => Err(second.error(format!("<{name}> is given twice"))),
            None => Ok(self.all(name).next()),
        }
    }

    pub fn content(self) -> String {
        let texts = self.node.children().filter(Node::is_text);
        texts.filter_map(|it| it.text()).collect()
    }

    /// An attribute without its padding. One that is empty counts as absent.
    pub fn stated(self, name: &str) -> Option<&'a str> {
        let value = self.node.attribute(name).map(str::trim);
        value.filter(|it| !it.is_empty())
    }

    /// A name, a class or a path, which is empty if the attribute is absent.
    pub fn string(self, name: &str) -> Result<String> {
        let text = self.node.attribute(name).unwrap_or_default();
        limits::check_text(name, text.len()).map_err(|cause| self.error(cause))?;
        Ok(text.to_owned())
    }

    pub fn whole<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let cause = |text| format!("{name} {} is not a whole number in range", quoted(text));
        let parse = |text: &'a str| text.parse().map_err(|_| self.error(cause(text)));
        self.stated(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.lacks(name))
    }

    /// A number that may never be needed, and so is NaN, and no error yet, if it is invalid.
    pub fn measure(self, name: &str) -> Option<f64> {
        self.stated(name).map(|it| it.parse().unwrap_or(f64::NAN))
    }

    pub fn point(self, names: [&str; 2]) -> [f64; 2] {
        names.map(|it| self.measure(it).unwrap_or(0.0))
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.stated(name).map(|it| it != "0" && it != "false")
    }

    pub fn offset(self) -> usize {
        self.start + self.node.range().start
    }

    pub fn lacks(self, what: &str) -> ReadError {
        self.error(format!("<{}> has no `{what}`", self.name()))
    }

    pub fn error(self, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.text, self.offset(), message)
    }
}
