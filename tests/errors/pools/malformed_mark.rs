use flyweight::{Pools, StrPool};

#[derive(Pools)]
struct Unknown(#[pool(keep)] StrPool);

#[derive(Pools)]
struct Valued(#[pool(kept = true)] StrPool);

#[derive(Pools)]
struct Assigned(#[pool = "kept"] StrPool);

#[derive(Pools)]
struct Twice(#[pool] #[pool(kept)] StrPool);

#[derive(Pools)]
struct Skipped(#[pool] #[has_ids(skip)] StrPool);

#[derive(Pools)]
#[pool]
struct Misplaced(u8);

#[derive(Pools)]
struct LeftOut(#[pool] StrPool, #[pool(skip)] std::fs::File);

fn main() {}
