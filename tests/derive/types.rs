//! Fields of any type that the compiler takes.

use std::fmt::Debug;
use std::marker::PhantomData;

use flyweight::{Flyweight, HasIds};

#[test]
fn a_length_or_a_const_argument_is_any_expression() {
    const WIDE: bool = true;
    #[derive(Clone, Hash, PartialEq, Eq, HasIds)]
    struct Fixed<const N: usize>;

    #[derive(Flyweight, HasIds)]
    struct Sizes<const N: usize = { if WIDE { 1 } else { 0 } }> {
        inline: [u8; const { 2 }],
        chosen: [f32; if WIDE { 2 } else { 1 }],
        matched: Vec<
            [u8; match 3_u8 {
                0..3 => 0,
                _ => 1,
            }],
        >,
        computed: Fixed<
            {
                let lengths = [1, 2];
                lengths[1]
            },
        >,
        #[flyweight(borrow = [[u8; 'found: loop { break 'found 1 }]])]
        looped: Box<[[u8; 1]]>,
        given: [u8; N],
    }

    let sizes: SizesFactory = SizesFactory::new();
    let get = |last| sizes.get([1, 2], [f32::NAN; 2], &[[3]], Fixed, &[[4]], [last]);
    assert!(get(5) == get(5) && get(5) != get(6));
    assert_eq!((get(5).inline, &get(5).matched[..]), ([1, 2], &[[3]][..]));
}

#[test]
fn a_discriminant_is_any_expression() {
    #[derive(Flyweight, HasIds, Clone, Copy)]
    enum Level {
        Low = if cfg!(test) { 1 } else { 0 },
        High = const { 1 << 2 },
    }

    assert_eq!(*LevelFactory::new().get(LevelKey::High) as u8, 4);
}

#[test]
fn pointers_functions_projections_and_macros_are_types_too() {
    macro_rules! pair {
        ($ty:ty) => {
            ($ty, $ty)
        };
    }
    type Items = std::vec::IntoIter<u8>;

    #[derive(Flyweight)]
    struct Odd<T> {
        pointer: *const T,
        function: for<'a> fn(&'a T) -> &'a T,
        projected: <Items as Iterator>::Item,
        expanded: pair!(T),
        object: PhantomData<dyn Debug + Send>,
        nothing: (),
    }

    let odds = OddFactory::<u8>::new();
    let same: for<'a> fn(&'a u8) -> &'a u8 = |it| it;
    let get = |last| odds.get(std::ptr::null(), same, 1, (2, last), PhantomData, ());
    assert!(get(3) == get(3) && get(3) != get(4));
    assert_eq!((get(3).function)(&7), &7);
}
