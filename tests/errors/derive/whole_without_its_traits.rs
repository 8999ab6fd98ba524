use flyweight::{Flyweight, Interned};

#[derive(Flyweight)]
#[flyweight(whole, global)]
struct Bare(String);

#[derive(Flyweight, PartialEq, Eq, Hash)]
#[flyweight(whole, counted)]
enum NotClone {
    Only,
}

fn main() {
    Interned::new(Bare(String::new()));
    NotCloneFactory::new().get(&NotClone::Only);
}
