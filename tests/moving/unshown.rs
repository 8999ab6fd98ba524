//! A hand-written `HasIds` that rewrites an id which it does not show, and so does not keep alive.

use std::borrow::Cow;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::fmt::Debug;
use std::sync::Arc;

use flyweight::{HasIds, Id, IdVisitor, Pool, Pools, Remap, SlicePool};

use crate::program::{WithNames, id, letters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hint(Option<Id<str>>);

impl HasIds for Hint {
    fn visit_ids(&self, _: &mut IdVisitor) {}

    fn rewrite_ids(&mut self, remap: &Remap) {
        self.0 = self.0.and_then(|old| remap.get(old));
    }
}

fn hint(number: u32) -> Hint {
    Hint(Id::new(number))
}

#[test]
fn it_is_rewritten_behind_a_pointer_and_in_a_set_or_a_key() {
    fn assert_rewritten<T: HasIds + Debug>(make: fn(Hint) -> T) {
        let mut root = make(hint(3));
        letters().sweep(&mut (&mut root, id::<str>(3))).unwrap();
        assert_eq!(format!("{root:?}"), format!("{:?}", make(hint(1))));
    }

    assert_rewritten(Arc::new);
    assert_rewritten(|hint| Cow::<[_]>::Owned(vec![hint]));
    assert_rewritten(|hint| HashSet::from([hint]));
    assert_rewritten(|hint| BinaryHeap::from([hint]));
    assert_rewritten(|hint| BTreeMap::from([(hint, ())]));
}

#[test]
fn it_is_rewritten_once_in_a_pool_that_loses_nothing() {
    // "b" goes, so hint 1 stays, 3 becomes 2, and 2 becomes none.
    let live = [id::<str>(1), id(3)];
    let before = [hint(1), hint(3), hint(2)];
    let after = [hint(1), hint(2), hint(0)];

    let mut values = WithNames(Pool::<_>::from_iter(before), letters().0);
    let ids: Vec<_> = values.0.ids().collect();
    values.sweep(&mut (live, ids.clone())).unwrap();
    assert!(after.iter().map(|it| values.0.id_of(it).unwrap()).eq(ids));

    let mut lists = WithNames(SlicePool::<[Hint]>::new(), letters().0);
    let ids = before.map(|it| lists.0.intern(&[it]).to_id());
    lists.sweep(&mut (live, ids)).unwrap();
    assert_eq!(after.map(|it| lists.0.id_of(&[it]).unwrap()), ids);
}
