// Or a short borrow could go in, and come out of another reference to the pool as `'static`.
use flyweight::CountedPool;

fn shorten<'p, 'a>(pool: &'p CountedPool<[&'static str]>) -> &'p CountedPool<[&'a str]> {
    pool
}

fn main() {}
