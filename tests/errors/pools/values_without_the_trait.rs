use flyweight::{Flyweight, Pools};

#[derive(Flyweight)]
struct Ty(u8);

#[derive(Flyweight)]
struct Unit(u8);

#[derive(Pools)]
struct Compiler {
    #[pool]
    types: TyFactory,
    #[pool(kept)]
    units: UnitFactory,
}

fn main() {}
