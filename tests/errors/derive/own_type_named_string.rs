use flyweight::Flyweight;

#[derive(Clone, Hash, PartialEq, Eq)]
struct String(u8);

#[derive(Flyweight)]
struct Instrument {
    lowest: String,
}

fn main() {}
