//! Fields that are compared as their own derive compares them. `fields.rs` has their shapes.

use flyweight::Flyweight;

use crate::support::Colliding;

#[derive(Flyweight, Clone, Debug)]
enum Paint {
    Clear,
    Grey(f64),
}

#[derive(Flyweight, Clone, Debug)]
struct Stroke {
    #[flyweight(nested)]
    paint: Paint,
    #[flyweight(skip)]
    note: &'static str,
}

fn stroke(paint: Paint, note: &'static str) -> Stroke {
    Stroke { paint, note }
}

#[test]
fn only_the_inner_key_counts_and_the_first_value_is_cloned_whole() {
    #[derive(Flyweight)]
    #[flyweight(global)]
    struct Style(#[flyweight(nested)] Stroke);

    let styles = StyleFactory::global();
    let first = styles.get(stroke(Paint::Grey(0.5), "first"));
    let second = styles.get(stroke(Paint::Grey(0.5), "second"));
    assert!(first == second && second.0.note == "first");
    assert!(first != styles.get(stroke(Paint::Clear, "first")));
}

#[test]
fn a_parameter_and_an_enums_field_can_be_nested() {
    #[derive(Flyweight)]
    enum Layer<T> {
        One(#[flyweight(nested)] T),
        Many(#[flyweight(nested)] Vec<T>),
    }

    let layers = LayerFactory::<Paint, Colliding>::default();
    let paints = [Paint::Grey(f64::NAN), Paint::Clear];
    for _ in 0..2 {
        layers.get(LayerKey::One(&paints[0]));
        layers.get(LayerKey::One(&paints[1]));
        layers.get(LayerKey::Many(&paints));
        assert_eq!(layers.count(), 3);
    }
}

#[test]
fn a_type_can_nest_itself() {
    #[derive(Flyweight, Clone)]
    struct Tree<T>(T, f32, #[flyweight(nested)] Vec<Self>);

    let trees = TreeFactory::<u8, Colliding>::default();
    let tree = |weight| trees.get(1, 1.0, &[Tree(2, 1.0, vec![Tree(3, weight, Vec::new())])]);
    assert!(tree(0.0) == tree(0.0) && tree(0.0) != tree(-0.0));
}
