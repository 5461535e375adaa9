//! Boards: numberings of the cells of a lattice.
//!
//! The engines count cells from 0 and call that the *index*. A cell's *number* is its index plus
//! the rules' `--first`.

mod antidiagonal;
mod antidiagonal_zigzag;
mod arms;
mod bounds;
mod cell;
mod corner;
mod corner_zigzag;
mod cubic;
mod diamond;
mod double;
mod half_diamond;
mod half_square;
mod hex;
mod hilbert;
mod landing;
mod line;
mod quadruple;
mod ride;
pub(crate) mod spot;
mod square;
#[cfg(test)]
mod tests;
mod triangle;
mod triangle_antidiagonal;

use std::fmt;
use std::str::FromStr;

pub use bounds::Bounds;
use bounds::Region;
pub use cell::{Cell, Lattice};
pub(crate) use landing::Landing;
pub use line::Line;
pub(crate) use ride::Ride;

use crate::{Error, Result, parse_count};

/// The highest index on any board.
pub const MAX_INDEX: u64 = 1_000_000_000_000_000_000;

/// No cell up to [`MAX_INDEX`] has a larger coordinate, on any board.
const MAX_COORDINATE: u64 = 2_000_000_000;

const NUMBERINGS: &[&dyn Numbering] = &[
    &square::Square,
    &double::Double,
    &quadruple::Quadruple,
    &diamond::Diamond,
    &hex::Hex,
    &antidiagonal::Antidiagonal,
    &antidiagonal_zigzag::AntidiagonalZigzag,
    &corner::Corner,
    &corner_zigzag::CornerZigzag,
    &hilbert::Hilbert,
    &half_square::HalfSquare,
    &half_diamond::HalfDiamond,
    &triangle::Triangle,
    &triangle_antidiagonal::TriangleAntidiagonal,
    &cubic::Cubic,
];

/// One way to number cells. Its rings are ranges of consecutive indices that move away from cell 0.
trait Numbering: Sync {
    fn name(&self) -> &'static str;

    fn about(&self) -> &'static str;

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn region(&self) -> Region {
        Region::Everything
    }

    /// The index of a cell of the region, with coordinates at most 1 past [`MAX_COORDINATE`]. Past
    /// [`MAX_INDEX`] it need not be exact, but must stay past it.
    fn index(&self, cell: Cell) -> u64;

    /// [`Board::index`] for the whole board, in one dynamic call.
    fn checked_index(&self, cell: Cell) -> Option<u64> {
        let near = [cell.x, cell.y, cell.z].iter().all(|c| c.unsigned_abs() <= MAX_COORDINATE);
        let on_lattice = cell.z == 0 || self.lattice() == Lattice::Cubic;
        (near && on_lattice && self.region().contains(cell)).then(|| self.index(cell))
    }

    fn cell(&self, index: u64) -> Cell {
        self.line(index).cell
    }

    /// The straight run that starts at `index`.
    fn line(&self, index: u64) -> Line;

    /// The count of arms that take a cell in turn.
    fn arms(&self) -> u64 {
        1
    }

    /// The straight run of the cells `index`, `index + arms`, `index + 2 * arms` and so on.
    fn arm(&self, index: u64) -> Line {
        self.line(index)
    }

    /// Whether it fills square after square, not ring after thin ring: the 4^k cells from each
    /// multiple of 4^k make a square, whose lowest corner is a multiple of 2^k.
    fn fills_squares(&self) -> bool {
        false
    }

    fn ring(&self, index: u64) -> u64;

    fn ring_start(&self, ring: u64) -> u64;

    /// The rectangle around the first `cells` cells, at least one. As a rule the last whole ring
    /// and cell 0 span all that came before.
    fn bounds(&self, cells: u64) -> Bounds {
        let mut bounds = Bounds::default();
        let mut index = self.ring_start(self.ring(cells - 1).saturating_sub(1));
        while index < cells {
            let line = self.line(index);
            let len = line.len.min(cells - index);
            bounds = bounds.with(line.cell).with(line.skip(len - 1).cell);
            index += len;
        }
        bounds
    }

