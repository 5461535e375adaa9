//! The quadrant along the Hilbert curve.
//!
//! ```text
//!  3 |  5  6  9 10 31 28 27 26
//!  2 |  4  7  8 11 30 29 24 25
//!  1 |  3  2 13 12 17 18 23 22
//!  0 |  0  1 14 15 16 19 20 21
//!    +------------------------
//!       0  1  2  3  4  5  6  7
//! ```
//!
//! The first 4^k cells fill a square of side 2^k, and ring k is what that adds to the square before.
//! Each base-4 digit of an index picks a quarter of a square, which holds a smaller square's curve,
//! perhaps transposed or given a half turn. Both maps are their own inverses and they commute, so two
//! bits say how the curve lies at any depth.

use super::formulas::Formulas;
use super::{Bounds, Cell, Line, Numbering, Region};

pub(super) struct Hilbert;

/// How the curve lies in a square. Unchanged, it visits the quarters (0,0), (1,0), (1,1), (0,1).
#[derive(Clone, Copy)]
struct Frame {
    transposed: bool,
    /// 1 after a half turn, else 0.
    turned: i64,
}

impl Frame {
    /// The frame of the square of side 2^`levels` at the origin.
    const fn outermost(levels: u32) -> Self {
        Self { transposed: levels.is_multiple_of(2), turned: 0 }
    }

    fn quarter(self, digit: u64) -> Cell {
        let digit = digit as i64;
        let cell =
            Cell::new(((digit ^ (digit >> 1)) & 1) ^ self.turned, (digit >> 1) ^ self.turned);
        if self.transposed { cell.transposed() } else { cell }
    }

    /// The inverse of [`quarter`](Self::quarter).
    const fn digit(self, x: i64, y: i64) -> u64 {
        let (a, b) = if self.transposed { (y, x) } else { (x, y) };
        ((b ^ self.turned) << 1 | (a ^ b)) as u64
    }

    const fn enter(&mut self, digit: u64) {
        self.transposed ^= digit == 0 || digit == 3;
        self.turned ^= (digit == 3) as i64;
    }

    const fn number(self) -> usize {
        2 * self.turned as usize + self.transposed as usize
    }
}

/// For each frame, and four bits of x and of y: the frame that they lead into, then their digits.
static FOUR_LEVELS: [[u16; 256]; 4] = {
    let (mut table, mut at) = ([[0; 256]; 4], 0);
    while at < 1024 {
        let mut frame = Frame { transposed: at >> 8 & 1 == 1, turned: at >> 9 };
        let (mut digits, mut level) = (0, 4);
        while level > 0 {
            level -= 1;
            let digit = frame.digit(at >> (4 + level) & 1, at >> level & 1);
            frame.enter(digit);
            digits = digits << 2 | digit as u16;
        }
        table[at as usize / 256][at as usize % 256] = (frame.number() as u16) << 8 | digits;
        at += 1;
    }
    table
};

/// Builds an index from its highest digit down, in the least square that holds a coordinate `reach`.
fn descend(reach: i64, mut choose: impl FnMut(u32, Frame) -> u64) -> u64 {
    let levels = i64::BITS - reach.leading_zeros();
    let mut frame = Frame::outermost(levels);
    (0..levels).rev().fold(0, |index, level| {
        let digit = choose(level, frame);
        frame.enter(digit);
        index << 2 | digit
    })
}

impl Numbering for Hilbert {
    fn name(&self) -> &'static str {
        "hilbert"
    }

    fn about(&self) -> &'static str {
        "the quadrant along the Hilbert curve"
    }

    fn region(&self) -> Region {
        Region::Quadrant
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "if(x + y == 0, 0, digit_count(max(x, y), 2))",
            "when k == 0: return 0; \
                s = 2^(k - 1); \
                when min(x, y) >= s: return 2*s^2 + index(y - s, x - s); \
                when (x >= s) == k % 2: return s^2 + index(y % s, x % s); \
                return 3*s^2 + index(s - 1 - x % s, s - 1 - y % s)",
            "when n == 0: return 0, 0; \
                k = digit_count(n, 4); \
                s = 2^(k - 1); \
                x, y = cell(n % s^2); \
                when n < 2*s^2: return y + k % 2 * s, x + (1 - k % 2) * s; \
                when n < 3*s^2: return y + s, x + s; \
                return (2 - k % 2) * s - 1 - x, (1 + k % 2) * s - 1 - y",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        // More levels at the top change nothing, since the outermost frame allows for them.
        let levels = (i64::BITS - (x | y).leading_zeros()).next_multiple_of(4);
        let (mut index, mut frame) = (0, Frame::outermost(levels).number());
        for level in (0..levels).step_by(4).rev() {
            let entry = FOUR_LEVELS[frame][((x >> level & 15) << 4 | y >> level & 15) as usize];
            (index, frame) = (index << 8 | u64::from(entry as u8), usize::from(entry >> 8));
        }
        index
    }

    fn cell(&self, index: u64) -> Cell {
        let levels = self.ring(index) as u32;
        let (mut frame, mut cell) = (Frame::outermost(levels), Cell::default());
        for level in (0..levels).rev() {
            let digit = index >> (2 * level) & 3;
            cell = cell * 2 + frame.quarter(digit);
            frame.enter(digit);
        }
        cell
    }

    fn line(&self, index: u64) -> Line {
        let (cell, room) = (self.cell(index), self.ring_start(self.ring(index) + 1) - index);
        let step = self.cell(index + 1) - cell;
        let straight = (2..room).take_while(|&i| self.cell(index + i) == cell + step * i as i64);
        Line::new(cell, step, room.min(2) + straight.count() as u64)
    }

    fn fills_squares(&self) -> bool {
        true
    }

    fn ring(&self, index: u64) -> u64 {
        index.checked_ilog2().map_or(0, |log| u64::from(log / 2 + 1))
    }

    fn ring_start(&self, ring: u64) -> u64 {
        if ring == 0 { 0 } else { 1 << (2 * ring - 2) }
    }

    /// The cells make up to three whole squares of each size.
    fn bounds(&self, cells: u64) -> Bounds {
        let (mut bounds, mut done) = (Bounds::default(), 0);
        while done < cells {
            let level = (cells - done).ilog2() / 2;
            let (Cell { x, y, .. }, low) = (self.cell(done), (1 << level) - 1);
            bounds = bounds.with(Cell::new(x | low, y | low));
            done += 1 << (2 * level);
        }
        bounds
    }

    /// Always goes into the last quarter that the rectangle meets.
    fn highest_within(&self, Bounds { min, max }: Bounds) -> u64 {
        let mut square = Cell::default();
        descend(max.x | max.y, |level, frame| {
            let meets = |&digit: &u64| {
                let Cell { x, y, .. } = square * 2 + frame.quarter(digit);
                (min.x >> level..=max.x >> level).contains(&x)
                    && (min.y >> level..=max.y >> level).contains(&y)
            };
            let digit = (1..4).rfind(meets).unwrap_or(0);
            square = square * 2 + frame.quarter(digit);
            digit
        })
    }
}
