use flyweight::Pools;

#[derive(Pools)]
struct Compiler {
    log: std::fs::File,
}

fn main() {}
