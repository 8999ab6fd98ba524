use flyweight::Flyweight;

#[derive(Flyweight)]
struct Image {
    #[flyweight(borrow = str, skip)]
    path: String,
    #[flyweight(skip, supplied)]
    pixels: Vec<u8>,
}

fn main() {
    ImageFactory::new().get("a");
}
