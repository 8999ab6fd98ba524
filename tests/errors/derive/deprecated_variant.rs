#![deny(deprecated)]

#[derive(flyweight::Flyweight)]
enum Unit {
    Metre,
    #[deprecated = "use `Metre`"]
    Yard,
}

fn main() {
    UnitFactory::new().get(UnitKey::Yard);
}
