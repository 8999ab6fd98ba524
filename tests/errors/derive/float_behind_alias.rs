use flyweight::Flyweight;

type Metres = f32;

#[derive(Flyweight)]
struct Road {
    length: Metres,
}

fn main() {}
