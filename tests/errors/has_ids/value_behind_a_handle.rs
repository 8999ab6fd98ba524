use flyweight::{Flyweight, HasIds, Shared};

#[derive(Flyweight)]
#[flyweight(counted)]
struct Labelled<T>(T);

#[derive(HasIds)]
struct Page(Shared<Labelled<u8>>);

fn main() {}
