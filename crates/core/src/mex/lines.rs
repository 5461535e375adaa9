//! The set of the values on each line of a ride.

use std::io;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Cell, Ride};

const WORDS: usize = 4;
/// The count of values in a block.
const BLOCK: usize = 64 * WORDS;

/// A set of values. A line soon holds all the low ones, and those take neither room nor time.
#[derive(Default)]
pub(super) struct Values {
    /// The count of full blocks that come before `blocks`.
    full: usize,
    blocks: Vec<[u64; WORDS]>,
}

impl Values {
    /// Adds a value, and returns the bytes that this took.
    #[inline]
    pub(super) fn insert(&mut self, value: u32) -> usize {
        let value = value as usize;
        let Some(at) = (value / BLOCK).checked_sub(self.full) else { return 0 };
        let before = self.blocks.capacity();
        if at >= self.blocks.len() {
            self.blocks.reserve_exact(at + 1 - self.blocks.len());
            self.blocks.resize(at + 1, [0; WORDS]);
        }
        self.blocks[at][value / 64 % WORDS] |= 1 << (value % 64);
        while at == 0 && self.blocks.first() == Some(&[u64::MAX; WORDS]) {
            self.blocks.remove(0);
            self.full += 1;
        }
        (self.blocks.capacity() - before) * 8 * WORDS
    }

    pub(super) fn clear(&mut self) {
        self.full = 0;
        self.blocks.clear();
    }

    /// The least value that is in none of `sets`.
    #[inline]
    pub(super) fn mex<'a>(sets: impl Iterator<Item = &'a Self> + Clone) -> u32 {
        let mut at = sets.clone().map(|set| set.full).max().unwrap_or(0);
        loop {
            let blocks = sets.clone().filter_map(|set| set.blocks.get(at - set.full));
            let union = blocks.fold([0; WORDS], |a, b| std::array::from_fn(|i| a[i] | b[i]));
            if union.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                let word = union.iter().take_while(|&&word| word == u64::MAX).count();
                return (at * BLOCK + word * 64) as u32 + union[word].trailing_ones();
            }
            at += 1;
        }
    }
}

/// The cells so far on one line.
pub(super) struct Line {
    pub(super) values: Values,
    /// The least and the greatest of their positions.
    pub(super) span: [i64; 2],
}

/// The lines of all a piece's rides.
pub(super) struct Lines {
    /// Each ride, with the place in `lines` of each of its lines that has a cell.
    pub(super) rides: Vec<(Ride, FxHashMap<Cell, usize>)>,
    pub(super) lines: Vec<Line>,
    /// The bytes in all the sets of values.
    bytes: usize,
}

impl Lines {
    pub(super) fn new(steps: &[Cell]) -> Self {
        let rides = Ride::all(steps).into_iter().map(|ride| (ride, FxHashMap::default())).collect();
        Self { rides, lines: Vec::new(), bytes: 0 }
    }

    /// The place in `lines` of the line of a ride through `cell`, and the cell's position on it.
    #[inline]
    pub(super) fn find(&mut self, ride: usize, cell: Cell) -> (usize, i64) {
        let (ride, places) = &mut self.rides[ride];
        let (line, position) = ride.locate(cell);
        let place = *places.entry(line).or_insert_with(|| {
            self.lines.push(Line { values: Values::default(), span: [position; 2] });
            self.lines.len() - 1
        });
        (place, position)
    }

    /// Gives `value` to a cell that [`find`](Self::find) has found.
    #[inline]
    pub(super) fn add(&mut self, (place, position): (usize, i64), value: u32) {
        let Line { values, span: [low, high] } = &mut self.lines[place];
        (*low, *high) = (position.min(*low), position.max(*high));
        self.bytes += values.insert(value);
    }

    /// Writes for each ride a count of lines, and for each line: the coordinates of the cell that
    /// stands for it, its span, its count of full blocks, and the words of its other values.
    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        for (_, places) in &self.rides {
            let mut places: Vec<_> = places.iter().collect();
            places.sort_unstable();
            out.word(places.len() as u64)?;
            for (&Cell { x, y, z }, &place) in places {
                let Line { values, span: [low, high] } = &self.lines[place];
                for number in [x, y, z, *low, *high, values.full as i64] {
                    out.word(number as u64)?;
                }
                out.words(values.blocks.as_flattened())?;
            }
        }
        Ok(())
    }

    /// Reads what [`save`](Self::save) wrote, for this many `values` on cells no farther out than `reach`.
    pub(super) fn load(&mut self, input: &mut Reader, values: u64, reach: u64) -> Result<()> {
        for (_, places) in &mut self.rides {
            for _ in 0..input.word()? {
                let mut number = || input.word().map(|word| word as i64);
                let line = Cell { x: number()?, y: number()?, z: number()? };
                let span = [number()?, number()?];
                let (full, words) = (input.at_most(values / BLOCK as u64)?, input.words()?);
                let (blocks, []) = words.as_chunks() else { return Err(damaged()) };
                if span.iter().any(|position| position.unsigned_abs() > reach) {
                    return Err(damaged());
                }
                self.bytes += 8 * words.len();
                places.insert(line, self.lines.len());
                let values = Values { full: full as usize, blocks: blocks.to_vec() };
                self.lines.push(Line { values, span });
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        let places: usize = self.rides.iter().map(|(_, places)| places.capacity()).sum();
        self.bytes + places * 38 + self.lines.capacity() * size_of::<Line>()
    }
}
