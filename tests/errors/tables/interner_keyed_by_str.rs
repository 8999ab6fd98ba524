struct Lengths(flyweight::Interner<str, u32>);

fn main() {}
