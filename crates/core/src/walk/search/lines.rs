//! What is remembered about each line of a ride: which stretches of it are closed.

use rustc_hash::FxHashMap;

use crate::board::Cell;

/// One end of a closed stretch.
#[derive(Clone, Copy)]
pub(super) struct Front {
    /// The first place beyond it.
    pub(super) at: i64,
    /// No cell from there on has a lesser bound.
    pub(super) floor: i64,
}

/// Places along a line are counts of steps from the cell that stands for it.
pub(super) struct Line {
    /// If the first key depends on the cell alone, the two ends of the closed stretch around the place
    /// where it is least: going down, then going up.
    pub(super) fronts: [Front; 2],
    /// The first and the last place of each other run, in order. No two runs touch.
    runs: Vec<(i64, i64)>,
}

impl Line {
    /// The first place from `at` on, going by `heading`, that is in no run.
    #[inline]
    pub(super) fn skip(&self, at: i64, heading: i64) -> i64 {
        match self.runs.get(self.runs.partition_point(|&(_, last)| last < at)) {
            Some(&(first, last)) if first <= at => heading + if heading > 0 { last } else { first },
            _ => at,
        }
    }

    /// Notes that the places from `first` to `last` are closed for good.
    #[inline]
    pub(super) fn close(&mut self, first: i64, last: i64) {
        let from = self.runs.partition_point(|&(_, end)| end + 1 < first);
        let touched = self.runs[from..].iter().take_while(|&&(start, _)| start <= last + 1).count();
        if touched == 0 {
            return self.runs.insert(from, (first, last));
        }
        self.runs[from] = (first.min(self.runs[from].0), last.max(self.runs[from + touched - 1].1));
        if touched > 1 {
            self.runs.drain(from + 1..from + touched);
        }
    }
}

#[derive(Default)]
pub(super) struct Lines {
    /// By the number of a ride's step, and the cell that stands for the line.
    places: FxHashMap<(u32, Cell), u32>,
    pub(super) lines: Vec<Line>,
}

impl Lines {
    /// The place of a line in `lines`. A new line asks for its `valley`.
    #[inline]
    pub(super) fn find(&mut self, step: u32, line: Cell, valley: impl FnOnce() -> i64) -> usize {
        match self.places.get(&(step, line)) {
            Some(&place) => place as usize,
            None => self.add(step, line, valley()),
        }
    }

    #[inline(never)]
    fn add(&mut self, step: u32, line: Cell, valley: i64) -> usize {
        self.places.insert((step, line), self.lines.len() as u32);
        let fronts = [valley - 1, valley].map(|at| Front { at, floor: i64::MIN });
        self.lines.push(Line { fronts, runs: Vec::new() });
        self.lines.len() - 1
    }

    /// Most lines have at most four runs.
    pub(super) fn memory(&self) -> usize {
        self.places.capacity() * 48
            + self.lines.capacity() * size_of::<Line>()
            + self.lines.len() * 80
    }
}
