use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(factory = Names)]
#[flyweight(factory = Others)]
struct Name(String);

fn main() {
    Names::new().get("a");
}
