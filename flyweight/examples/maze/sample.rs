//! The maze that the program shows, and the people who try it.

use std::rc::Rc;

use crate::color::Color;
use crate::door::{ColorDetector, Door, Escape, IntoRoom, Locked, Short};
use crate::person::Person;
use crate::room::{Fork, KeyRoom};

pub fn maze() -> Rc<dyn Door> {
    let blue = Color::named("blue");

    let planets = Fork::new(Escape::new("mars"), Escape::new("venus"));
    let launch_pad = Fork::new(Locked::new(planets, blue), Escape::new("Provo"));
    let cellar = KeyRoom::new(IntoRoom::new(launch_pad), blue);
    let north = Fork::new(Escape::new("Alaska"), Escape::new("Yukon"));

    let hall = Fork::new(Short::new(cellar, 5.5), ColorDetector::new(north));
    IntoRoom::new(hall)
}

pub fn people() -> Vec<Person<'static>> {
    let [black, white, blue] = ["black", "white", "blue"].map(Color::named);
    vec![
        Person::new("mars", 5.0),
        Person::new("venus", 5.5),
        Person::new("Provo", 4.0),
        // Too tall for the cellar, whatever the keys.
        Person::new("mars", 6.2).with_key(blue),
        Person::new("Alaska", 5.0).with_key(blue),
        Person::new("Alaska", 6.0).with_key(white).with_key(black),
        // Finds the blue key on the left, and cannot bring it back to the detector.
        Person::new("Yukon", 5.0),
    ]
}
