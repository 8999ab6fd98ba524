//! A count cannot overflow. Through the public API it would take 2³¹ handles to show that.

use core::mem;
use core::sync::atomic::Ordering::Relaxed;
use std::vec::Vec;

use super::count::{Count, MAX};
use super::{Draft, Strong, Values};

/// Stands in for making, and forgetting, that many handles.
fn add_forgotten(count: &Count, handles: u32) {
    count.0.fetch_add(handles, Relaxed);
}

fn assert_is_pinned<Handle>(count: &Count, make: impl Fn() -> Handle) {
    let pinned = count.get();
    assert!(pinned > MAX && pinned < u32::MAX);
    let handles: Vec<_> = (0..10).map(|_| make()).collect();
    assert_eq!(count.get(), pinned);
    drop(handles);
    assert_eq!(count.get(), pinned);
}

fn seven(values: &Values<u8>) -> Strong<u8> {
    let draft = Draft::of_value(7).unwrap();
    values.insert(0, draft, u8::eq).unwrap().0
}

/// Lets the nodes go, so that a leak checker finds nothing.
fn unpin(count: &Count, holders: u32) {
    count.0.store(holders, Relaxed);
}

#[test]
fn each_way_to_a_handle_pins_a_count_that_is_at_its_most() {
    type Way = fn(&Values<u8>, &Strong<u8>) -> Strong<u8>;
    let ways: [Way; 5] = [
        |_, held| held.clone(),
        |_, held| held.downgrade().upgrade().unwrap(),
        |values, _| values.find(0, |_| true).ok().unwrap(),
        |values, _| values.snapshot().remove(0),
        |values, _| seven(values),
    ];
    for way in ways {
        let values = Values::with_capacity(0);
        let held = seven(&values);
        let count = &held.header().head.count;
        add_forgotten(count, MAX - 2);
        drop(way(&values, &held));
        assert_eq!(count.get(), MAX - 1);
        mem::forget(way(&values, &held));
        drop(way(&values, &held));
        assert_is_pinned(count, || way(&values, &held));
        unpin(count, 1);
    }
}

#[test]
fn so_is_a_weak_count_pinned() {
    let held = seven(&Values::with_capacity(0));
    let count = &held.header().weak;
    add_forgotten(count, MAX - 1);
    let weak = held.downgrade();
    assert_is_pinned(count, || held.downgrade());
    assert_is_pinned(count, || weak.clone());
    unpin(count, 2);
}

#[test]
fn and_an_atoms() {
    let word = super::Word::<crate::Atom>::try_new("held very often").unwrap();
    let count = &word.header().unwrap().head.count;
    add_forgotten(count, MAX - 1);
    drop(word.clone());
    assert_is_pinned(count, || word.clone());
    assert_is_pinned(count, || crate::Atom::new("held very often"));
    unpin(count, 1);
}
