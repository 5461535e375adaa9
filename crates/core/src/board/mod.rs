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
mod formulas;
mod half_diamond;
mod half_square;
mod hex;
mod hilbert;
mod landing;
mod line;
mod numbering;
mod quadruple;
mod ride;
mod root;
pub(crate) mod spot;
mod square;
mod strip;
#[cfg(test)]
mod tests;
mod triangle;
mod triangle_antidiagonal;
mod triangle_reversed;
mod wedge;
mod wedge_zigzag;

use std::fmt;
use std::str::FromStr;

pub use bounds::Bounds;
use bounds::Region;
pub use cell::{Cell, Lattice};
pub(crate) use landing::Landing;
pub use line::Line;
pub use numbering::MAX_INDEX;
pub(crate) use numbering::{AXES, DIAGONALS};
use numbering::{MAX_COORDINATE, Numbering};
pub(crate) use ride::Ride;
use strip::Strip;

use crate::{Error, Result, parse_count};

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
    &triangle_reversed::TriangleReversed,
    &wedge::Wedge,
    &wedge_zigzag::WedgeZigzag,
    &cubic::Cubic,
];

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
    /// Every unbounded board, apart from the strips.
    pub fn all() -> impl Iterator<Item = Self> {
        NUMBERINGS.iter().map(|&numbering| Self::of(numbering))
    }

    /// Those of [`all`](Self::all), and one strip to stand for all widths.
    #[doc(hidden)]
    pub fn examples() -> impl Iterator<Item = Self> {
        Self::all().chain([Self::of(&Strip::EXAMPLE)])
    }

    fn of(numbering: &'static dyn Numbering) -> Self {
        Self { numbering, end: numbering.max_index() + 1 }
    }

    /// The same numbering without any bound.
    pub(crate) fn unbounded(self) -> Self {
        Self::of(self.numbering)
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
        (self.end <= self.max_index()).then_some(self.end)
    }

    /// The index at which the numbering stops, whatever the bound. It is [`MAX_INDEX`] except on a
    /// strip.
    #[doc(hidden)]
    pub fn max_index(self) -> u64 {
        self.numbering.max_index()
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

    /// The indices of the cells at some offsets from a cell, which come as their x, y and z. This makes
    /// one dynamic call for them all. A cell without an index gets some other value.
    #[inline]
    pub(crate) fn indices(self, from: Cell, offsets: [&[i64]; 3], out: &mut [i64]) {
        self.numbering.indices(from, offsets, out);
    }

    /// The rings of some indices, likewise.
    pub(crate) fn rings(self, indices: &[i64], out: &mut [i64]) {
        self.numbering.rings(indices, out);
    }

    /// Whether a cell without an index lacks one only because the numbers stop.
    pub(crate) fn is_past_limit(self, cell: Cell) -> bool {
        self.size().is_none() && self.highest_within(Bounds::new(cell, cell)).is_some()
    }

    /// Where the numbers stop, as a message gives it.
    #[doc(hidden)]
    pub fn limit(self) -> String {
        match self.max_index() {
            MAX_INDEX => "10^18".to_owned(),
            index => (index + 1).to_string(),
        }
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

    /// The unbounded numbering as text.
    pub(crate) fn formulas(self) -> formulas::Formulas {
        self.numbering.formulas()
    }

    /// The test, in the expression language, that `x` and `y` lie on the unbounded board, unless all do.
    pub(crate) fn region_test(self) -> Option<String> {
        self.numbering.region().test()
    }

    /// See [`Numbering::arm`].
    pub(crate) fn arm(self, index: u64) -> Line {
        self.numbering.arm(index)
    }

    /// See [`Numbering::fills_squares`].
    pub(crate) fn fills_squares(self) -> bool {
        self.numbering.fills_squares()
    }

    /// The count of cells in a row, if the board is a strip.
    pub(crate) fn width(self) -> Option<u64> {
        let Region::Strip(width) = self.numbering.region() else { return None };
        Some(width as u64)
    }

    /// The most cells that a placement or a colouring may cover. On a strip that is half of those
    /// that have numbers, so that where the numbers stop cannot change the outcome.
    pub(crate) fn coverable(self) -> u64 {
        if self.width().is_some() && self.size().is_none() { self.end / 2 } else { MAX_INDEX }
    }

    /// See [`Numbering::is_unimodal`].
    pub(crate) fn is_unimodal(self) -> bool {
        self.numbering.is_unimodal()
    }

    /// See [`Numbering::sectors`]. The model is unbounded.
    pub(crate) fn sectors(self) -> Option<(Self, &'static [Cell])> {
        self.numbering.sectors().map(|(model, lines)| (Self::of(model), lines))
    }

    /// Whether a piece can repeat `step` for ever without leaving the unbounded board.
    pub(crate) fn holds_ray(self, step: Cell) -> bool {
        self.numbering.region().holds_ray(step)
    }

    /// The part of a rectangle that can have cells of the unbounded board.
    pub(crate) fn clip(self, bounds: Bounds) -> Option<Bounds> {
        self.numbering.region().clip(bounds)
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

    /// The first index of a ring, or `u64::MAX` if even the ring before it is past the limit.
    pub fn ring_start(self, ring: u64) -> u64 {
        let last = self.ring(self.max_index());
        if ring > last + 1 { u64::MAX } else { self.numbering.ring_start(ring) }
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
        let Bounds { mut min, mut max } = self.clip(bounds)?;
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
        Self::of(&square::Square)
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
        let plain = name.trim().to_ascii_lowercase();
        let board = match Strip::named(&plain) {
            Some(numbering) => Self::of(numbering?),
            None => Self::all()
                .find(|board| board.name() == plain)
                .ok_or_else(|| Error::unknown("board", name, Self::examples().map(Self::name)))?,
        };
        let Some(rings) = rings else { return Ok(board) };
        let most = board.ring(board.coverable());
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
