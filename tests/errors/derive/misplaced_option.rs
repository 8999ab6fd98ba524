use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(skip)]
struct Name(#[flyweight(global)] String);

#[derive(Flyweight)]
enum Shape {
    #[flyweight(skip)]
    Circle(u8),
}

fn main() {
    NameFactory::new().get("a");
}
