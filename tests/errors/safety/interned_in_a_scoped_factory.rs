#[derive(flyweight::Flyweight)]
#[flyweight(global)]
struct Port(u16);

fn main() {
    let _ = PortFactory::new()[PortFactory::global().get(80)].0;
}
