use flyweight::Flyweight;

#[derive(Flyweight, Clone, Default)]
struct Stroke(f32);

#[derive(Flyweight)]
struct Style {
    #[flyweight(nested, borrow = str)]
    stroke: Stroke,
    #[flyweight(skip, nested)]
    outline: Stroke,
}

fn main() {}
