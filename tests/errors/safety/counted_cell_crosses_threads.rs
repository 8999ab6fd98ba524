use std::cell::Cell;

#[derive(flyweight::Flyweight)]
#[flyweight(counted)]
struct Counter(u8, #[flyweight(skip)] Cell<u8>);

fn main() {
    let counter = CounterFactory::new().get(0);
    std::thread::spawn(move || counter.1.set(1));
}
