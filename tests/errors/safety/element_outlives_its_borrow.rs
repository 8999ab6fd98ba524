fn main() {
    let phrases = flyweight::SlicePool::<[&str]>::new();
    let text = String::from("moss");
    let id = phrases.intern(&[&text]).to_id();
    drop(text);
    println!("{:?}", &phrases[id]);
}
