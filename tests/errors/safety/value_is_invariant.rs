use flyweight::Pool;

// Through the result, a short borrow could be added to a pool of long ones.
fn smuggle<'a>(pool: &'a Pool<&'static str>) -> &'a Pool<&'a str> {
    pool
}

fn main() {}
