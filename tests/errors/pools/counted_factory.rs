use flyweight::{Flyweight, HasIds, Pools};

#[derive(Flyweight, HasIds)]
#[flyweight(counted)]
struct Font(String);

#[derive(Pools)]
struct Page {
    #[pool]
    fonts: FontFactory,
}

fn main() {}
