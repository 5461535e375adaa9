//! The tuned colouring.
//!
//! Each line of each ride keeps the set of its values as bits, so a cell's value is the lowest bit
//! that is clear in a few [`sets`](super::sets). Leaps read the values of the last few rings.
//!
//! A one-way ride sees either all of its line or none of it, as long as the board adds cells at the
//! line's ends. Only a cell between two earlier ones has to look along the ride.

use std::io;

use super::lines::{Drift, Lines, Place};
use super::recent::RecentValues;
use super::{MexEngine, MexRules};
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::tuning::mex::{CELL_COST, LEAP_COST, LINE_COST, longest_run};
use crate::board::{Board, Cell, Landing, Line, Ride};
use crate::{Result, Tuning};

pub(super) struct Tuned {
    board: Board,
    leaps: Vec<Cell>,
    /// Where each leap lands from the current cell on.
    landings: Vec<Landing>,
    /// Those of them that meet a cell with a value.
    earlier: Vec<Landing>,
    recent: RecentValues,
    lines: Lines,
    rides: Vec<Ride>,
    /// Whether every ride goes both ways.
    both_ways: bool,
    /// The current cell's place on each ride.
    places: Vec<Place>,
    drifts: Vec<Drift>,
    /// Those places whose whole line it sees.
    whole: Vec<Place>,
    /// The values that it sees one by one: as a list, and as a set of bits.
    seen: Vec<u32>,
    seen_bits: Vec<u64>,
    /// The most cells to colour as one run.
    longest: u64,
}

impl Tuned {
    pub(super) fn new(rules: &MexRules, tuning: Tuning) -> Self {
        let lines = Lines::new(rules.piece.rides());
        let both_ways = lines.rides().all(|ride| ride.both_ways);
        Self {
            board: rules.board,
            leaps: rules.piece.leaps().to_vec(),
            landings: Vec::new(),
            earlier: Vec::new(),
            recent: RecentValues::default(),
            rides: lines.rides().collect(),
            both_ways,
            places: lines.rides().map(|_| Place::default()).collect(),
            lines,
            drifts: Vec::new(),
            whole: Vec::new(),
            seen: Vec::new(),
            seen_bits: Vec::new(),
            longest: longest_run(tuning),
        }
    }

    /// Reads what an engine saved, after at most `cells` cells that took this many `values`.
    pub(super) fn load(mut self, input: &mut Reader, cells: u64, values: u64) -> Result<Self> {
        let coloured = input.at_most(cells)?;
        if coloured > 0 {
            let bytes = input.bytes()?;
            let (saved, []) = bytes.as_chunks() else { return Err(damaged()) };
            self.recent.start = self.needed_from(coloured);
            self.recent.values = saved.iter().copied().map(u32::from_le_bytes).collect();
            let known = self.recent.values.iter().all(|&value| u64::from(value) < values);
            if self.recent.end() != coloured || !known {
                return Err(damaged());
            }
            self.lines.load(input, values, coloured)?;
        }
        Ok(self)
    }

    /// The lowest cell that any from `index` on may read.
    fn needed_from(&self, index: u64) -> u64 {
        // A step along an axis changes the ring by 1 at most, unless the board fills squares.
        let rings = self.leaps.iter().map(|leap| leap.x.abs() + leap.y.abs() + leap.z.abs()).max();
        match rings {
            _ if !self.both_ways => 0,
            None => index,
            Some(_) if self.board.fills_squares() => 0,
            Some(rings) => {
                self.board.ring_start(self.board.ring(index).saturating_sub(rings as u64))
            }
        }
    }

    fn colour_run(&mut self, mut line: Line) {
        self.landings.clear();
        self.landings.resize(self.leaps.len(), Landing { index: 0, step: 0, len: 0 });
        while line.len > 0 {
            let mut len = line.len;
            for (landing, &leap) in self.landings.iter_mut().zip(&self.leaps) {
                if landing.len == 0 {
                    *landing = Landing::new(self.board, line, leap);
                }
                len = len.min(landing.len);
            }
            match self.rides.len() {
                0 if self.leaps.len() < 64 => self.colour_few_leaps(len),
                2 if self.both_ways => self.colour_cells::<2>(line, len),
                3 if self.both_ways => self.colour_cells::<3>(line, len),
                4 if self.both_ways => self.colour_cells::<4>(line, len),
                _ => self.colour_cells::<0>(line, len),
            }
            for landing in &mut self.landings {
                (landing.index, landing.len) = (landing.after(len), landing.len - len);
            }
            (line.cell, line.len) = (line.cell + line.step * len as i64, line.len - len);
        }
    }

