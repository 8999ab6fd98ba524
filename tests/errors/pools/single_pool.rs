use flyweight::{Pools, StrPool};

fn main() {
    let _ = Pools::sweep(&mut StrPool::new(), &mut ());
}
