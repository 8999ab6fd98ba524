use flyweight::Flyweight;

#[derive(Hash, PartialEq, Eq)]
struct Token(u8);

#[derive(Flyweight)]
#[flyweight(global)]
enum Rule {
    Sequence(Option<Vec<Token>>),
}

fn main() {}
