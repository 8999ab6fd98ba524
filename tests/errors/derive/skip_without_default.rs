use flyweight::Flyweight;

struct Texture;

#[derive(Flyweight)]
struct Material {
    name: String,
    #[flyweight(skip)]
    texture: Texture,
}

fn main() {
    MaterialFactory::new().get("moss");
}
