use std::borrow::Borrow;

struct Shape;
struct Outline(Shape);

impl Borrow<Shape> for Outline {
    fn borrow(&self) -> &Shape {
        &self.0
    }
}

impl From<&Shape> for Outline {
    fn from(_: &Shape) -> Self {
        Self(Shape)
    }
}

#[derive(flyweight::Flyweight)]
struct Glyph(#[flyweight(borrow = Shape)] Outline);

fn main() {}
