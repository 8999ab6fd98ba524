use flyweight::Flyweight;

mod checked {
    #[derive(super::Flyweight)]
    #[flyweight(get_vis = pub(self))]
    pub struct Even(pub u32);
}

fn main() {
    checked::EvenFactory::new().get(checked::EvenKey(3));
}

fn in_a_batch(evens: &checked::EvenFactory) {
    evens.get_batch([checked::EvenKey(3)]);
}
