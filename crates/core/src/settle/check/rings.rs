//! A pattern's rings, with every place and count as a polynomial in t.

use super::poly::Poly;
use crate::board::Cell;
use crate::settle::certificate::{Block, Certificate};
use crate::settle::leapers::Leapers;

/// A cell that moves with t.
#[derive(Clone, Copy)]
pub(super) struct Point(pub(super) Poly, pub(super) Poly);

impl Point {
    /// This point plus `times` an offset.
    pub(super) fn plus(self, offset: Cell, times: Poly) -> Self {
        Self(self.0 + times * offset.x, self.1 + times * offset.y)
    }

    /// Its cross product with an offset.
    pub(super) fn cross(self, offset: Cell) -> Poly {
        self.0 * offset.y - self.1 * offset.x
    }
}

/// The cells `first + step * i` for `0 ≤ i < len`.
pub(super) struct Side<'a> {
    pub(super) first: Point,
    pub(super) step: Cell,
    pub(super) len: Poly,
    pub(super) blocks: Vec<Placed<'a>>,
}

/// A block on its side.
pub(super) struct Placed<'a> {
    pub(super) word: &'a [u8],
    /// The place of its first cell on the side.
    pub(super) start: Poly,
    pub(super) len: Poly,
    /// Each player's pieces on all cells before it.
    before: Vec<Poly>,
    /// `within[p][i]` counts player p's pieces on the first i letters of the word.
    within: Vec<Vec<i32>>,
}

impl Placed<'_> {
    /// Whether the cell at `offset` has the same letter of the word for every t.
    pub(super) fn is_in_step(&self, offset: Poly) -> bool {
        offset.1 % self.word.len() as i64 == 0
    }

    /// The player, from 0, on the cell at an offset that is in step.
    pub(super) fn owner(&self, offset: Poly) -> Option<usize> {
        usize::from(self.word[offset.2.rem_euclid(self.word.len() as i64) as usize]).checked_sub(1)
    }

    /// A player's pieces on a whole number of words, which may be negative.
    pub(super) fn pieces_on(&self, player: usize, cells: i64) -> i64 {
        cells / self.word.len() as i64 * i64::from(self.within[player][self.word.len()])
    }

    /// A player's pieces on all cells before the one at an offset that is in step.
    pub(super) fn pieces_before(&self, player: usize, Poly(_, b, a): Poly) -> Poly {
        let rest = a.rem_euclid(self.word.len() as i64);
        let words = Poly::linear(self.pieces_on(player, a - rest), self.pieces_on(player, b));
        self.before[player] + words + i64::from(self.within[player][rest as usize])
    }
}

/// The sides of the rings `from_ring + k + period * t`, for k = 0, 1, 2 and so on.
pub(super) fn unroll<'a>(
    game: &'a Leapers,
    certificate: &'a Certificate,
) -> impl Iterator<Item = Vec<Side<'a>>> {
    // If period number u adds a + b u pieces, the first t add a t + b t(t - 1)/2.
    let before_period = |(&before, owner): (&u64, u8)| {
        let blocks = || certificate.rings.iter().flatten().flatten();
        let sum = |len: fn(&Block) -> u64| blocks().map(|b| b.count(owner, len(b))).sum::<u64>();
        Poly(sum(|b| b.growth) as i64, sum(|b| b.cells) as i64, before as i64)
    };
    let mut pieces: Vec<Poly> =
        certificate.pieces_before.iter().zip(1..).map(before_period).collect();
    (certificate.from_ring..).map(move |ring| {
        let (periods, listed) = certificate.locate(ring);
        let radius = Poly::linear(ring as i64, certificate.period as i64);
        let sides = game.outline.sides(ring).into_iter().zip(listed).map(|(side, blocks)| {
            let mut start = Poly::ZERO;
            let place = |block: &'a Block| {
                let (cells, growth) = (block.cells as i64, block.growth as i64);
                let len = Poly::linear(cells + growth * periods, growth);
                let within = (1..=pieces.len() as u8).map(|p| running_counts(&block.word, p));
                let (word, within) = (&block.word[..], within.collect());
                let placed = Placed { word, start, len, before: pieces.clone(), within };
                pieces = (0..pieces.len()).map(|p| placed.pieces_before(p, len)).collect();
                start = start + len;
                placed
            };
            let blocks = blocks.iter().map(place).collect();
            let corner = Point(Poly::ZERO, Poly::ZERO).plus(side.corner, radius);
            let first = corner.plus(side.step, Poly::linear(side.skip, 0));
            Side { first, step: side.step, len: start, blocks }
        });
        sides.collect()
    })
}

fn running_counts(word: &[u8], owner: u8) -> Vec<i32> {
    let sums = word.iter().scan(0, |sum, &letter| {
        *sum += i32::from(letter == owner);
        Some(*sum)
    });
    [0].into_iter().chain(sums).collect()
}
