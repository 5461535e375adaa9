//! What a pattern puts on the squares of a grid, for a map of it at any scale.

use std::ops::Range;

use super::outline::{Side, cross};
use super::pattern::{Pattern, Repeat};
use crate::board::{Bounds, Cell};

/// A grid of squares, with the cells and pieces that each holds.
///
/// A square of up to 4 × 4 cells is counted exactly. In a larger one, a few consecutive rings stand
/// for the others, so the cost does not grow with the squares.
pub struct Census {
    level: u32,
    /// The squares' coordinates: those of their cells, shifted right by the level.
    squares: Bounds,
    /// The figures of one square: its cells, and then each player's pieces.
    figures: usize,
    counts: Vec<f64>,
}

impl Census {
    /// Counts the cells with some `indices`, which the pattern's formulas must cover, in `squares` of
    /// 2^`level` by 2^`level` cells.
    pub fn new(pattern: &Pattern, indices: Range<u64>, level: u32, squares: Bounds) -> Self {
        let Bounds { min, max, .. } = squares;
        let figures = 1 + pattern.game.players();
        let counts = vec![0.0; ((max.x - min.x + 1) * (max.y - min.y + 1)) as usize * figures];
        let mut census = Self { level, squares, figures, counts };
        if indices.is_empty() {
            return census;
        }
        let [low, high] = census.corners();
        let corners = [low, high, Cell::new(low.x, high.y), Cell::new(high.x, low.y)];
        // A cell's ring is the greatest of its cross products with the steps.
        let (mut nearest, mut farthest) = (0, 0);
        for side in pattern.game.outline.counter_clockwise() {
            let rings = corners.map(|corner| cross(corner, side.step).max(0) as u64);
            nearest = nearest.max(rings.into_iter().min().unwrap_or(0));
            farthest = rings.into_iter().fold(farthest, u64::max);
        }
        let [first, last] = [indices.start, indices.end - 1].map(|at| pattern.game.board.ring(at));
        // Whole periods, if they are short, so that stripes along the rings average out.
        let period = pattern.period();
        let most = if period <= 32 { 4u64.next_multiple_of(period) } else { 24 };
        for band in nearest.max(first) >> level..=farthest.min(last) >> level {
            let rings = first.max(band << level)..(last + 1).min((band + 1) << level);
            let all = rings.end.saturating_sub(rings.start);
            let read = all.min(most);
            for ring in (rings.start + (all - read) / 2..).take(read as usize) {
                census.add_ring(pattern, ring, &indices, all as f64 / read as f64);
            }
        }
        census
    }

    /// Each square's cells and then each player's pieces, row by row from the lowest.
    pub fn squares(&self) -> impl Iterator<Item = &[f64]> {
        self.counts.chunks_exact(self.figures)
    }

    /// The lowest and the highest cell.
    fn corners(&self) -> [Cell; 2] {
        let (Bounds { min, max, .. }, side) = (self.squares, 1 << self.level);
        [min * side, max * side + Cell::new(side - 1, side - 1)]
    }

    fn add_ring(&mut self, pattern: &Pattern, ring: u64, indices: &Range<u64>, weight: f64) {
        let (mut start, mut repeats) = (pattern.game.board.ring_start(ring), None);
        for side in pattern.game.outline.sides(ring) {
            let first = side.corner * ring as i64 + side.step * side.skip;
            let inside = self.clip(first, side, side.len(ring));
            let mut index = indices.start.max(start + inside.start);
            let end = indices.end.min(start + inside.end);
            while index < end {
                let repeats = repeats.get_or_insert_with(|| pattern.ring(ring).peekable());
                while repeats.next_if(|repeat| repeat.end <= index).is_some() {}
                let repeat = *repeats.peek().expect("the repeats fill the ring");
                let cell = first + side.step * (index - start) as i64;
                self.add_repeat(repeat, index..end.min(repeat.end), cell, side.step, weight);
                index = repeat.end;
            }
            start += side.len(ring);
        }
    }

    /// Which of a side's `len` cells lie in the grid, counted from its `first`.
    fn clip(&self, first: Cell, Side { step, .. }: Side, len: u64) -> Range<u64> {
        let [low, high] = self.corners().map(|corner| corner - first);
        let (mut from, mut to) = (0, len as i64 - 1);
        for (step, low, high) in [(step.x, low.x, high.x), (step.y, low.y, high.y)] {
            (from, to) = match step {
                1 => (from.max(low), to.min(high)),
                -1 => (from.max(-high), to.min(-low)),
                _ if low <= 0 && 0 <= high => (from, to),
                _ => return 0..0,
            };
        }
        from as u64..(to + 1).max(from) as u64
    }

    /// Adds the cells of a repeat with some `indices`, which run from `cell` by `step`.
    fn add_repeat(
        &mut self,
        repeat: Repeat,
        indices: Range<u64>,
        mut cell: Cell,
        step: Cell,
        weight: f64,
    ) {
        let (len, figures) = (indices.end - indices.start, self.figures);
        // The figures of the first n cells, for each n up to the word's length.
        let letters = len.min(repeat.word().len() as u64);
        let mut sums = vec![0u32; figures];
        for owner in repeat.owners(indices.start).take(letters as usize).map(usize::from) {
            let last = sums.len();
            sums.extend_from_within(last - figures..);
            sums[last] += 1;
            sums[last + owner] += u32::from(owner > 0);
        }
        let row = |letters: u64| &sums[letters as usize * figures..][..figures];

        let (Bounds { min, max, .. }, mask) = (self.squares, (1 << self.level) - 1);
        let room = |at: i64, step| match step {
            0 => u64::MAX,
            1 => (!at & mask) as u64 + 1,
            _ => (at & mask) as u64 + 1,
        };
        let (mut left, mut letter) = (len, 0);
        while left > 0 {
            let cells = left.min(room(cell.x, step.x)).min(room(cell.y, step.y));
            let (words, next) = ((letter + cells) / letters, (letter + cells) % letters);
            let [x, y] = [(cell.x >> self.level) - min.x, (cell.y >> self.level) - min.y];
            let counts = &mut self.counts[(y * (max.x - min.x + 1) + x) as usize * figures..];
            let sums = row(letters).iter().zip(row(letter)).zip(row(next));
            for (count, ((&word, &before), &after)) in counts.iter_mut().zip(sums) {
                let sum = words * u64::from(word) + u64::from(after) - u64::from(before);
                *count += weight * sum as f64;
            }
            (left, letter, cell) = (left - cells, next, cell + step * cells as i64);
        }
    }
}
