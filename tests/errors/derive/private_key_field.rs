use flyweight::Flyweight;

mod checked {
    #[derive(super::Flyweight)]
    pub struct Even {
        number: u32,
    }
}

fn main() {
    let _ = checked::EvenKey { number: 3 };
}