    /// The highest index in a rectangle that is clipped to the region. As a rule it is at a corner.
    fn highest_within(&self, bounds: Bounds) -> u64 {
        let corners = bounds.corners().filter(|&corner| self.region().contains(corner));
        corners.map(|corner| self.index(corner)).max().unwrap_or(0)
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

    /// The highest index.
    pub(crate) fn last(self) -> u64 {
        self.end - 1
    }

    /// The count of cells that a run can cover.
    pub(crate) fn playable(self) -> u64 {
        self.end.min(MAX_INDEX)
    }

    /// The numbers that can be given for its cells, if the first has the number `first`.
    #[doc(hidden)]
    pub fn numbers(self, first: u64) -> std::ops::RangeInclusive<u64> {
        first..=MAX_INDEX.min(self.last() + first)
    }

    /// A cell's index, unless it is off the board or past [`MAX_INDEX`].
    #[inline]
    pub fn index(self, cell: Cell) -> Option<u64> {
        self.numbering.checked_index(cell).filter(|&index| index < self.end)
    }

    /// The cell with an index of at most [`MAX_INDEX`].
    pub fn cell(self, index: u64) -> Cell {
        self.numbering.cell(index)
    }

    /// The straight run of cells that starts at `index`. Stepping along it spares a conversion a cell.
    pub fn line(self, index: u64) -> Line {
        self.numbering.line(index)
    }

    /// The count of arms, which take a cell in turn. Most boards have one.
    #[doc(hidden)]
    pub fn arms(self) -> u64 {
        self.numbering.arms()
    }

    /// See [`Numbering::arm`].
    pub(crate) fn arm(self, index: u64) -> Line {
        self.numbering.arm(index)
    }

    /// See [`Numbering::fills_squares`].
    pub(crate) fn fills_squares(self) -> bool {
        self.numbering.fills_squares()
    }

    /// The cells from `index` to the end of the board, in order.
    pub fn cells_from(self, mut index: u64) -> impl Iterator<Item = Cell> {
        let lines = std::iter::from_fn(move || {
            let line = (index < self.end).then(|| self.line(index))?;
            let len = line.len.min(self.end - index);
            index += len;
            Some(Line { len, ..line })
        });
        lines.flat_map(|line| (0..line.len as i64).map(move |i| line.cell + line.step * i))
    }

    /// The ring that holds `index`. Rings count from 0, and each is a range of consecutive indices.
    pub fn ring(self, index: u64) -> u64 {
        self.numbering.ring(index)
    }

    /// The first index of a ring, or `u64::MAX` if even the ring before it is past [`MAX_INDEX`].
    pub fn ring_start(self, ring: u64) -> u64 {
        if ring > self.ring(MAX_INDEX) + 1 { u64::MAX } else { self.numbering.ring_start(ring) }
    }

    /// The least rectangle around the first `cells` cells, or around all that the board has. It always
    /// holds cell 0.
    ///
    /// ```
    /// use gambado_core::board::{Board, Bounds, Cell};
    ///
    /// assert_eq!(Board::default().bounds(6), Bounds::new(Cell::new(-1, 0), Cell::new(1, 1)));
    /// ```
    pub fn bounds(self, cells: u64) -> Bounds {
        self.numbering.bounds(cells.clamp(1, self.end))
    }

    /// The highest index within a rectangle, or the board's last index if the rectangle reaches past
    /// that. `None` if the numbering has no cell there.
    ///
    /// ```
    /// use gambado_core::board::{Board, Bounds, Cell};
    ///
    /// let bounds = Bounds::new(Cell::new(-1, 0), Cell::new(2, 1));
    /// assert_eq!(Board::default().highest_within(bounds), Some(11));
    /// ```
    pub fn highest_within(self, bounds: Bounds) -> Option<u64> {
        let Bounds { mut min, mut max } = self.numbering.region().clip(bounds)?;
        if self.lattice() != Lattice::Cubic {
            if min.z > 0 || max.z < 0 {
                return None;
            }
            (min.z, max.z) = (0, 0);
        }
        let far = MAX_COORDINATE as i64 + 1;
        let near = |cell: Cell| cell.zip(cell, |c, _| c.clamp(-far, far));
        Some(self.numbering.highest_within(Bounds::new(near(min), near(max))).min(self.end - 1))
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
