//! What one player would attack from the free cells that lie ahead of them.
//!
//! Between two corners a leap is one [`AttackSpan`]. Near a corner, each free cell has a point of its own.

use super::lookahead::Lookahead;
use super::span::AttackSpan;
use crate::base::bits::every;
use crate::base::cpu::Cpu;
use crate::base::tuning::place::LISTED_ATTACKS;
use crate::board::{Board, Cell, Landing, Line};

/// One attack, by the indices of its cells.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) source: i64,
    pub(super) target: i64,
}

/// How far the attacks from one of the board's arms are listed.
struct Arm {
    /// The straight run last looked up, and the index of its first cell.
    line: (i64, Line),
    /// For each leap, the first index from which it is not listed; and the least of those.
    unlisted: Vec<i64>,
    least: i64,
}

/// The lists outlast a batch. Cells only ever stop being free, so no attack comes to be missing.
pub(super) struct Targets {
    board: Board,
    pub(super) leaps: Vec<Cell>,
    arms: Vec<Arm>,
    pub(super) spans: Vec<AttackSpan>,
    pub(super) points: Vec<Point>,
}

impl Targets {
    pub(super) fn new(board: Board, leaps: &[Cell]) -> Self {
        let arm = |_| Arm { line: (0, board.arm(0)), unlisted: vec![0; leaps.len()], least: 0 };
        let arms = (0..board.arms()).map(arm).collect();
        Self { board, leaps: leaps.to_vec(), arms, spans: Vec::new(), points: Vec::new() }
    }

    /// Lists the attacks from all of `ahead` that land on `floor` or past it. If they are too many,
    /// it shortens `ahead`, but leaves it a free cell. Returns the count of the leaps looked up.
    #[inline(always)]
    pub(super) fn list(&mut self, ahead: &mut Lookahead, floor: i64, cpu: impl Cpu) -> u64 {
        let cursor = ahead.origin + ahead.next;
        self.spans.retain(|span| span.end > cursor);
        self.points.retain(|point| point.source >= cursor);
        let (arms, mut looked_up) = (self.arms.len() as i64, 0);
        let most = (LISTED_ATTACKS + 2 * self.leaps.len()) * self.arms.len();
        for arm in 0..self.arms.len() {
            let mask = every(arms as u32).rotate_left((arm as i64 - ahead.origin) as u32);
            loop {
                let from = (self.arms[arm].least - ahead.origin).clamp(ahead.next, ahead.end);
                let place = ahead.cells.next_one(from, ahead.end, mask, cpu);
                if place >= ahead.end {
                    break;
                } else if self.spans.len() + self.points.len() > most && place > ahead.next {
                    ahead.end = place;
                    break;
                }
                looked_up += self.list_cell(arm, ahead.origin + place, floor);
            }
        }
        looked_up
    }

    /// Lists the leaps from the cell `source` that no span covers yet.
    #[inline(never)]
    fn list_cell(&mut self, arm: usize, source: i64, floor: i64) -> u64 {
        let arms = self.arms.len() as i64;
        let Arm { line: (first, line), unlisted, least } = &mut self.arms[arm];
        let mut along = (source - *first) as u64 >> arms.trailing_zeros();
        if along >= line.len || *first == 0 {
            (*first, *line, along) = (source, self.board.arm(source as u64), 0);
        }
        let rest =
            Line { cell: line.cell + line.step * along as i64, len: line.len - along, ..*line };
        let mut looked_up = 0;
        *least = i64::MAX;
        for (&leap, unlisted) in self.leaps.iter().zip(unlisted) {
            if *unlisted <= source {
                let Landing { index, step, len } = Landing::new(self.board, rest, leap);
                // A leap off the board gets the target -1, which is below every floor.
                let (target, end) = (index as i64, source + (len as i64 - 1) * arms + 1);
                if len > 1 {
                    let (reversed, arm) = (step < 0, every(arms as u32).rotate_left(source as u32));
                    let offset = if reversed { target + source } else { target - source };
                    let span = AttackSpan { start: source, end, offset, reversed, arm };
                    if span.targets().end > floor {
                        self.spans.push(span);
                    }
                } else if target >= floor {
                    self.points.push(Point { source, target });
                }
                (*unlisted, looked_up) = (end, looked_up + 1);
            }
            *least = (*least).min(*unlisted);
        }
        looked_up
    }

    pub(super) fn memory(&self) -> usize {
        self.spans.capacity() * size_of::<AttackSpan>()
            + self.points.capacity() * size_of::<Point>()
            + self.leaps.len() * (size_of::<Cell>() + 8 * self.arms.len())
    }
}
