//! Every row of the field table.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, Hasher};
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;
use flyweight::{Flyweight, Id, Interned};

use crate::support::{Colliding, without_allocating};

/// For a field of a type, each argument makes the value beside it, and finds that again without
/// allocating. Under a constant hasher too, where only comparing keeps the values apart.
macro_rules! row {
    ($($test:ident: $(#[$option:meta])? $ty:ty { $($argument:expr => $stored:expr,)* })*) => {$(
        #[test]
        fn $test() {
            #[derive(Flyweight)]
            struct Holder($(#[$option])? $ty);

            #[derive(Flyweight)]
            #[flyweight(counted)]
            struct Counted($(#[$option])? $ty);

            fn check<S: BuildHasher>(factory: HolderFactory<S>) {
                let counted = CountedFactory::new();
                $({
                    let argument = $argument;
                    let stored: $ty = $stored;
                    let count = factory.count();
                    let made = factory.get(argument);
                    assert_eq!(format!("{:?}", made.0), format!("{stored:?}"));
                    assert_eq!(factory.count(), count + 1, "{stored:?} is not new");
                    assert!(without_allocating(|| factory.get(argument)) == made);
                    assert!(without_allocating(|| factory.find(argument)) == Some(made));
                    assert!(factory.intern_owned(Holder(stored)) == made);
                    let held = counted.get(argument);
                    assert!(without_allocating(|| counted.get(argument)) == held);
                })*
            }
            check(HolderFactory::new());
            check(HolderFactory::<Colliding>::default());
        }
    )*};
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
enum Kind {
    Red,
    Blue,
}

#[derive(Flyweight, Debug)]
#[flyweight(global)]
struct Unit(u8);

#[derive(Flyweight, Clone, Copy, Debug)]
struct Stroke(f32);

fn buffers<const N: usize>(paths: [&str; N]) -> [PathBuf; N] {
    paths.map(PathBuf::from)
}

fn id(number: u32) -> Id<Kind> {
    Id::new(number).unwrap()
}

fn strings(items: &[&str]) -> Vec<String> {
    items.iter().map(|item| item.to_string()).collect()
}

type Alias = String;

row! {
    integer: i128 { -1 => -1, i128::MAX => i128::MAX, }
    boolean: bool { true => true, false => false, }
    character: std::primitive::char { 'é' => 'é', 'e' => 'e', }
    an_id: Id<Kind> { id(1) => id(1), id(2) => id(2), }
    interned: Interned<Unit> { Interned::new(Unit(1)) => Unit(1).into(), }
    array: [[u8; 2]; 1] { [[1, 2]] => [[1, 2]], [[2, 1]] => [[2, 1]], }

    float: f32 { 0.0 => 0.0, -0.0 => -0.0, f32::NAN => f32::NAN, -f32::NAN => -f32::NAN, }
    optional_float: Option<f64> { None => None, Some(0.0) => Some(0.0), Some(f64::NAN) => Some(f64::NAN), }
    float_array: [f32; 2] { [0.0, f32::NAN] => [0.0, f32::NAN], [-0.0, f32::NAN] => [-0.0, f32::NAN], }
    float_vector: Vec<f64> { &[] => vec![], &[f64::NAN] => vec![f64::NAN], &[0.0, 0.0] => vec![0.0; 2], }
    optional_float_vector: Option<Vec<f32>> {
        None => None, Some(&[][..]) => Some(vec![]), Some(&[f32::NAN][..]) => Some(vec![f32::NAN]),
    }
    vector_of_optional_floats: Vec<Option<f32>> { &[None] => vec![None], &[Some(f32::NAN)] => vec![Some(f32::NAN)], }
    vector_of_points: Vec<[f32; 2]> { &[[0.0, 1.0]] => vec![[0.0, 1.0]], &[[1.0, 0.0]] => vec![[1.0, 0.0]], }
    float_tuple: (u8, f32) { (1, f32::NAN) => (1, f32::NAN), &(2, f32::NAN) => (2, f32::NAN), }

    string: String { "" => String::new(), "a" => "a".into(), "a\0" => "a\0".into(), }
    string_by_path: ::std::string::String { "a" => "a".into(), }
    boxed_str: Box<str> { "a" => "a".into(), "b" => "b".into(), }
    arc_str: std::sync::Arc<str> { "a" => Arc::from("a"), }
    rc_str: Rc<str> { "a" => "a".into(), }
    cow_str: Cow<'static, str> { "a" => Cow::Borrowed("a"), }
    path: PathBuf { Path::new("a/b") => "a/b".into(), Path::new("a//b") => "a//b".into(), Path::new("a/./b") => "a/./b".into(), }
    optional_path: Option<PathBuf> { Some(Path::new("a")) => Some("a".into()), Some(Path::new("a/")) => Some("a/".into()), }
    path_list: Vec<PathBuf> { &buffers(["a"]) => vec!["a".into()], &buffers(["a/"]) => vec!["a/".into()], }
    path_array: [PathBuf; 1] { &buffers(["a"]) => ["a".into()], &buffers(["a/"]) => ["a/".into()], }
    path_in_long_tuple: (u8, u8, u8, u8, f32, &'static Path) {
        (1, 2, 3, 4, 0.5, Path::new("a")) => (1, 2, 3, 4, 0.5, Path::new("a")),
        (1, 2, 3, 4, 0.5, Path::new("a/")) => (1, 2, 3, 4, 0.5, Path::new("a/")),
    }
    arc_path: Arc<Path> { &Arc::from(Path::new("a")) => Path::new("a").into(), &Arc::from(Path::new("a/")) => Path::new("a/").into(), }
    rc_path_buf: Rc<PathBuf> { &Rc::new("a".into()) => Rc::new("a".into()), &Rc::new("a/".into()) => Rc::new("a/".into()), }
    cow_path: Cow<'static, std::path::Path> { &Cow::from(Path::new("a")) => Path::new("a").into(), &Cow::from(Path::new("a/")) => Path::new("a/").into(), }
    os_string: OsString { OsStr::new("a") => "a".into(), OsStr::new("") => "".into(), }

    vector: std::vec::Vec<u16> { &[] => vec![], &[1] => vec![1], &[1, 1] => vec![1, 1], }
    boxed_slice: Box<[Kind]> { &[Kind::Red] => [Kind::Red].into(), &[Kind::Blue] => [Kind::Blue].into(), }
    string_list: Vec<String> {
        &[] => vec![], &[""] => strings(&[""]), &["ab", "c"] => strings(&["ab", "c"]),
        &["a", "bc"] => strings(&["a", "bc"]), &strings(&["owned"]) => strings(&["owned"]),
    }
    pair_list: Vec<(String, String)> {
        &[] => vec![], &[("k", "v")] => vec![("k".into(), "v".into())],
        &vec![("k".to_owned(), "w".to_owned())] => vec![("k".into(), "w".into())],
    }
    optional_string: core::option::Option<String> { None => None, Some("") => Some(String::new()), }
    twice_optional: Option<Option<u8>> { None => None, Some(None) => Some(None), Some(Some(0)) => Some(Some(0)), }
    optional_list: Option<Vec<String>> { None => None, Some((&["a"]).into()) => Some(strings(&["a"])), }
    optional_other: Option<Kind> { None => None, Some(&Kind::Red) => Some(Kind::Red), }

    plain_enum: Kind { Kind::Red => Kind::Red, &Kind::Blue => Kind::Blue, }
    address: IpAddr { IpAddr::V4(Ipv4Addr::LOCALHOST) => [127, 0, 0, 1].into(), }
    map: BTreeMap<u8, u8> { &BTreeMap::from([(1, 2)]) => [(1, 2)].into(), &BTreeMap::new() => [].into(), }
    alias: Alias { &String::from("a") => "a".into(), }
    static_str: &'static str { "a" => "a", }

    borrowed_alias: #[flyweight(borrow = str)] Alias { "a" => "a".into(), }
    borrowed_third_party: #[flyweight(borrow = str)] Option<CompactString> { None => None, Some("a") => Some("a".into()), }
    borrowed_slice: #[flyweight(borrow = [f32])] Arc<[f32]> { &[f32::NAN] => [f32::NAN].into(), }
    borrowed_path: #[flyweight(borrow = Path)] Box<Path> { Path::new("a") => Path::new("a").into(), Path::new("a/") => Path::new("a/").into(), }
    borrowed_paths: #[flyweight(borrow = [PathBuf])] Arc<[PathBuf]> { &buffers(["a"]) => buffers(["a"]).into(), &buffers(["a/"]) => buffers(["a/"]).into(), }

    nested: #[flyweight(nested)] Stroke { &Stroke(0.0) => Stroke(0.0), Stroke(-0.0) => Stroke(-0.0), &Stroke(f32::NAN) => Stroke(f32::NAN), }
    nested_option: #[flyweight(nested)] Option<Stroke> { None => None, Some(&Stroke(f32::NAN)) => Some(Stroke(f32::NAN)), }
    nested_list: #[flyweight(nested)] Vec<Stroke> { &[] => vec![], &[Stroke(0.0)] => vec![Stroke(0.0)], &[Stroke(-0.0)] => vec![Stroke(-0.0)], }
    nested_deeply: #[flyweight(nested)] Option<Box<[[Option<Stroke>; 1]]>> { Some(&[[None]][..]) => Some([[None]].into()), Some(&[[Some(Stroke(1.0))]][..]) => Some([[Some(Stroke(1.0))]].into()), }
}

#[test]
fn strings_that_differ_in_any_one_byte_are_different() {
    #[derive(Flyweight)]
    struct Name(String);

    fn check<S: BuildHasher>(names: NameFactory<S>) {
        for len in 0..=40 {
            for odd in 0..=len {
                let name: String = (0..len)
                    .map(|at| if at == odd { 'b' } else { 'a' })
                    .collect();
                let count = names.count();
                assert_eq!(names.get(&name).to_id().index(), count, "{name}");
                assert_eq!(names.get(&name).to_id().index(), count, "{name}");
            }
        }
    }
    let recorder = Recorder::default();
    check(NameFactory::with_hasher(recorder.clone()));
    assert_eq!(recorder.keys.borrow().len(), (1..=41).sum::<usize>());
    check(NameFactory::new());
    check(NameFactory::<Colliding>::default());
}

/// Keeps the bytes of each key that it is fed.
#[derive(Clone, Default)]
struct Recorder {
    bytes: Vec<u8>,
    keys: Rc<RefCell<HashSet<Vec<u8>>>>,
}

impl Hasher for Recorder {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    fn finish(&self) -> u64 {
        self.keys.borrow_mut().insert(self.bytes.clone());
        0
    }
}

impl BuildHasher for Recorder {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        self.clone()
    }
}

#[test]
fn different_keys_feed_any_hasher_different_bytes() {
    #[derive(Flyweight)]
    enum Pair {
        Texts(String, String),
        Swapped(String, String),
        Numbers(Vec<u8>, Vec<u8>),
        Lists(Vec<String>, Vec<String>),
        Options(Option<u8>, Option<u8>),
    }

    let recorder = Recorder::default();
    let pairs = PairFactory::with_hasher(recorder.clone());
    for split in 0..=3 {
        let (left, right) = "abc".split_at(split);
        pairs.get(PairKey::Texts(left, right));
        pairs.get(PairKey::Swapped(left, right));
        pairs.get(PairKey::Numbers(left.as_bytes(), right.as_bytes()));
        let (left, right) = ["a", "b", "c"].split_at(split);
        pairs.get(PairKey::Lists(left.into(), right.into()));
    }
    pairs.get(PairKey::Options(Some(0), None));
    pairs.get(PairKey::Options(None, Some(0)));
    assert_eq!((pairs.count(), recorder.keys.borrow().len()), (18, 18));
}

#[test]
fn fields_passed_by_value_are_compared_first() {
    #[derive(Clone)]
    struct Costly;
    impl std::hash::Hash for Costly {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    impl PartialEq for Costly {
        fn eq(&self, _: &Self) -> bool {
            panic!("the numbers differ already")
        }
    }
    impl Eq for Costly {}
    #[derive(Flyweight)]
    struct Record(Costly, u8);

    let records = RecordFactory::<Colliding>::default();
    assert!(records.get(Costly, 1) != records.get(Costly, 2));
}

#[test]
fn a_programs_own_path_goes_by_its_own_traits() {
    #[derive(Clone, Debug, Hash, PartialEq, Eq)]
    struct Path(u8);

    #[derive(Flyweight)]
    struct Walk<'a>(Path, Box<Path>, Vec<Arc<Path>>, &'a Path);

    let walks = WalkFactory::<Colliding>::default();
    let walk = |last| {
        walks.get(
            Path(1),
            Box::new(Path(2)),
            &[Arc::new(Path(last))],
            &Path(4),
        )
    };
    assert!(walk(3) == walk(3) && walk(3) != walk(5));
}

#[test]
fn an_owned_value_keeps_its_spare_capacity_and_one_made_from_a_key_has_none() {
    #[derive(Flyweight)]
    struct Name(String);

    let names = NameFactory::new();
    let roomy = String::with_capacity(1000) + "Ada";
    assert_eq!(names.intern_owned(Name(roomy)).0.capacity(), 1000);
    assert_eq!(names.get("Bo").0.capacity(), 2);
}

#[test]
fn a_borrowed_type_may_hold_parameters_and_lifetimes() {
    #[derive(Flyweight)]
    struct Words<'a, T>(
        #[flyweight(borrow = [T])] Rc<[T]>,
        #[flyweight(borrow = [&'a str])] Rc<[&'a str]>,
        Cow<'a, str>,
    );

    let local = String::from("a");
    let words = WordsFactory::new();
    assert!(words.get(&[1], &[&local], "b") == words.get(&[1], &["a"], "b"));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "changed the key it was made from"]
fn a_conversion_that_changes_the_key_is_caught() {
    struct Lower(String);
    impl From<&str> for Lower {
        fn from(text: &str) -> Self {
            Self(text.to_lowercase())
        }
    }
    impl std::borrow::Borrow<str> for Lower {
        fn borrow(&self) -> &str {
            &self.0
        }
    }
    #[derive(Flyweight)]
    struct Name(#[flyweight(borrow = str)] Lower);

    NameFactory::new().get("Ada");
}
