use std::cell::Cell;

fn main() {
    let cells = flyweight::Interner::<u8, Cell<u8>>::new();
    let cell = cells.get_or_insert_with(&0, |_| Cell::new(0));
    std::thread::scope(|scope| {
        scope.spawn(|| cells.len());
        scope.spawn(move || cell.set(1));
    });
}
