use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(factory = Name)]
struct Name(String);

fn main() {}
