use flyweight::Flyweight;

#[derive(Flyweight)]
struct Name(String);

fn main() {
    flyweight::Interned::from(Name(String::new()));
}
