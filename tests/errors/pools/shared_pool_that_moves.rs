use std::sync::Arc;

use flyweight::{Pools, StrPool};

#[derive(Pools)]
struct Compiler {
    #[pool]
    names: Arc<StrPool>,
}

fn main() {}
