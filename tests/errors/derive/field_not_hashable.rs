use flyweight::Flyweight;

struct Texture;

#[derive(Flyweight)]
struct Material {
    name: String,
    texture: Texture,
}

fn main() {
    MaterialFactory::new().get("moss", Texture);
}
