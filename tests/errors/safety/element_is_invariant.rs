use flyweight::SlicePool;

// Through the result, a short borrow could be added to a pool of long ones.
fn smuggle<'a>(pool: &'a SlicePool<[&'static str]>) -> &'a SlicePool<[&'a str]> {
    pool
}

fn main() {}
