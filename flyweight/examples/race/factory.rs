//! Keeps each behaviour once, for all runners to share.

use fastrand::Rng;
use flyweight::{Interner, Ref};

use crate::behaviour::{
    JumpBehaviour, MoveBehaviour, SleepBehaviour, SlideBehaviour, TeleportBehaviour, WalkBehaviour,
};

/// A handle to a shared behaviour. It is `Copy`, and equal only to handles to the same object.
pub type SharedBehaviour<'f> = Ref<'f, Box<dyn MoveBehaviour>>;

/// What a behaviour is asked for by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BehaviourKind {
    Walk,
    Sleep,
    Jump,
    Slide,
    Teleport,
}

impl BehaviourKind {
    fn build(&self) -> Box<dyn MoveBehaviour> {
        match self {
            Self::Walk => Box::new(WalkBehaviour),
            Self::Sleep => Box::new(SleepBehaviour),
            Self::Jump => Box::new(JumpBehaviour),
            Self::Slide => Box::new(SlideBehaviour),
            Self::Teleport => Box::new(TeleportBehaviour),
        }
    }
}

#[derive(Default)]
pub struct BehaviourFactory {
    // A trait object cannot be hashed or compared, so its key lies beside it.
    behaviours: Interner<BehaviourKind, Box<dyn MoveBehaviour>>,
}

impl BehaviourFactory {
    /// The one behaviour of this kind, built on first request.
    pub fn get(&self, kind: BehaviourKind) -> SharedBehaviour<'_> {
        self.behaviours
            .get_or_insert_with(&kind, BehaviourKind::build)
    }

    /// A behaviour at random, by the odds of the race.
    pub fn draw(&self, rng: &mut Rng) -> SharedBehaviour<'_> {
        let percentile = rng.u8(..100);
        self.get(match percentile {
            0..40 => BehaviourKind::Walk,
            40..50 => BehaviourKind::Sleep,
            50..70 => BehaviourKind::Jump,
            70..90 => BehaviourKind::Slide,
            90.. => BehaviourKind::Teleport,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::BehaviourKind::{Jump, Sleep, Slide, Teleport, Walk};
    use super::*;
    use crate::position::Position;
    use crate::race::Race;
    use crate::view::View;

    #[test]
    fn each_kind_gives_its_own_behaviour() {
        let factory = BehaviourFactory::default();
        let mut rng = Rng::with_seed(1);
        for (kind, verb) in [
            (Walk, "walks"),
            (Sleep, "sleeps"),
            (Jump, "jumps"),
            (Slide, "slides"),
            (Teleport, "teleports"),
        ] {
            let (_, log) = factory.get(kind).move_from(Position::default(), &mut rng);
            assert!(log.starts_with(verb), "{kind:?} logs {log:?}");
        }
    }

    #[test]
    fn draws_follow_the_odds() {
        let factory = BehaviourFactory::default();
        let mut rng = Rng::with_seed(1);
        let draws: Vec<_> = (0..100_000).map(|_| factory.draw(&mut rng)).collect();
        for (kind, percent) in [
            (Walk, 40),
            (Sleep, 10),
            (Jump, 20),
            (Slide, 20),
            (Teleport, 10),
        ] {
            let behaviour = factory.get(kind);
            let count = draws.iter().filter(|&&drawn| drawn == behaviour).count();
            // Half a percentage point is over three standard deviations, yet catches odds 1% off.
            assert!(count.abs_diff(percent * 1000) < 500, "{kind:?}: {count}");
        }
    }

    #[test]
    fn there_are_never_more_than_five_behaviours() {
        let factory = BehaviourFactory::default();
        for seed in 0..50 {
            let mut view = View::plain(io::sink());
            Race::new(&factory, seed).run(&mut view).unwrap();
        }
        // An interner never shrinks, so its final length is also its greatest.
        assert_eq!(factory.behaviours.len(), 5);
    }
}
