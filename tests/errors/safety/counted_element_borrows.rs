// The drop of a deep value may be put off until after the borrow has ended.
fn main() {
    let text = String::from("moss");
    flyweight::CountedPool::<[&str]>::new().intern(&[text.as_str()]);
}
