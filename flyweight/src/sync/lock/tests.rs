use std::thread;
use std::vec::Vec;

use super::*;

fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        thread::yield_now();
    }
}

#[test]
fn a_holder_that_comes_straight_back_lets_the_waiter_in_first() {
    let lock = Lock::new(Vec::new());
    thread::scope(|scope| {
        let held = lock.lock();
        scope.spawn(|| lock.lock().push("waiter"));
        wait_until(|| lock.is_claimed());
        drop(held);
        lock.lock().push("holder");
    });
    assert!(!lock.is_claimed());
    assert_eq!(lock.into_inner(), ["waiter", "holder"]);
}
