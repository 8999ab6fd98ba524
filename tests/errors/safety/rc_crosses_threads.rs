use std::rc::Rc;

fn main() {
    let pool = flyweight::Pool::<Rc<u8>>::new();
    std::thread::spawn(move || pool.len());
}
