//! `skip`, `supplied` and `get_vis`.

use std::sync::OnceLock;

use flyweight::{Error, Flyweight, Id, Ref};

use crate::support::without_allocating;

#[test]
fn a_skipped_field_starts_at_its_default_and_is_never_compared() {
    #[derive(Flyweight, Debug)]
    enum Pattern {
        Text(#[flyweight(skip)] OnceLock<usize>, String),
    }

    let patterns = PatternFactory::new();
    let first = patterns.get(PatternKey::Text("a+"));
    let Pattern::Text(cache, _) = &*first;
    assert_eq!(cache.set(2), Ok(()));
    assert_eq!(
        patterns.intern_owned(Pattern::Text(9.into(), "a+".into())),
        first
    );
}

#[derive(Flyweight, Debug)]
struct Material {
    file: String,
    #[flyweight(supplied)]
    texture: Vec<u8>,
    roughness: f32,
    #[flyweight(supplied)]
    fallback: Option<Id<Self>>,
}

#[test]
fn a_loader_runs_once_may_fail_and_may_use_the_factory() {
    let materials = MaterialFactory::new();
    let mut loads = 0;
    let failed = materials.try_get_with("moss", 0.5, || Err("no such file"));
    assert_eq!(
        (failed, materials.count()),
        (Err(Error::Build("no such file")), 0)
    );

    let mut load = || {
        loads += 1;
        let plain = materials.get_with("plain", 1.0, || (vec![], None));
        (vec![7], Some(plain.to_id()))
    };
    let moss = materials.get_with("moss", 0.5, &mut load);
    assert_eq!(
        without_allocating(|| materials.get_with("moss", 0.5, &mut load)),
        moss
    );
    assert_eq!((loads, moss.to_id().get()), (1, 2));
    assert_eq!((&moss.texture[..], moss.fallback), (&[7][..], Id::new(1)));
}

mod guarded {
    use super::{Flyweight, Ref};

    #[derive(Flyweight, Debug)]
    #[flyweight(get_vis = pub(self))]
    pub struct Even(u32);

    impl EvenFactory {
        pub fn checked(&self, number: u32) -> Option<Ref<'_, Even>> {
            number.is_multiple_of(2).then(|| self.get(number))
        }
    }
}

#[test]
fn a_hidden_get_serves_its_own_module_and_find_stays_public() {
    let evens = guarded::EvenFactory::new();
    assert_eq!(evens.checked(3), None);
    let four = evens.checked(4).unwrap();
    assert_eq!(evens.find(4), Some(four));
}
