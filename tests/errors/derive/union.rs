use flyweight::Flyweight;

#[derive(Flyweight)]
union Bits {
    int: u32,
    float: f32,
}

fn main() {}
