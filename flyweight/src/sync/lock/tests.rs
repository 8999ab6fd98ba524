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
    for first_ticket in [1, u32::MAX] {
        let lock = Lock::new(Vec::new());
        lock.next_ticket.store(first_ticket, Relaxed);
        thread::scope(|scope| {
            let held = lock.lock();
            scope.spawn(|| lock.lock().push("waiter"));
            wait_until(|| lock.claimant.load(Relaxed) == first_ticket);
            drop(held);
            lock.lock().push("holder");
        });
        assert_eq!(lock.claimant.load(Relaxed), NOBODY);
        assert_eq!(lock.into_inner(), ["waiter", "holder"]);
    }
}

#[test]
fn the_earlier_ticket_takes_the_claim_also_where_tickets_wrap() {
    for (earlier, later) in [(1, 3), (u32::MAX, 1)] {
        let lock = Lock::new(());
        assert!(lock.claim(later) && lock.claim(earlier));
        assert!(!lock.claim(later) && lock.claim(earlier));
        assert!(lock.try_lock(NOBODY).is_none() && lock.try_lock(later).is_none());
        assert!(lock.try_lock(earlier).is_some());
    }
}
