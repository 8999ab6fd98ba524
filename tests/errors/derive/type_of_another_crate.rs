use flyweight::{Factory, Interned, Shared};

fn main() {
    Shared::new(String::new());
    Interned::new(String::new());
}

fn in_a_factory(words: &Factory<String>) {
    words.get("moss");
}

fn in_generic_code(words: &Factory<String>) {
    fn count<T: flyweight::Flyweight>(factory: &Factory<T>) -> usize {
        factory.len()
    }
    count(words);
}
