struct Cache<T: ?Sized>(Vec<flyweight::Shared<T>>);

fn main() {}
