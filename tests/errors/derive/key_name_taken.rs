use flyweight::Flyweight;

#[derive(Clone, Hash, PartialEq, Eq)]
struct DoorKey(u8);

#[derive(Flyweight)]
struct Door {
    name: String,
    opened_by: Option<DoorKey>,
}

fn main() {
    DoorFactory::new().get("cellar", Some(&DoorKey(1)));
}
