//! A run, recorded to be painted later.
//!
//! A walk's extent and length, and the largest mex value, are known only at the end, yet every
//! pixel depends on them. The tape is compressed and spills to disk, so memory stays bounded.

use gambado_core::board::Cell;
use gambado_core::internal::varint::{put_signed, take_signed};
use gambado_core::{Owners, Result, Step, StepKind};

use crate::spool::{Block, Spool};

/// The bytes of steps or values that are compressed together.
const BLOCK_BYTES: usize = 1 << 18;

/// A forward move of the same walker, by at most this much along x and y, takes one byte.
const NEAR: i64 = 7;

/// Any other step is this byte, the walker, the kind, and three differences.
const ESCAPE: u8 = u8::MAX;

const KINDS: [StepKind; 3] = [StepKind::Start, StepKind::Forward, StepKind::Retreat];

/// A step of a walk.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    /// The same as `to` for a start.
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The count of moves so far, this one included.
    pub(crate) time: u64,
    pub(crate) walker: u8,
    pub(crate) kind: StepKind,
}

/// Consecutive steps or cells of a run.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Moves(&'a [Move]),
    Owners(&'a Owners),
    /// The values from a cell's index on.
    Values(u64, &'a [u32]),
}

impl Part<'_> {
    pub(crate) fn len(self) -> u64 {
        match self {
            Self::Moves(moves) => moves.len() as u64,
            Self::Owners(owners) => owners.len,
            Self::Values(_, values) => values.len() as u64,
        }
    }
}

#[derive(Clone, Copy)]
enum Content {
    Moves,
    /// This many cells, on this many planes.
    Owners(u64, usize),
    Values,
}

/// Where each walker stands, and which moved last.
struct Walkers {
    cells: Box<[Cell; 256]>,
    last: u8,
}

impl Walkers {
    fn new() -> Self {
        Self { cells: Box::new([Cell::default(); 256]), last: 0 }
    }
}

pub(crate) struct Tape {
    spool: Spool,
    blocks: Vec<(Content, Block)>,
    /// Bytes that are not yet a block.
    pending: (Content, Vec<u8>),
    walkers: Walkers,
    /// The count of steps or cells.
    pub(crate) len: u64,
    /// The length of a walk's path, with each move measured along its longest axis.
    pub(crate) path_length: f64,
}

impl Tape {
    pub(crate) fn new() -> Self {
        let (spool, walkers) = (Spool::new(), Walkers::new());
        let pending = (Content::Moves, Vec::new());
        Self { spool, blocks: Vec::new(), pending, walkers, len: 0, path_length: 0.0 }
    }

    pub(crate) fn push_steps(&mut self, steps: &[Step]) -> Result<()> {
        let (bytes, mut length) = (&mut self.pending.1, 0);
        for step in steps {
            let at = &mut self.walkers.cells[usize::from(step.walker)];
            let Cell { x, y, z } = step.cell - std::mem::replace(at, step.cell);
            let reach = x.abs().max(y.abs()).max(z.abs());
            let same_walker = std::mem::replace(&mut self.walkers.last, step.walker) == step.walker;
            if same_walker && step.kind == StepKind::Forward && reach <= NEAR && z == 0 {
                bytes.push(((x + NEAR) << 4 | (y + NEAR)) as u8);
            } else {
                let kind = KINDS.iter().position(|&kind| kind == step.kind).unwrap_or(1);
                bytes.extend([ESCAPE, step.walker, kind as u8]);
                [x, y, z].into_iter().for_each(|difference| put_signed(bytes, difference));
            }
            length += if step.kind == StepKind::Start { 0 } else { reach };
        }
        self.len += steps.len() as u64;
        self.path_length += length as f64;
        self.spill(BLOCK_BYTES)
    }

    /// Takes the cells that follow the last ones.
    pub(crate) fn push_owners(&mut self, owners: &Owners) -> Result<()> {
        self.pending.0 = Content::Owners(owners.len, owners.planes.len());
        for plane in &owners.planes {
            self.pending.1.extend(plane.iter().flat_map(|word| word.to_le_bytes()));
        }
        self.len += owners.len;
        self.spill(1)
    }

    /// Takes the cells that follow the last ones.
    pub(crate) fn push_values(&mut self, values: &[u32]) -> Result<()> {
        self.pending.0 = Content::Values;
        self.pending.1.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self.len += values.len() as u64;
        self.spill(BLOCK_BYTES)
    }

    /// Makes a block of the pending bytes, if there are at least `least`.
    fn spill(&mut self, least: usize) -> Result<()> {
        let (content, bytes) = &mut self.pending;
        if bytes.len() >= least {
            self.blocks.push((*content, self.spool.put(bytes)?));
            bytes.clear();
        }
        Ok(())
    }

    /// Calls `each` with all that was recorded, in order, and with the steps or cells before it.
    pub(crate) fn replay(&mut self, each: &mut dyn FnMut(Part, u64) -> Result<()>) -> Result<()> {
        self.spill(1)?;
        let (mut bytes, mut moves, mut owners) = (Vec::new(), Vec::new(), Owners::default());
        let (mut walkers, mut time, mut done) = (Walkers::new(), 0, 0);
        let mut hand_out = |part: Part, done: &mut u64| {
            *done += part.len();
            each(part, *done - part.len())
        };
        for &(content, block) in &self.blocks {
            self.spool.get(block, &mut bytes)?;
            match content {
                Content::Moves => {
                    let mut bytes = &bytes[..];
                    while !bytes.is_empty() {
                        moves.clear();
                        let next = || take_move(&mut bytes, &mut walkers, &mut time);
                        moves.extend(std::iter::from_fn(next).take(1024));
                        hand_out(Part::Moves(&moves), &mut done)?;
                    }
                }
                Content::Owners(len, players) => {
                    let words = |plane: &[u8]| {
                        plane.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
                    };
                    (owners.start, owners.len) = (done, len);
                    owners.planes = bytes.chunks(bytes.len() / players).map(words).collect();
                    hand_out(Part::Owners(&owners), &mut done)?;
                }
                Content::Values => {
                    let values = bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value));
                    hand_out(Part::Values(done, &values.collect::<Vec<_>>()), &mut done)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn take_move(bytes: &mut &[u8], walkers: &mut Walkers, time: &mut u64) -> Option<Move> {
    let (kind, offset) = match *bytes.split_off_first()? {
        ESCAPE => {
            walkers.last = *bytes.split_off_first()?;
            let kind = KINDS[usize::from(*bytes.split_off_first()?)];
            (kind, Cell { x: take_signed(bytes)?, y: take_signed(bytes)?, z: take_signed(bytes)? })
        }
        near => {
            (StepKind::Forward, Cell::new(i64::from(near >> 4) - NEAR, i64::from(near & 15) - NEAR))
        }
    };
    let at = &mut walkers.cells[usize::from(walkers.last)];
    let (from, to) = (*at, *at + offset);
    *at = to;
    *time += u64::from(kind != StepKind::Start);
    let from = if kind == StepKind::Start { to } else { from };
    Some(Move { from, to, time: *time, walker: walkers.last, kind })
}
