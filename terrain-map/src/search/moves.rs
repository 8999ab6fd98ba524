//! Steps between tiles.

use super::Tile;

/// The steps a mover can take.
///
/// ```
/// use terrain_map::{Grid, Moves};
///
/// let grid = Grid::read("..\n..".as_bytes(), None)?;
/// assert_eq!(grid.route((0, 0), (1, 1), Moves::Four)?.cost(), 2.0);
/// assert_eq!(grid.route((0, 0), (1, 1), Moves::Eight)?.cost(), 2f64.sqrt());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Left, right, up and down.
    Four,
    /// Diagonals too, where both tiles beside the diagonal are open.
    #[default]
    Eight,
}

/// The straight steps, and then the diagonals. Diagonal `4 + n` lies between straight steps `n`
/// and `n + 1`, counted round.
#[rustfmt::skip]
pub const STEPS: [(i32, i32); 8] = [
    (1, 0), (0, 1), (-1, 0), (0, -1),
    (1, 1), (-1, 1), (-1, -1), (1, -1),
];

/// Where one of the [`STEPS`] leads. Left of or above the grid, that is far outside it.
#[inline]
pub fn after((x, y): Tile, step: usize) -> Tile {
    let (dx, dy) = STEPS[step];
    (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
}

/// The step that undoes this one.
#[inline]
pub fn opposite(step: usize) -> usize {
    step ^ 2
}

impl Moves {
    /// The steps that can be taken, given those that lead to open tiles. Bit `n` is step `n`.
    #[inline]
    pub(super) fn allowed(self, open: u8) -> u8 {
        let straight = open & 0b1111;
        let next_round = straight >> 1 | straight << 3;
        match self {
            Self::Four => straight,
            Self::Eight => straight | open & (straight & next_round) << 4,
        }
    }

    /// The straight and the diagonal steps of the shortest way, if nothing were in it.
    #[inline]
    pub(super) fn distance(self, from: Tile, to: Tile) -> (u32, u32) {
        let dx = from.0.abs_diff(to.0);
        let dy = from.1.abs_diff(to.1);
        match self {
            Self::Four => (dx + dy, 0),
            Self::Eight => (dx.abs_diff(dy), dx.min(dy)),
        }
    }
}
