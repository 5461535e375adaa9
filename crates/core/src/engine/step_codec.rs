//! A walk's steps as bytes, at one byte for most moves. No file holds this encoding.
//!
//! A short move forward by the walker whose turn it is takes one byte, with the leap's x and y in
//! its halves. Any other step is a byte of flags, then the walker if it is out of turn, and then the
//! leap as signed varints. Walkers start from the origin.

use super::{Step, StepKind};
use crate::base::varint::{put_signed, take_signed};
use crate::board::Cell;

/// The longest leap along x and y that fits in one byte.
const SHORT: i64 = 7;

/// The high half of a byte of flags. Its two lowest bits are an index into [`KINDS`].
const FLAGS: u8 = 0xf0;
const HAS_Z: u8 = 4;
const HAS_WALKER: u8 = 8;

const KINDS: [StepKind; 3] = [StepKind::Start, StepKind::Forward, StepKind::Retreat];

/// A step, with what follows from the steps before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The cell that the walker leaves. For a start it is the same as `to`.
    pub from: Cell,
    /// The cell that the walker comes to.
    pub to: Cell,
    /// The count of moves so far, this one included.
    pub time: u64,
    /// The walker, from 1.
    pub walker: u8,
    /// How it came there.
    pub kind: StepKind,
}

/// Encodes or decodes the steps of one walk, in order. A copy of an encoder decodes all that the
/// encoder writes afterwards.
#[derive(Clone, Debug, Default)]
pub struct StepCodec {
    cells: Vec<Cell>,
    /// The walker whose turn it is, from 0.
    next: usize,
    time: u64,
}

impl StepCodec {
    /// Where each walker stands.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Appends a step to `out`.
    #[inline]
    pub fn encode(&mut self, step: &Step, out: &mut Vec<u8>) -> Move {
        let walker = usize::from(step.walker) - 1;
        let leap @ Cell { x, y, z } =
            step.cell - self.cells.get(walker).copied().unwrap_or_default();
        let in_turn = walker == self.next;
        if in_turn && step.kind == StepKind::Forward && z == 0 && x.abs().max(y.abs()) <= SHORT {
            out.push(((x + SHORT) << 4 | (y + SHORT)) as u8);
        } else {
            let kind = KINDS.iter().position(|&kind| kind == step.kind).expect("all are listed");
            let flags = if z == 0 { 0 } else { HAS_Z } | if in_turn { 0 } else { HAS_WALKER };
            out.push(FLAGS | flags | kind as u8);
            out.extend((!in_turn).then_some(walker as u8));
            [x, y, z][..if z == 0 { 2 } else { 3 }].iter().for_each(|&part| put_signed(out, part));
        }
        self.apply(walker, step.kind, leap)
    }

    /// Takes a step off the front of `bytes`, unless they are used up.
    #[inline(always)]
    pub fn decode(&mut self, bytes: &mut &[u8]) -> Option<Move> {
        let first = *bytes.split_off_first()?;
        if first < FLAGS {
            let leap = Cell::new(i64::from(first >> 4) - SHORT, i64::from(first & 15) - SHORT);
            return Some(self.apply(self.next, StepKind::Forward, leap));
        }
        let walker =
            if first & HAS_WALKER == 0 { self.next } else { (*bytes.split_off_first()?).into() };
        let (x, y) = (take_signed(bytes)?, take_signed(bytes)?);
        let z = if first & HAS_Z == 0 { 0 } else { take_signed(bytes)? };
        Some(self.apply(walker, *KINDS.get(usize::from(first & 3))?, Cell { x, y, z }))
    }

    #[inline(always)]
    fn apply(&mut self, walker: usize, kind: StepKind, leap: Cell) -> Move {
        if walker >= self.cells.len() {
            self.cells.resize(walker + 1, Cell::default());
        }
        let (from, to) = (self.cells[walker], self.cells[walker] + leap);
        self.cells[walker] = to;
        self.next = if walker + 1 < self.cells.len() { walker + 1 } else { 0 };
        self.time += u64::from(kind != StepKind::Start);
        let from = if kind == StepKind::Start { to } else { from };
        Move { from, to, time: self.time, walker: walker as u8 + 1, kind }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_encoder_decodes_what_comes_after() {
        let mut rng = fastrand::Rng::with_seed(1);
        for walkers in [1, 2, 64] {
            let (mut encoder, mut bytes) = (StepCodec::default(), Vec::new());
            for time in 0..2000 {
                let reach = [SHORT, SHORT + 1, 2_000_000_000][rng.usize(..3)];
                let z = if rng.u8(..4) == 0 { rng.i64(-reach..=reach) } else { 0 };
                let leap = Cell { x: rng.i64(-reach..=reach), y: rng.i64(-reach..=reach), z };
                let starting = time < usize::from(walkers);
                let walker = if starting { time as u8 + 1 } else { rng.u8(1..=walkers) };
                let kind = KINDS[if starting { 0 } else { rng.usize(1..3) }];
                let from = encoder.cells().get(usize::from(walker) - 1).copied().unwrap_or(leap);
                let to = if starting { from } else { from + leap };
                let time = (time as u64 + 1).saturating_sub(walkers.into());
                let expected = Move { from, to, time, walker, kind };

                let mut decoder = encoder.clone();
                bytes.clear();
                let step = Step { index: 0, cell: to, walker, kind };
                assert_eq!(encoder.encode(&step, &mut bytes), expected);
                let mut rest = &bytes[..];
                assert_eq!((decoder.decode(&mut rest), rest.len()), (Some(expected), 0));
            }
        }
    }
}
