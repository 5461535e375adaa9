//! Boards: numberings of the cells of a lattice.
//!
//! The engines count cells from 0 and call that the *index*. A cell's *number* is its index plus
//! the rules' `--first`.

mod cell;
mod square;

use std::fmt;
use std::str::FromStr;

pub use cell::{Cell, Lattice};

use crate::{Error, Flag, Result, parse_count};

/// The highest index on any board.
pub const MAX_INDEX: u64 = 1_000_000_000_000_000_000;

/// No cell up to [`MAX_INDEX`] has a larger coordinate, on any board.
const MAX_COORDINATE: u64 = 1_500_000_000;

pub(crate) const FLAGS: &[Flag] = &[
    Flag::new(
        "board",
        "BOARD",
        "The numbering of the cells; NAME:N keeps only N rings [default: square]",
    ),
    Flag::new("first", "0|1", "The number of the first cell [default: 1 for a walk, else 0]"),
];

const NUMBERINGS: &[&dyn Numbering] = &[&square::Square];

/// One way to number cells. Its rings are ranges of consecutive indices that move away from cell 0.
trait Numbering: Sync {
    fn name(&self) -> &'static str;

    fn about(&self) -> &'static str;

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    /// The index of a cell within [`MAX_COORDINATE`], if the board has it.
    fn index(&self, cell: Cell) -> Option<u64>;

    /// The straight run that starts at `index`.
    fn line(&self, index: u64) -> Line;

    fn ring(&self, index: u64) -> u64;

    fn ring_start(&self, ring: u64) -> u64;
}

/// Cells with consecutive indices, evenly spaced along a straight line within one ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The first cell.
    pub cell: Cell,
    /// The offset from each cell to the next.
    pub step: Cell,
    /// The count of cells, at least 1.
    pub len: u64,
}

impl Line {
    const fn single(cell: Cell) -> Self {
        Self { cell, step: Cell::new(1, 0), len: 1 }
    }
}

/// A numbering, whole or cut down to its first rings.
///
/// ```
/// use gambado_core::board::{Board, Cell};
///
/// let board: Board = "square".parse()?;
/// assert_eq!(board.cell(2083), Cell::new(10, 23));
/// assert_eq!(board.index(Cell::new(10, 23)), Some(2083));
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Board {
    numbering: &'static dyn Numbering,
    /// One more than the highest index.
    end: u64,
}

impl Board {
    /// Every unbounded board.
    pub fn all() -> impl Iterator<Item = Self> {
        NUMBERINGS.iter().map(|&numbering| Self { numbering, end: MAX_INDEX + 1 })
    }

    /// The numbering's name, without any bound.
    pub fn name(self) -> &'static str {
        self.numbering.name()
    }

    /// A few words for people, such as "the square spiral".
    pub fn about(self) -> &'static str {
        self.numbering.about()
    }

    /// The shape of the cells.
    pub fn lattice(self) -> Lattice {
        self.numbering.lattice()
    }

    /// The count of cells, if the board is bounded.
    pub fn size(self) -> Option<u64> {
        (self.end <= MAX_INDEX).then_some(self.end)
    }

    /// A cell's index, unless it is off the board or past [`MAX_INDEX`].
    #[inline]
    pub fn index(self, cell: Cell) -> Option<u64> {
        let far = [cell.x, cell.y, cell.z].iter().any(|c| c.unsigned_abs() > MAX_COORDINATE);
        if far || (cell.z != 0 && self.lattice() != Lattice::Cubic) {
            return None;
        }
        self.numbering.index(cell).filter(|&index| index < self.end)
    }

    /// The cell with an index of at most [`MAX_INDEX`].
    pub fn cell(self, index: u64) -> Cell {
        self.line(index).cell
    }

    /// The straight run of cells that starts at `index`. Stepping along it spares a conversion a cell.
    pub fn line(self, index: u64) -> Line {
        self.numbering.line(index)
    }

    /// The cells from `index` to the end of the board, in order.
    pub fn cells_from(self, mut index: u64) -> impl Iterator<Item = Cell> {
        let lines = std::iter::from_fn(move || {
            let line = (index < self.end).then(|| self.line(index))?;
            index += line.len;
            Some(line)
        });
        lines.flat_map(|line| (0..line.len as i64).map(move |i| line.cell + line.step * i))
    }

    /// The ring that holds `index`. Rings count from 0, and each is a range of consecutive indices.
    pub fn ring(self, index: u64) -> u64 {
        self.numbering.ring(index)
    }

    /// The first index of a ring.
    pub fn ring_start(self, ring: u64) -> u64 {
        self.numbering.ring_start(ring)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self { numbering: &square::Square, end: MAX_INDEX + 1 }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.end) == (other.name(), other.end)
    }
}

impl Eq for Board {}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, rings) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let board = Self::all()
            .find(|board| board.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| Error::unknown("board", name, Self::all().map(Self::name)))?;
        let Some(rings) = rings else { return Ok(board) };
        let most = board.ring(MAX_INDEX);
        match parse_count(rings)? {
            rings if (1..=most).contains(&rings) => {
                Ok(Self { end: board.ring_start(rings), ..board })
            }
            _ => Err(Error::usage(format!("`{text}` is out of range; give 1 to {most} rings"))),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.size().map_or(Ok(()), |size| write!(f, ":{}", self.ring(size)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
