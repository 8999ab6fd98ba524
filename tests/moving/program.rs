//! A pool of names, and two factories that refer to each other.

use std::thread;

use flyweight::{Flyweight, HasIds, Id, Pools, RemapError, StrPool};

#[derive(Flyweight, HasIds, Clone, Debug)]
pub enum Ty {
    Int,
    Named(Id<str>),
    List(Id<Ty>),
    Array(Id<Ty>, Id<Expr>),
}

#[derive(Flyweight, HasIds, Clone, Debug)]
pub enum Expr {
    Number(u8),
    SizeOf(Id<Ty>),
    Call(Id<str>, Vec<Id<Expr>>),
}

#[derive(Clone, Debug, Default, Pools)]
pub struct Program {
    #[pool]
    pub names: StrPool,
    #[pool]
    pub types: TyFactory,
    #[pool]
    pub exprs: ExprFactory,
}

impl Program {
    pub fn name(&self, text: &str) -> Id<str> {
        self.names.intern(text).to_id()
    }

    pub fn ty(&self, ty: Ty) -> Id<Ty> {
        self.types.intern_owned(ty).to_id()
    }

    pub fn expr(&self, expr: Expr) -> Id<Expr> {
        self.exprs.intern_owned(expr).to_id()
    }

    pub fn named(&self, text: &str) -> Id<Ty> {
        self.ty(Ty::Named(self.name(text)))
    }

    pub fn lens(&self) -> [usize; 3] {
        [self.names.len(), self.types.count(), self.exprs.count()]
    }

    /// Every value under its id.
    pub fn dump(&self) -> String {
        format!("{self:?}")
    }
}

/// Any one pool.
#[derive(Default, Pools)]
pub struct One<P>(#[pool] pub P);

/// Any other pool, and the names that its values hold.
#[derive(Default, Pools)]
pub struct WithNames<P>(#[pool] pub P, #[pool] pub StrPool);

pub fn id<T: ?Sized>(number: u32) -> Id<T> {
    Id::new(number).unwrap()
}

pub fn letters() -> One<StrPool> {
    One(StrPool::from_iter(["a", "b", "c"]))
}

/// A sweep and a merge refuse id 2 of `str` in `roots`, behind a pointer whose type's name begins so,
/// and change no pool. A check finds no fault, since the id does name a value.
#[track_caller]
pub fn assert_refused(roots: &mut impl HasIds, pointer: &str) {
    let ours = One(StrPool::new());
    let mut theirs = letters();
    for outcome in [theirs.sweep(roots), ours.merge(&mut theirs, roots)] {
        let Err(RemapError::MovingIdIsShared {
            type_name: "str",
            id: 2,
            pointer_type_name,
            ..
        }) = outcome
        else {
            panic!("{outcome:?}");
        };
        assert!(
            pointer_type_name.starts_with(pointer),
            "{pointer_type_name}"
        );
    }
    assert!(ours.0.is_empty() && theirs.0 == letters().0);
    assert_eq!(theirs.check(roots), Ok(()));
}

pub fn on_a_small_stack(action: impl FnOnce() + Send + 'static) {
    let small_stack = thread::Builder::new().stack_size(128 * 1024);
    small_stack.spawn(action).unwrap().join().unwrap();
}