    /// No value exceeds the count of leaps, so the set of them is one word.
    fn colour_few_leaps(&mut self, len: u64) {
        let end = self.recent.end() + len;
        let earlier = |landing: &&Landing| landing.index.min(landing.after(len - 1)) < end;
        self.earlier.clear();
        self.earlier.extend(self.landings.iter().filter(earlier));
        for steps in 0..len {
            let values = self.earlier.iter().filter_map(|near| self.recent.get(near.after(steps)));
            let seen = values.fold(0u64, |seen, value| seen | 1 << (value % 64));
            self.recent.values.push(seen.trailing_ones());
        }
    }

    /// Colours the first `len` cells of `line`. Unless `RIDES` is 0, the piece has that many rides,
    /// all both ways. The loops over them are then unrolled, so their waits for memory overlap.
    fn colour_cells<const RIDES: usize>(&mut self, line: Line, len: u64) {
        let Self {
            board,
            landings,
            recent,
            lines,
            rides,
            places,
            drifts,
            whole,
            seen,
            seen_bits,
            ..
        } = self;
        drifts.clear();
        if len > 1 {
            drifts.extend((0..rides.len()).map(|ride| lines.drift(ride, line.step)));
        }
        let mut unrolled = [Place::default(); RIDES];
        let places = if RIDES > 0 { &mut unrolled[..] } else { &mut places[..] };
        for steps in 0..len {
            let cell = line.cell + line.step * steps as i64;
            seen.clear();
            seen.extend(landings.iter().filter_map(|near| recent.get(near.after(steps))));
            for (ride, place) in places.iter_mut().enumerate() {
                *place = match steps {
                    0 => lines.find(ride, cell),
                    _ => lines.find_next(ride, cell, *place, drifts[ride]),
                };
            }
            if RIDES == 0 {
                whole.clear();
                for (ride, &place) in rides.iter().zip(&*places) {
                    let [low, high] = lines.span(place);
                    if ride.both_ways || place.position < low {
                        whole.push(place);
                    } else {
                        let ahead = (1..=high - place.position).map(|i| cell + ride.step * i);
                        seen.extend(ahead.filter_map(|cell| recent.get(board.index(cell)?)));
                    }
                }
            }
            for &value in &*seen {
                let at = value as usize / 64;
                seen_bits.resize(seen_bits.len().max(at + 1), 0);
                seen_bits[at] |= 1 << (value % 64);
            }
            let value = lines.mex(if RIDES > 0 { places } else { whole }, seen_bits);
            seen.iter().for_each(|&value| seen_bits[value as usize / 64] = 0);
            places.iter().for_each(|&place| lines.add(place, value));
            recent.values.push(value);
        }
    }
}

impl MexEngine for Tuned {
    fn coloured(&self) -> u64 {
        self.recent.end()
    }

    fn colour(&mut self, count: u64, out: &mut Vec<u32>) {
        self.recent.forget(self.needed_from(self.coloured()));
        let (first, end) = (self.recent.values.len(), self.coloured() + count);
        while self.coloured() < end {
            let mut line = self.board.line(self.coloured());
            line.len = line.len.min(end - self.coloured()).min(self.longest);
            self.colour_run(line);
        }
        out.extend(&self.recent.values[first..]);
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(self.coloured())?;
        if self.coloured() == 0 {
            return Ok(());
        }
        let unneeded = (self.needed_from(self.coloured()) - self.recent.start) as usize;
        let needed = &self.recent.values[unneeded..];
        out.word(4 * needed.len() as u64)?;
        for chunk in needed.chunks(4096) {
            let bytes: Vec<u8> = chunk.iter().flat_map(|value| value.to_le_bytes()).collect();
            out.0.write_all(&bytes)?;
        }
        self.lines.save(out)
    }

    fn cost(&self) -> u64 {
        CELL_COST + LEAP_COST * self.leaps.len() as u64 + LINE_COST * self.rides.len() as u64
    }

    fn name(&self) -> &'static str {
        "lines"
    }

    fn memory(&self) -> usize {
        4 * self.recent.values.capacity() + self.lines.memory()
    }
}
