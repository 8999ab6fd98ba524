use flyweight::Flyweight;

mod checked {
    #[derive(super::Flyweight)]
    #[flyweight(get_vis = pub(self))]
    pub struct Even(pub u32);
}

fn main() {
    let evens = checked::EvenFactory::new();
    evens.try_get(3);
    (*evens).get(checked::EvenKey(3));
    evens.get_batch([checked::EvenKey(3)]);
}
