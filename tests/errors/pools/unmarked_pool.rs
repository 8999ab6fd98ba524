use flyweight::{Pools, StrPool};

#[derive(Pools)]
struct Compiler {
    names: StrPool,
}

fn main() {}
