//! All of the program's output.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use crossterm::cursor::MoveToPreviousLine;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};

use crate::board::{COLUMNS, ROWS};
use crate::position::Position;
use crate::runner::Runner;

/// Room for both avatars side by side, and a gap.
const SQUARE_WIDTH: usize = 3;

pub struct View<W> {
    out: W,
    /// How long a frame stays before the next replaces it. Without one, frames follow each other.
    delay: Option<Duration>,
    lines_on_screen: u16,
}

impl<W: Write> View<W> {
    /// For a pipe or a file: every frame, as plain text and at once.
    pub fn plain(out: W) -> Self {
        Self {
            out,
            delay: None,
            lines_on_screen: 0,
        }
    }

    /// For a terminal: each frame in place of the one before.
    pub fn animated(out: W, delay: Duration) -> Self {
        Self {
            delay: Some(delay),
            ..Self::plain(out)
        }
    }

    pub fn show_title(&mut self, seed: u64) -> io::Result<()> {
        writeln!(self.out, "The tortoise and the hare (seed {seed})")
    }

    /// Shows the board as it is after so many moves, with the log under it.
    pub fn show_frame(&mut self, moves: usize, runners: &[Runner]) -> io::Result<()> {
        let frame = format!("\nMove {moves}\n{}{}", board(runners), log(runners));
        match self.delay {
            Some(delay) => self.redraw(&frame, delay),
            None => self.out.write_all(frame.as_bytes()),
        }
    }

    pub fn show_winner(&mut self, winner: &Runner) -> io::Result<()> {
        writeln!(self.out, "\n{} wins!", winner.name())
    }

    fn redraw(&mut self, frame: &str, delay: Duration) -> io::Result<()> {
        if self.lines_on_screen > 0 {
            thread::sleep(delay);
            let back_to_top = MoveToPreviousLine(self.lines_on_screen);
            queue!(self.out, back_to_top, Clear(ClearType::FromCursorDown))?;
        }
        // A line that wrapped in a narrow window would spoil the count. Wrapping is back on before
        // the next pause, so that Ctrl-C there leaves the terminal as it was.
        queue!(self.out, DisableLineWrap, Print(frame), EnableLineWrap)?;
        self.lines_on_screen = frame.lines().count().try_into().unwrap_or(u16::MAX);
        self.out.flush()
    }
}

fn board(runners: &[Runner]) -> String {
    let border = format!("+{}+\n", "-".repeat(SQUARE_WIDTH * usize::from(COLUMNS)));
    let mut board = border.clone();
    for row in 0..ROWS {
        let squares = (0..COLUMNS).map(|column| square(Position::new(row, column), runners));
        board += &format!("|{}|\n", squares.collect::<String>());
    }
    board + &border
}

fn square(position: Position, runners: &[Runner]) -> String {
    let here = runners
        .iter()
        .filter(|runner| runner.position() == position);
    let avatars: String = here.map(Runner::avatar).collect();
    let text = if avatars.is_empty() { "." } else { &avatars };
    format!("{text:^SQUARE_WIDTH$}")
}

fn log(runners: &[Runner]) -> String {
    let line = |runner: &Runner| {
        format!(
            "{} #{} {:<8} (lane {})  row {}, column {:<2}  {}\n",
            runner.avatar(),
            runner.bib(),
            runner.name(),
            runner.lane(),
            runner.position().row(),
            runner.position().column(),
            runner.log(),
        )
    };
    runners.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::factory::{BehaviourFactory, BehaviourKind};

    fn walkers(factory: &BehaviourFactory, lanes: [u8; 2]) -> [Runner<'_>; 2] {
        let walk = factory.get(BehaviourKind::Walk);
        [
            Runner::new("Tortoise", 'T', 1, lanes[0], walk),
            Runner::new("Hare", 'H', 2, lanes[1], walk),
        ]
    }

    #[test]
    fn a_plain_frame_is_the_board_with_the_log_under_it() {
        let factory = BehaviourFactory::default();
        let mut runners = walkers(&factory, [1, 3]);
        runners[0].make_move(&mut Rng::with_seed(1));
        let mut view = View::plain(Vec::new());
        view.show_frame(1, &runners).unwrap();

        let expected = "
Move 1
+---------------------------------------------------------------------------+
| .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  . |
| .  T  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  . |
| .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  . |
| H  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  . |
| .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .  . |
+---------------------------------------------------------------------------+
T #1 Tortoise (lane 1)  row 1, column 1   walks 1 right
H #2 Hare     (lane 3)  row 3, column 0   waits at the start
";
        assert_eq!(String::from_utf8(view.out).unwrap(), expected);
    }

    #[test]
    fn two_runners_on_one_square_both_stay_visible() {
        let factory = BehaviourFactory::default();
        let board = board(&walkers(&factory, [2, 2]));
        assert!(board.lines().nth(3).unwrap().starts_with("|TH  . "));
        assert!(board.lines().all(|line| line.len() == 77));
    }

    // On Windows, crossterm may move the cursor by a system call, which leaves no text to check.
    #[cfg(unix)]
    #[test]
    fn an_animated_frame_goes_back_over_the_one_before() {
        let factory = BehaviourFactory::default();
        let runners = walkers(&factory, [1, 3]);
        let mut view = View::animated(Vec::new(), Duration::ZERO);
        view.show_frame(0, &runners).unwrap();
        let first = String::from_utf8(std::mem::take(&mut view.out)).unwrap();
        view.show_frame(0, &runners).unwrap();

        let back = MoveToPreviousLine(first.matches('\n').count().try_into().unwrap());
        let expected = format!("{back}{}{first}", Clear(ClearType::FromCursorDown));
        assert_eq!(String::from_utf8(view.out).unwrap(), expected);
    }
}
