use flyweight::Flyweight;

#[derive(Flyweight)]
struct Port {
    #[flyweight(borrow = str)]
    number: u16,
}

fn main() {
    PortFactory::new().get("80");
}
