//! What is on the cells of a placement or a colouring, read in the order of their numbers.

use std::collections::VecDeque;
use std::ops::Range;

use super::events::TurnCounter;
use super::marks::Marks;
use crate::view::row::Row;
use crate::{Owners, Piece, Rules, Run, Slice, Wants};

/// Which cells to list, by their owner or value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellFilter {
    All,
    Occupied,
    Only(u32),
}

impl CellFilter {
    pub(super) fn keeps(self, mark: u32) -> bool {
        match self {
            Self::All => true,
            Self::Occupied => mark != 0,
            Self::Only(only) => mark == only,
        }
    }
}

/// The final cells of the last slice. The indices that it is asked about never go down.
pub(super) trait Contents: Send {
    fn wants(&self) -> Wants;

    /// Takes a slice, and returns the index below which it now knows the cells.
    fn feed(&mut self, slice: &Slice, run: &Run) -> u64;

    fn row(&mut self, index: u64) -> Row;

    /// The first of the picked cells in a range.
    fn find(&mut self, range: Range<u64>) -> Option<u64>;

    /// The count of the picked cells in a range, if it is quicker to count than to find them.
    fn count(&self, _range: Range<u64>) -> Option<u64> {
        None
    }

    /// Copies the marks of the cells that the last slice has made known.
    fn copy(&mut self, range: Range<u64>, marks: &mut Marks) {
        range.for_each(|index| marks.set(index, self.row(index).mark));
    }

    fn memory(&self) -> u64 {
        0
    }
}

/// A placement is read from its turns if `by_turns` asks for that. `limit` is the count of cells that
/// the run is to cover.
pub(super) fn start(
    rules: &Rules,
    filter: CellFilter,
    by_turns: bool,
    limit: u64,
) -> Box<dyn Contents> {
    match rules {
        Rules::Mex(rules) => {
            Box::new(Values { filter, least: rules.least(), start: 0, values: Vec::new() })
        }
        // Riders leave nearly every cell empty, so their turns are far less to read than their cells.
        Rules::Place(rules) if by_turns || !rules.pieces().iter().all(Piece::is_leaper) => {
            let queues = vec![VecDeque::new(); rules.pieces().len()];
            Box::new(Pieces { filter, limit, counter: TurnCounter::default(), queues, reach: 0 })
        }
        _ => Box::new(Planes { filter, owners: Owners::default(), picked: Vec::new() }),
    }
}

struct Values {
    filter: CellFilter,
    least: u32,
    start: u64,
    values: Vec<u32>,
}

impl Contents for Values {
    fn wants(&self) -> Wants {
        Wants::CELLS
    }

    fn feed(&mut self, slice: &Slice, run: &Run) -> u64 {
        self.start = slice.values_start;
        self.values.clone_from(&slice.values);
        run.position().cells
    }

    fn row(&mut self, index: u64) -> Row {
        Row::new(index, self.values[(index - self.start) as usize] + self.least)
    }

    fn find(&mut self, mut range: Range<u64>) -> Option<u64> {
        range.find(|&index| {
            self.filter.keeps(self.values[(index - self.start) as usize] + self.least)
        })
    }
}

struct Planes {
    filter: CellFilter,
    owners: Owners,
    /// One bit for each of the cells of `owners`. Those past its end mean nothing.
    picked: Vec<u64>,
}

impl Planes {
    /// The words of `picked` that meet a range, cut down to it, each with the index of its first bit.
    fn words(&self, range: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        let base = self.owners.start;
        let (start, end) = (range.start.saturating_sub(base), range.end.saturating_sub(base));
        (start / 64..if start < end { end.div_ceil(64) } else { 0 }).map(move |at| {
            let from_start = u64::MAX << start.saturating_sub(64 * at);
            let to_end = u64::MAX >> (64 * at + 64).saturating_sub(end);
            (base + 64 * at, self.picked[at as usize] & from_start & to_end)
        })
    }
}

impl Contents for Planes {
    fn wants(&self) -> Wants {
        Wants::CELLS
    }

    fn feed(&mut self, slice: &Slice, run: &Run) -> u64 {
        let Owners { start, len, planes } = &slice.owners;
        (self.owners.start, self.owners.len) = (*start, *len);
        self.owners.planes.clone_from(planes);
        self.picked.clear();
        self.picked
            .resize(len.div_ceil(64) as usize, if self.filter.keeps(0) { u64::MAX } else { 0 });
        for (plane, player) in planes.iter().zip(1..) {
            if self.filter.keeps(player) != self.filter.keeps(0) {
                self.picked.iter_mut().zip(plane).for_each(|(picked, owned)| *picked ^= owned);
            }
        }
        run.position().cells
    }

    fn row(&mut self, index: u64) -> Row {
        match self.filter {
            CellFilter::Only(owner) => Row::new(index, owner),
            _ => Row::new(index, self.owners.owner(index - self.owners.start).into()),
        }
    }

    fn find(&mut self, range: Range<u64>) -> Option<u64> {
        let (first, word) = self.words(range).find(|&(_, word)| word != 0)?;
        Some(first + u64::from(word.trailing_zeros()))
    }

    fn count(&self, range: Range<u64>) -> Option<u64> {
        Some(self.words(range).map(|(_, word)| u64::from(word.count_ones())).sum())
    }

    fn copy(&mut self, _: Range<u64>, marks: &mut Marks) {
        marks.set_owners(&self.owners);
    }
}

/// A placement's pieces, from its turns. Each player's come in the order of their cells.
struct Pieces {
    filter: CellFilter,
    /// The count of cells that the run is to cover.
    limit: u64,
    counter: TurnCounter,
    queues: Vec<VecDeque<Row>>,
    /// One more than the index of the picked player's last piece. Up to there, their cells are known
    /// even where other players' are not.
    reach: u64,
}

impl Pieces {
    /// The first piece from `index` on.
    fn first_from(&mut self, index: u64) -> Option<Row> {
        for queue in &mut self.queues {
            while queue.pop_front_if(|row| row.index < index).is_some() {}
        }
        self.queues.iter().filter_map(VecDeque::front).min_by_key(|row| row.index).copied()
    }
}

impl Contents for Pieces {
    fn wants(&self) -> Wants {
        Wants::EVENTS
    }

    fn feed(&mut self, slice: &Slice, run: &Run) -> u64 {
        for turn in &slice.turns {
            let row = self.counter.row(turn);
            match self.filter {
                CellFilter::Only(player @ 1..) if player != row.mark => continue,
                CellFilter::Only(1..) => self.reach = row.index + 1,
                _ => {}
            }
            self.queues[usize::from(turn.player) - 1].push_back(row);
        }
        run.position().cells.max(self.reach.min(self.limit))
    }

    fn row(&mut self, index: u64) -> Row {
        self.first_from(index).filter(|row| row.index == index).unwrap_or(Row::new(index, 0))
    }

    fn find(&mut self, mut range: Range<u64>) -> Option<u64> {
        let filter = self.filter;
        if filter.keeps(0) {
            return range.find(|&index| filter.keeps(self.row(index).mark));
        }
        self.first_from(range.start).map(|row| row.index).filter(|&index| index < range.end)
    }

    fn memory(&self) -> u64 {
        self.queues.iter().map(|queue| (queue.capacity() * size_of::<Row>()) as u64).sum()
    }
}
