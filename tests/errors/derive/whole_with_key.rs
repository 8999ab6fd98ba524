use flyweight::Flyweight;

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole, key = Query)]
struct Name(String);

fn main() {
    NameFactory::new().get(&Name(String::new()));
}
