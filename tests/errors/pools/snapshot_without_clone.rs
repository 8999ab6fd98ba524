use flyweight::{Flyweight, HasIds, Pools};

#[derive(Flyweight, HasIds)]
struct Ty(u8);

#[derive(Default, Pools)]
struct Types(#[pool] TyFactory);

#[derive(Default, Pools)]
struct Logged(#[has_ids(skip)] Option<std::fs::File>);

#[derive(Default, Pools)]
struct Counted(std::sync::atomic::AtomicU64);

fn main() {
    let _ = Types::default().snapshot();
    let _ = Logged::default().snapshot();
    let _ = Counted::default().snapshot();
}
