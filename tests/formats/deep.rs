//! Graphs far deeper than a thread's stack.

use std::thread;

use flyweight::{Flyweight, Interned, SaveOnce, Shared};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const DEPTH: usize = 50_000;

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global)]
struct Lasting(Option<Interned<Self>>);

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global, counted)]
struct Counted(Option<Shared<Self>>);

fn assert_chain_comes_back<H>(link: fn(Option<H>) -> H)
where
    H: Serialize + DeserializeOwned + PartialEq + 'static,
{
    let check = move || {
        let chain = (0..DEPTH).fold(link(None), |tail, _| link(Some(tail)));
        let bytes = SaveOnce::to_bytes(&chain).unwrap();
        assert!(bytes.len() > 3 * DEPTH);
        assert!(SaveOnce::from_bytes(&bytes) == Ok(chain));
        assert!(SaveOnce::<H>::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    };
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(check);
    thread.unwrap().join().unwrap();
}

#[test]
fn a_long_chain_is_saved_and_loaded_on_a_stack_of_two_mebibytes() {
    assert_chain_comes_back(|tail| Interned::new(Lasting(tail)));
    assert_chain_comes_back(|tail| Shared::new(Counted(tail)));
}
