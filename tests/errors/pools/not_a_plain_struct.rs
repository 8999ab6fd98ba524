use flyweight::Pools;

#[derive(Pools)]
enum Choice {
    Empty,
}

#[derive(Pools)]
union Either {
    number: u8,
}

#[derive(Pools)]
#[repr(packed)]
struct Packed(u8);

fn main() {}
