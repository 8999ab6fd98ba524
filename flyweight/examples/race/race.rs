//! The control object: who runs, whose turn it is, and when it is over.

use std::io::{self, Write};

use fastrand::Rng;

use crate::factory::{BehaviourFactory, BehaviourKind};
use crate::runner::Runner;
use crate::view::View;

/// Name, avatar and lane, in bib order.
const ENTRANTS: [(&str, char, u8); 2] = [("Tortoise", 'T', 1), ("Hare", 'H', 3)];

pub struct Race<'f> {
    behaviours: &'f BehaviourFactory,
    runners: Vec<Runner<'f>>,
    seed: u64,
    rng: Rng,
    moves: usize,
}

impl<'f> Race<'f> {
    pub fn new(behaviours: &'f BehaviourFactory, seed: u64) -> Self {
        // Nobody moves before their first draw.
        let at_rest = behaviours.get(BehaviourKind::Sleep);
        let runners = (1..)
            .zip(ENTRANTS)
            .map(|(bib, (name, avatar, lane))| Runner::new(name, avatar, bib, lane, at_rest))
            .collect();
        Self {
            behaviours,
            runners,
            seed,
            rng: Rng::with_seed(seed),
            moves: 0,
        }
    }

    /// Runs to the finish, showing the start and every move.
    pub fn run(&mut self, view: &mut View<impl Write>) -> io::Result<()> {
        view.show_title(self.seed)?;
        loop {
            view.show_frame(self.moves, &self.runners)?;
            if let Some(winner) = self.winner() {
                return view.show_winner(winner);
            }
            self.step();
        }
    }

    /// The runner whose turn it is draws a behaviour and moves by it.
    fn step(&mut self) {
        let turn = self.moves % self.runners.len();
        let runner = &mut self.runners[turn];
        runner.set_behaviour(self.behaviours.draw(&mut self.rng));
        runner.make_move(&mut self.rng);
        self.moves += 1;
    }

    fn winner(&self) -> Option<&Runner<'f>> {
        self.runners.iter().find(|runner| runner.has_finished())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::position::Position;

    fn transcript(race: &mut Race) -> String {
        let mut output = Vec::new();
        race.run(&mut View::plain(&mut output)).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn the_tortoise_and_the_hare_start_in_column_0_of_their_lanes() {
        let factory = BehaviourFactory::default();
        let race = Race::new(&factory, 0);
        let runners = race.runners.iter();
        let start: Vec<_> = runners
            .map(|it| (it.bib(), it.name(), it.lane(), it.position()))
            .collect();
        let tortoise = (1, "Tortoise", 1, Position::new(1, 0));
        let hare = (2, "Hare", 3, Position::new(3, 0));
        assert_eq!(start, [tortoise, hare]);
    }

    #[test]
    fn runners_take_turns_in_bib_order_and_draw_anew_each_time() {
        let factory = BehaviourFactory::default();
        for seed in 0..50 {
            let mut race = Race::new(&factory, seed);
            let mut rng = Rng::with_seed(seed);
            let mut expected = [Position::new(1, 0), Position::new(3, 0)];
            for turn in [0, 1, 0, 1, 0, 1] {
                (expected[turn], _) = factory.draw(&mut rng).move_from(expected[turn], &mut rng);
                race.step();
                assert!(race.runners.iter().map(Runner::position).eq(expected));
            }
        }
    }

    #[test]
    fn the_race_ends_with_the_first_move_into_the_last_column() {
        let factory = BehaviourFactory::default();
        let mut winners = BTreeSet::new();
        for seed in 0..50 {
            let mut race = Race::new(&factory, seed);
            let transcript = transcript(&mut race);
            let last_to_move = &race.runners[(race.moves - 1) % 2];

            assert_eq!(last_to_move.position().column(), 24);
            assert_eq!(transcript.matches("column 24").count(), 1);
            assert!(transcript.ends_with(&format!("{} wins!\n", last_to_move.name())));
            winners.insert(last_to_move.bib());
        }
        assert_eq!(winners, [1, 2].into());
    }

    #[test]
    fn a_seed_gives_the_same_race_every_time() {
        let frames = |seed| {
            let transcript = transcript(&mut Race::new(&BehaviourFactory::default(), seed));
            // The title names the seed, and so would tell any two races apart.
            transcript.split_once('\n').unwrap().1.to_owned()
        };
        assert_eq!(frames(7), frames(7));
        assert_ne!(frames(7), frames(8));
    }
}
