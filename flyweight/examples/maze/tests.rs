use std::rc::Rc;

use termtree::Tree;

use crate::color::Color;
use crate::door::{ColorDetector, Door, Escape, IntoRoom, Locked, Short};
use crate::key_list::KeyList;
use crate::path::Path::{self, Failure};
use crate::path::Turn::{self, Left, Right};
use crate::person::Person;
use crate::room::{Fork, KeyRoom, Room};
use crate::{sample, view};

fn by<const N: usize>(turns: [Turn; N]) -> Path {
    Path::Success(turns.into())
}

fn bound_for<'a>(destination: &'a str, keys: &[&str]) -> Person<'a> {
    let colors = keys.iter().map(|name| Color::named(name));
    colors.fold(Person::new(destination, 5.0), Person::with_key)
}

fn mars_or_venus() -> Rc<Fork> {
    Fork::new(Escape::new("mars"), Escape::new("venus"))
}

fn planets() -> Rc<dyn Door> {
    IntoRoom::new(mars_or_venus())
}

fn blue_to_planets() -> Rc<dyn Door> {
    Locked::new(mars_or_venus(), Color::named("blue"))
}

#[test]
fn an_escape_is_a_success_only_at_the_destination() {
    let door = Escape::new("mars");
    assert_eq!(door.escape_path(&bound_for("mars", &[])), by([]));
    assert_eq!(door.escape_path(&bound_for("venus", &[])), Failure);
}

#[test]
fn an_open_door_lets_everyone_through() {
    assert_eq!(
        planets().escape_path(&Person::new("mars", 99.0)),
        by([Left])
    );
}

#[test]
fn a_short_door_lets_through_those_no_taller_than_itself() {
    let door = Short::new(mars_or_venus(), 5.0);
    let path_at = |height| door.escape_path(&Person::new("mars", height));
    assert_eq!(path_at(4.9), by([Left]));
    assert_eq!(path_at(5.0), by([Left]));
    assert_eq!(path_at(5.1), Failure);
}

#[test]
fn a_locked_door_needs_its_own_key_anywhere_in_the_list() {
    let path_with = |keys| blue_to_planets().escape_path(&bound_for("mars", keys));
    assert_eq!(path_with(&["blue"]), by([Left]));
    assert_eq!(path_with(&["red", "blue", "green"]), by([Left]));
    assert_eq!(path_with(&["red"]), Failure);
    assert_eq!(path_with(&[]), Failure);
}

#[test]
fn a_detector_needs_a_key_that_is_neither_black_nor_white() {
    let door = ColorDetector::new(Fork::new(Escape::new("Alaska"), Escape::new("Provo")));
    let path_with = |keys| door.escape_path(&bound_for("Alaska", keys));
    assert_eq!(path_with(&["blue"]), by([Left]));
    assert_eq!(path_with(&["black", "red", "white"]), by([Left]));
    assert_eq!(path_with(&["black", "white"]), Failure);
    assert_eq!(path_with(&[]), Failure);
}

#[test]
fn a_fork_turns_towards_the_destination() {
    let path_to = |destination| mars_or_venus().escape_path(&bound_for(destination, &[]));
    assert_eq!(path_to("mars"), by([Left]));
    assert_eq!(path_to("venus"), by([Right]));
    assert_eq!(path_to("pluto"), Failure);
}

#[test]
fn a_fork_prefers_the_left_even_when_the_right_is_shorter() {
    let fork = Fork::new(planets(), Escape::new("venus"));
    assert_eq!(
        fork.escape_path(&bound_for("venus", &[])),
        by([Left, Right])
    );
}

#[test]
fn a_key_room_adds_its_key_and_no_turn() {
    let path_with = |found, held| {
        KeyRoom::new(blue_to_planets(), Color::named(found)).escape_path(&bound_for("mars", held))
    };
    assert_eq!(path_with("blue", &[]), by([Left]));
    assert_eq!(path_with("red", &["blue"]), by([Left]));
    assert_eq!(path_with("red", &[]), Failure);
}

#[test]
fn a_key_picked_up_on_the_way_opens_a_later_door() {
    let fork = Fork::new(blue_to_planets(), Escape::new("Provo"));
    let door = IntoRoom::new(KeyRoom::new(IntoRoom::new(fork), Color::named("blue")));
    assert_eq!(door.escape_path(&bound_for("mars", &[])), by([Left, Left]));
}

#[test]
fn a_key_behind_its_own_lock_is_no_help() {
    let blue = Color::named("blue");
    let door = Locked::new(KeyRoom::new(planets(), blue), blue);
    assert_eq!(door.escape_path(&bound_for("mars", &[])), Failure);
    assert_eq!(door.escape_path(&bound_for("mars", &["blue"])), by([Left]));
}

#[test]
fn keys_from_a_failed_branch_are_left_behind() {
    let dead_end = KeyRoom::new(Escape::new("Provo"), Color::named("blue"));
    let fork = Fork::new(IntoRoom::new(dead_end), blue_to_planets());
    let path_with = |keys| fork.escape_path(&bound_for("mars", keys));
    assert_eq!(path_with(&[]), Failure);
    assert_eq!(path_with(&["blue"]), by([Right, Left]));
}

#[test]
fn a_new_kind_of_door_needs_no_change_to_the_others() {
    struct Anywhere;

    impl Door for Anywhere {
        fn escape_path(&self, _: &Person) -> Path {
            Path::ARRIVED
        }

        fn outline(&self) -> Tree<String> {
            Tree::new("wormhole".to_owned())
        }
    }

    let fork = Fork::new(planets(), Rc::new(Anywhere));
    assert_eq!(fork.escape_path(&bound_for("pluto", &[])), by([Right]));
    assert!(fork.outline().to_string().ends_with("right: wormhole\n"));
}

#[test]
fn equal_colors_and_equal_key_lists_are_one_object() {
    let keys = |names| bound_for("mars", names).keys;
    assert!(std::ptr::eq(&*Color::named("red"), &*Color::named("red")));
    assert!(std::ptr::eq(
        &*keys(&["red", "blue"]),
        &*keys(&["red", "blue"])
    ));
    assert_ne!(keys(&["red", "blue"]), keys(&["blue", "red"]));
}

#[test]
fn gaining_a_key_keeps_the_old_list_as_the_rest() {
    let before = bound_for("mars", &["red", "green"]);
    let after = before.with_key(Color::named("blue"));
    let KeyList::Link { color, rest } = *after.keys else {
        panic!("the list has no key");
    };
    assert_eq!(color, Color::named("blue"));
    assert!(std::ptr::eq(&*rest, &*before.keys));
}

#[test]
fn the_program_shows_the_tree_and_each_way_out() {
    let mut output = Vec::new();
    view::show(&mut output, &*sample::maze(), &sample::people()).unwrap();
    let expected = "\
open door into a fork
├── left: 5.5 ft door into a room with the blue key
│   └── open door into a fork
│       ├── left: blue-locked door into a fork
│       │   ├── left: escape to mars
│       │   └── right: escape to venus
│       └── right: escape to Provo
└── right: color detector into a fork
    ├── left: escape to Alaska
    └── right: escape to Yukon

Destination  Height  Keys          Way out
mars         5.0 ft  none          left, left, left
venus        5.5 ft  none          left, left, right
Provo        4.0 ft  none          left, right
mars         6.2 ft  blue          no way out
Alaska       5.0 ft  blue          right, left
Alaska       6.0 ft  black, white  no way out
Yukon        5.0 ft  none          no way out
";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}
