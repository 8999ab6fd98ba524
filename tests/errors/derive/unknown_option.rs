use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(globl)]
struct Name(#[flyweight(ignore)] String);

fn main() {
    NameFactory::new().get("a");
}
