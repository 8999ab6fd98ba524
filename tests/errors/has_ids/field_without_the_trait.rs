use flyweight::{HasIds, Id};

struct Span;

#[derive(HasIds)]
struct Item {
    name: Id<str>,
    span: Span,
}

fn main() {}
