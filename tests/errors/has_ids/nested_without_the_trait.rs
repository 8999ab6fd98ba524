use flyweight::HasIds;

struct Span;

#[derive(HasIds)]
enum Item<T> {
    Leaf(T),
    Block(Vec<Option<Span>>),
}

fn main() {}
