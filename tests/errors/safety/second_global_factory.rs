#[derive(flyweight::Flyweight)]
#[flyweight(global)]
struct Port(u16);

fn main() {
    let _ = flyweight::GlobalFactory::<Port>::new();
}
