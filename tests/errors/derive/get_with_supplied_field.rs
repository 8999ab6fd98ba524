use flyweight::Flyweight;

#[derive(Flyweight)]
struct Image {
    path: String,
    #[flyweight(supplied)]
    pixels: Vec<u8>,
}

fn main() {
    ImageFactory::new().get("moss.png");
}
