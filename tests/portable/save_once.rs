//! The depth that the manual promises on wasm32, whose engine has a call stack that cannot grow.

use flyweight::{Flyweight, Interned, SaveOnce};
use serde::{Deserialize, Serialize};

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global)]
struct Link(Option<Interned<Self>>);

#[derive(PartialEq, Serialize, Deserialize)]
struct Boxed(Option<Box<Self>>);

pub fn a_chain_of_two_hundred_comes_back() {
    let handles = (0..200).fold(None, |tail, _| Some(Interned::new(Link(tail))));
    let boxes = (0..200).fold(None, |tail, _| Some(Box::new(Boxed(tail))));
    let chains = (handles, boxes);
    let bytes = SaveOnce::to_bytes(&chains).unwrap();
    assert!(SaveOnce::from_bytes(&bytes) == Ok(chains));
}
