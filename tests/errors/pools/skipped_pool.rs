use std::sync::{Arc, Mutex};

use flyweight::{Flyweight, HasIds, Pools, StrPool};

#[derive(Flyweight)]
struct Ty(u8);

type Comments = Option<Arc<StrPool>>;

#[derive(Pools)]
struct Compiler<'a> {
    #[pool]
    names: StrPool,
    #[has_ids(skip)]
    paths: StrPool,
    #[has_ids(skip)]
    comments: Comments,
    #[has_ids(skip)]
    types: &'a Mutex<Vec<TyFactory>>,
}

#[derive(HasIds)]
struct Module<T>(#[has_ids(skip)] flyweight::Pool<T>);

fn main() {}
