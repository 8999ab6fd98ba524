#[derive(Clone, Hash, PartialEq, Eq)]
struct Vec<T>(T, T);

#[derive(flyweight::Flyweight)]
struct Arrow {
    direction: Option<Vec<i8>>,
}

fn main() {}
