use flyweight::Flyweight;

#[derive(Clone)]
struct Stroke(f32);

#[derive(Flyweight)]
struct Shadow(f32);

#[derive(Flyweight)]
struct Style {
    #[flyweight(nested)]
    stroke: Stroke,
    #[flyweight(nested)]
    shadows: Vec<Shadow>,
}

fn main() {}
