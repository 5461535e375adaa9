//! The rings of a placement, one by one, from the tuned engine.

use super::leapers::Leapers;
use crate::base::tuning::settle::{OWNERS_COST, RING_COST};
use crate::board::Board;
use crate::engine::Engine;
use crate::place::{self, Game};
use crate::{Goal, Result, Slice, Tuning, Wants};

/// A run that is read a ring at a time.
pub(super) struct Played {
    engine: Game,
    board: Board,
    slice: Slice,
    /// The next ring.
    pub(super) ring: u64,
    /// Each player's pieces on all rings before it.
    pub(super) pieces: Vec<u64>,
    /// Each player's pieces on the last ring.
    pub(super) counts: Vec<u64>,
    /// The owners of that ring's cells, if they were asked for.
    pub(super) owners: Vec<u8>,
    /// The cells of a plain run that would have cost as much as all this.
    pub(super) work: u64,
}

impl Played {
    pub(super) fn new(game: &Leapers) -> Result<Self> {
        Ok(Self {
            engine: place::start(&game.rules, Tuning::default())?,
            board: game.board,
            slice: Slice::new(Wants::CELLS),
            ring: 0,
            pieces: vec![0; game.players()],
            counts: vec![0; game.players()],
            owners: Vec::new(),
            work: 0,
        })
    }

    /// Plays the next ring.
    pub(super) fn next(&mut self, with_owners: bool) -> Result<()> {
        let [start, end] = [self.ring, self.ring + 1].map(|ring| self.board.ring_start(ring));
        self.counts.fill(0);
        self.owners.clear();
        while self.engine.position().cells < end {
            self.slice.clear();
            self.engine.advance(Goal::Cells(end), self.engine.stride(), &mut self.slice)?;
            let (cells, done) = (&self.slice.owners, self.owners.len());
            for (plane, count) in cells.planes.iter().zip(&mut self.counts) {
                *count += plane.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            }
            if with_owners {
                self.owners.resize(done + cells.len.next_multiple_of(64) as usize, 0);
                for (plane, owner) in cells.planes.iter().zip(1..) {
                    let (eights, bytes) = (self.owners[done..].as_chunks_mut().0, plane.iter());
                    for (eight, byte) in eights.iter_mut().zip(bytes.flat_map(|w| w.to_le_bytes()))
                    {
                        *eight =
                            (u64::from_le_bytes(*eight) | (spread(byte) * owner)).to_le_bytes();
                    }
                }
                self.owners.truncate(done + cells.len as usize);
            }
        }
        self.pieces.iter_mut().zip(&self.counts).for_each(|(pieces, count)| *pieces += count);
        self.ring += 1;
        self.work += RING_COST + (end - start) * if with_owners { OWNERS_COST } else { 1 };
        Ok(())
    }

    pub(super) fn memory(&self) -> u64 {
        self.engine.memory() + self.owners.capacity() as u64
    }
}

/// Moves bit i of a byte to the lowest bit of byte i.
fn spread(byte: u8) -> u64 {
    let own_bit = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (own_bit + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}
