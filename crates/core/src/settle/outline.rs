//! The boards whose rings are the multiples of one convex polygon, or of a part of one.

use crate::board::{Board, Cell};

/// Ring r ≥ 1 runs through r times each of the corners, in straight sides.
///
/// A side ends on a corner and starts one cell past the corner before. Only the first side of an
/// open ring starts on its corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// Counter-clockwise. A closed ring repeats its first corner.
    corners: &'static [(i64, i64)],
    /// Whether the even rings run clockwise, and whether the odd ones do.
    clockwise: [bool; 2],
}

const NEVER: [bool; 2] = [false, false];
const EVEN: [bool; 2] = [true, false];
const ODD: [bool; 2] = [false, true];
const ALWAYS: [bool; 2] = [true, true];

/// On ring r, the cells `corner * r + step * i`, for `skip ≤ i ≤ steps * r`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) corner: Cell,
    pub(super) step: Cell,
    pub(super) skip: i64,
    pub(super) steps: i64,
}

impl Side {
    /// Its count of cells on a ring.
    pub(super) fn len(self, ring: u64) -> u64 {
        self.steps as u64 * ring + 1 - self.skip as u64
    }
}

/// Twice the signed area of the triangle that two offsets span.
pub(super) fn cross(a: Cell, b: Cell) -> i64 {
    a.x * b.y - a.y * b.x
}

impl Outline {
    /// The outline of an unbounded board, if it has one.
    pub(super) fn of(board: Board) -> Option<Self> {
        let (corners, clockwise): (&[_], _) = match board.to_string().as_str() {
            "square" => (&[(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)], NEVER),
            "diamond" => (&[(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)], NEVER),
            "hex" => (&[(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], NEVER),
            "antidiagonal" => (&[(1, 0), (0, 1)], NEVER),
            "antidiagonal-zigzag" => (&[(1, 0), (0, 1)], ODD),
            "corner" => (&[(1, 0), (1, 1), (0, 1)], NEVER),
            "corner-zigzag" => (&[(1, 0), (1, 1), (0, 1)], EVEN),
            "half-square" => (&[(1, 0), (1, 1), (-1, 1), (-1, 0)], NEVER),
            "half-diamond" => (&[(1, 0), (0, 1), (-1, 0)], EVEN),
            "triangle" => (&[(1, 0), (1, 1)], NEVER),
            "triangle-reversed" => (&[(1, 0), (1, 1)], ALWAYS),
            "wedge" => (&[(1, 1), (-1, 1)], NEVER),
            "wedge-zigzag" => (&[(1, 1), (-1, 1)], ODD),
            _ => return None,
        };
        Some(Self { corners, clockwise })
    }

    /// The count of rings after which their direction repeats. It divides every period.
    pub(super) fn period(self) -> u64 {
        if self.clockwise[0] == self.clockwise[1] { 1 } else { 2 }
    }

    pub(super) fn is_clockwise(self, ring: u64) -> bool {
        self.clockwise[(ring % 2) as usize]
    }

    /// The edges of the board, counter-clockwise from one to the other, unless it is the whole plane.
    pub(super) fn edges(self) -> Option<[Cell; 2]> {
        let ends = [self.corners[0], self.corners[self.corners.len() - 1]];
        (ends[0] != ends[1]).then(|| ends.map(|(x, y)| Cell::new(x, y)))
    }

    /// The sides of any ring, as if it ran counter-clockwise.
    pub(super) fn counter_clockwise(self) -> Vec<Side> {
        Self { clockwise: NEVER, ..self }.sides(0)
    }

    /// The sides of a ring, in the order of their cells' numbers.
    pub(super) fn sides(self, ring: u64) -> Vec<Side> {
        let mut corners: Vec<_> = self.corners.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        if self.is_clockwise(ring) {
            corners.reverse();
        }
        let side = |(at, pair): (usize, &[Cell])| {
            let span = pair[1] - pair[0];
            Side {
                corner: pair[0],
                step: Cell::new(span.x.signum(), span.y.signum()),
                skip: i64::from(at > 0 || self.edges().is_none()),
                steps: span.x.abs().max(span.y.abs()),
            }
        };
        corners.windows(2).enumerate().map(side).collect()
    }

    /// A bound on how many rings apart the ends of a leap are. A cell's ring is the greatest of
    /// its cross products with the counter-clockwise steps, and each of those is linear.
    pub(super) fn rings_crossed(self, leap: Cell) -> u64 {
        let crossed = |side: &Side| cross(leap, side.step).unsigned_abs();
        self.counter_clockwise().iter().map(crossed).max().unwrap_or(0)
    }
}
