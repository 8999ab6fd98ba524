//! A competitor: the context in which a strategy is used.

use fastrand::Rng;

use crate::board::LAST_COLUMN;
use crate::factory::SharedBehaviour;
use crate::position::Position;

pub struct Runner<'f> {
    name: String,
    avatar: char,
    bib: u32,
    lane: u8,
    position: Position,
    behaviour: SharedBehaviour<'f>,
    log: String,
}

impl<'f> Runner<'f> {
    /// A runner in the first column of the row `lane`.
    pub fn new(
        name: &str,
        avatar: char,
        bib: u32,
        lane: u8,
        behaviour: SharedBehaviour<'f>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            avatar,
            bib,
            lane,
            position: Position::new(lane, 0),
            behaviour,
            log: "waits at the start".to_owned(),
        }
    }

    /// Moves as the current behaviour says.
    pub fn make_move(&mut self, rng: &mut Rng) {
        (self.position, self.log) = self.behaviour.move_from(self.position, rng);
    }

    pub fn has_finished(&self) -> bool {
        self.position.column() == LAST_COLUMN
    }

    pub fn set_behaviour(&mut self, behaviour: SharedBehaviour<'f>) {
        self.behaviour = behaviour;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn avatar(&self) -> char {
        self.avatar
    }

    pub fn bib(&self) -> u32 {
        self.bib
    }

    /// The row that the runner started in.
    pub fn lane(&self) -> u8 {
        self.lane
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// What the last move was.
    pub fn log(&self) -> &str {
        &self.log
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::factory::{BehaviourFactory, BehaviourKind};

    #[test]
    fn a_runner_moves_by_its_current_behaviour() {
        let factory = BehaviourFactory::default();
        let mut rng = Rng::with_seed(1);
        let mut hare = Runner::new("Hare", 'H', 1, 3, factory.get(BehaviourKind::Walk));

        hare.make_move(&mut rng);
        assert_eq!(hare.position(), Position::new(3, 1));
        assert_eq!(hare.log(), "walks 1 right");

        hare.set_behaviour(factory.get(BehaviourKind::Sleep));
        hare.make_move(&mut rng);
        assert_eq!(hare.position(), Position::new(3, 1));
        assert_eq!(hare.log(), "sleeps");
    }

    #[test]
    fn the_finish_is_24_steps_from_the_start() {
        let factory = BehaviourFactory::default();
        let mut rng = Rng::with_seed(1);
        let mut tortoise = Runner::new("Tortoise", 'T', 1, 0, factory.get(BehaviourKind::Walk));
        for _ in 0..24 {
            assert!(!tortoise.has_finished());
            tortoise.make_move(&mut rng);
        }
        assert!(tortoise.has_finished());
    }
}
