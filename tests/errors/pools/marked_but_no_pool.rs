use flyweight::{Id, Pools};

#[derive(Pools)]
struct Compiler {
    #[pool]
    module: Vec<Id<str>>,
    #[pool(kept)]
    depth: u32,
}

fn main() {}
