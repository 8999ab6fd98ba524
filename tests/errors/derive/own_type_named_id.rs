#[derive(Clone, Hash, PartialEq, Eq)]
struct Id<T>(T);

#[derive(flyweight::Flyweight)]
struct Account {
    owner: Id<String>,
}

fn main() {}
