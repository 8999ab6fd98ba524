use flyweight::{DefaultHashBuilder, Fields, Interned, Table};

#[derive(flyweight::Flyweight)]
#[flyweight(global)]
struct Port(u16);

fn main() {
    let _ = Table::<Fields, Port, DefaultHashBuilder, Interned<Port>>::new();
}
