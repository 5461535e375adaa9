//! The checkpoint: the counts, the tiles and the stack, then a checksum of them all.
//!
//! It holds the tiles' boundaries and nothing else of the tuning, so any tuning can go on from it.

use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

use super::geometry::Point;
use super::tiled::Tiled;
use super::walker::{MoveCounts, Walker};
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::MAX_INDEX;
use crate::walk::norm_rules::NormWalkRules;
use crate::{Result, Tuning};

/// A stream, and the hash of what has gone through it.
struct Summed<T>(T, Xxh3Default);

impl<T: Write> Write for Summed<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&len| self.1.update(&bytes[..len]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<T: Read> Read for Summed<T> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&len| self.1.update(&bytes[..len]))
    }
}

impl Tiled {
    pub(super) fn write(&self, out: &mut Writer) -> io::Result<()> {
        out.word(crate::walk::engine::TUNED_TAG)?;
        let mut summed = Summed(&mut *out.0, Xxh3Default::new());
        let body = &mut Writer(&mut summed);
        let Walker { tiles, stack, counts, .. } = &self.walker;
        let MoveCounts { moves, retreats, retreating, deepest_retreat } = *counts;
        let Point { x, y } = tiles.layout.shift;
        let place = [x as u64, y as u64, self.index(), u64::from(self.announced)];
        let counts = [moves, retreats, retreating, deepest_retreat];
        place.into_iter().chain(counts).try_for_each(|word| body.word(word))?;
        body.words(&self.growth)?;
        tiles.save(body)?;
        stack.iter().try_for_each(|stack| stack.save(body))?;
        let sum = summed.1.digest();
        out.word(sum)
    }

    pub(super) fn read(rules: &NormWalkRules, tuning: Tuning, input: &mut Reader) -> Result<Self> {
        let mut summed = Summed(&mut *input.0, Xxh3Default::new());
        let body = &mut Reader(&mut summed);
        let shift = Point::new(body.at_most(63)? as i64, body.at_most(63)? as i64);
        let mut walker = Walker::unplaced(rules, tuning, shift);
        let cell = rules.board.cell(body.at_most(rules.board.last())?);
        walker.at = walker.tiles.layout.point(cell).ok_or_else(damaged)?;
        let announced = body.at_most(1)? == 1;
        let moves = body.at_most(MAX_INDEX)?;
        let mut count = || body.at_most(moves);
        walker.counts = MoveCounts {
            moves,
            retreats: count()?,
            retreating: count()?,
            deepest_retreat: count()?,
        };
        let growth = body.words()?;
        walker.tiles.restore(body)?;
        walker.stack.iter_mut().try_for_each(|stack| stack.restore(walker.at, body))?;
        let sum = summed.1.digest();
        let sound = input.word()? == sum
            && growth.len() <= moves.checked_ilog10().unwrap_or(0) as usize
            && growth.iter().all(|&index| index <= MAX_INDEX);
        let mut tiled = sound.then(|| Self::with(walker, tuning)).ok_or_else(damaged)?;
        (tiled.announced, tiled.growth) = (announced, growth);
        Ok(tiled)
    }
}
