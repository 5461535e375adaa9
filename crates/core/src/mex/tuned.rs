//! The tuned colouring.
//!
//! Each line of each ride keeps the set of its values as bits, so a cell's value is the lowest bit
//! that is clear in a few sets. Leaps read a window of the last rings.
//!
//! A one-way ride sees either all of its line or none of it, as long as the board adds cells at the
//! line's ends. Only a cell between two earlier ones has to look along the ride.

use std::io;

use super::lines::{Lines, Values};
use super::window::{Landing, Window};
use super::{MexRules, Painter};
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Board, Cell, Line};
use crate::{Result, Tuning};

pub(super) struct Tuned {
    board: Board,
    leaps: Vec<Cell>,
    /// Where each leap lands from the current cell on.
    landings: Vec<Landing>,
    /// Those of them that meet a cell with a value.
    earlier: Vec<Landing>,
    window: Window,
    lines: Lines,
    /// The current cell's place on each ride, as [`Lines::find`] gives it.
    found: Vec<(usize, i64)>,
    /// The places of the lines that it sees whole.
    whole: Vec<usize>,
    /// The values that it sees one by one.
    singly: Values,
    /// The most cells to paint as one run.
    longest: u64,
}

impl Tuned {
    pub(super) fn new(rules: &MexRules, tuning: Tuning) -> Self {
        Self {
            board: rules.board,
            leaps: rules.piece.leaps().to_vec(),
            landings: Vec::new(),
            earlier: Vec::new(),
            window: Window::default(),
            lines: Lines::new(rules.piece.rides()),
            found: Vec::new(),
            whole: Vec::new(),
            singly: Values::default(),
            longest: tuning.pick(1, u64::MAX, &[1001, 40, 9, 1]),
        }
    }

    /// Reads what a painter saved, after at most `cells` cells that took this many `values`.
    pub(super) fn load(mut self, input: &mut Reader, cells: u64, values: u64) -> Result<Self> {
        let painted = input.at_most(cells)?;
        if painted > 0 {
            let bytes = input.bytes()?;
            let (recent, []) = bytes.as_chunks() else { return Err(damaged()) };
            self.window.start = self.needed_from(painted);
            self.window.values = recent.iter().copied().map(u32::from_le_bytes).collect();
            let known = self.window.values.iter().all(|&value| u64::from(value) < values);
            if self.window.end() != painted || !known {
                return Err(damaged());
            }
            self.lines.load(input, values, painted)?;
        }
        Ok(self)
    }

    /// The lowest cell that any from `index` on may read.
    fn needed_from(&self, index: u64) -> u64 {
        // A step along an axis changes the ring by 1 at most, unless the board fills squares.
        let rings = self.leaps.iter().map(|leap| leap.x.abs() + leap.y.abs() + leap.z.abs()).max();
        match rings {
            _ if self.lines.rides.iter().any(|(ride, _)| !ride.both_ways) => 0,
            None => index,
            Some(_) if self.board.fills_squares() => 0,
            Some(rings) => {
                self.board.ring_start(self.board.ring(index).saturating_sub(rings as u64))
            }
        }
    }

    fn paint_run(&mut self, mut line: Line) {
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
            if self.lines.rides.is_empty() && self.leaps.len() < 64 {
                self.paint_few_leaps(len);
            } else {
                (0..len).for_each(|steps| self.paint_cell(line.cell, line.step, steps));
            }
            for landing in &mut self.landings {
                (landing.index, landing.len) = (landing.after(len), landing.len - len);
            }
            (line.cell, line.len) = (line.cell + line.step * len as i64, line.len - len);
        }
    }

    /// No value exceeds the count of leaps, so the set of them is one word.
    fn paint_few_leaps(&mut self, len: u64) {
        let end = self.window.end() + len;
        let earlier = |landing: &&Landing| landing.index.min(landing.after(len - 1)) < end;
        self.earlier.clear();
        self.earlier.extend(self.landings.iter().filter(earlier));
        for steps in 0..len {
            let values = self.earlier.iter().filter_map(|near| self.window.get(near.after(steps)));
            let seen = values.fold(0u64, |seen, value| seen | 1 << (value % 64));
            self.window.values.push(seen.trailing_ones());
        }
    }

    /// Paints the cell that is some `steps` along a run from `start`.
    #[inline]
    fn paint_cell(&mut self, start: Cell, step: Cell, steps: u64) {
        let cell = start + step * steps as i64;
        self.singly.clear();
        for value in self.landings.iter().filter_map(|near| self.window.get(near.after(steps))) {
            self.singly.insert(value);
        }
        self.found.clear();
        self.whole.clear();
        for ride in 0..self.lines.rides.len() {
            let (place, position) = self.lines.find(ride, cell);
            let (ride, [low, high]) = (self.lines.rides[ride].0, self.lines.lines[place].span);
            self.found.push((place, position));
            if ride.both_ways || position < low {
                self.whole.push(place);
            } else {
                let ahead = (1..=high - position).map(|steps| cell + ride.step * steps);
                for value in ahead.filter_map(|cell| self.window.get(self.board.index(cell)?)) {
                    self.singly.insert(value);
                }
            }
        }
        let sets = self.whole.iter().map(|&place| &self.lines.lines[place].values);
        let value = Values::mex(sets.chain([&self.singly]));
        self.found.iter().for_each(|&found| self.lines.add(found, value));
        self.window.values.push(value);
    }
}

impl Painter for Tuned {
    fn painted(&self) -> u64 {
        self.window.end()
    }

    fn paint(&mut self, count: u64, out: &mut Vec<u32>) {
        self.window.forget(self.needed_from(self.painted()));
        let (first, end) = (self.window.values.len(), self.painted() + count);
        while self.painted() < end {
            let mut line = self.board.line(self.painted());
            line.len = line.len.min(end - self.painted()).min(self.longest);
            self.paint_run(line);
        }
        out.extend(&self.window.values[first..]);
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(self.painted())?;
        if self.painted() == 0 {
            return Ok(());
        }
        let unneeded = (self.needed_from(self.painted()) - self.window.start) as usize;
        let recent = &self.window.values[unneeded..];
        out.word(4 * recent.len() as u64)?;
        for chunk in recent.chunks(4096) {
            let bytes: Vec<u8> = chunk.iter().flat_map(|value| value.to_le_bytes()).collect();
            out.0.write_all(&bytes)?;
        }
        self.lines.save(out)
    }

    fn cost(&self, values: u64) -> u64 {
        10 + 4 * self.leaps.len() as u64 + self.lines.rides.len() as u64 * (15 + values / 500)
    }

    fn name(&self) -> &'static str {
        "lines"
    }

    fn memory(&self) -> usize {
        4 * self.window.values.capacity() + self.lines.memory()
    }
}
