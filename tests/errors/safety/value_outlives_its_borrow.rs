struct Loud<'a>(&'a str);

impl Drop for Loud<'_> {
    fn drop(&mut self) {
        println!("{}", self.0);
    }
}

fn main() {
    let values = flyweight::Interner::<u8, Loud<'_>>::new();
    let text = String::from("moss");
    values.get_or_insert_with(&0, |_| Loud(&text));
}
