//! Rows along a path of cells: a ray, or the order of another board.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::contents::Contents;
use super::proved::ProvedRay;
use super::stream::{Source, Visits, flow};
use crate::board::{Board, Cell, Lattice, MAX_INDEX};
use crate::settle::Pattern;
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::view::text::StageText;
use crate::{Error, Result, Run, Slice, Wants, parse_integer};

/// The largest coordinate of a ray's origin or step.
const MAX_COORDINATE: i64 = 100_000;

/// Cells in some order. Those that are off the board are passed over.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    board: Board,
    pub(crate) kind: PathKind,
    /// The count of its cells, if it has an end.
    pub(crate) len: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PathKind {
    Ray { origin: Cell, step: Cell },
    Board(Board),
}

impl Path {
    pub(super) fn parse(stage: &StageText, board: Board) -> Result<Self> {
        let StageText { text, word, argument } = stage;
        let wrong = |way_out: &str| Error::usage(format!("`{text}` {way_out}"));
        if word == "board" {
            let other: Board = argument.parse()?;
            if other.lattice() != board.lattice() {
                return Err(wrong(&format!(
                    "has other cells than `{board}`; name a board like it"
                )));
            }
            return Ok(Self { board, kind: PathKind::Board(other), len: other.size() });
        }
        let axes = if board.lattice() == Lattice::Cubic { 3 } else { 2 };
        let example = match (word.as_str(), axes) {
            ("ray", 2) => "ray:1,0` or `ray:1,1@3,0",
            ("ray", _) => "ray:1,0,0` or `ray:1,1,1@3,0,0",
            ("row", _) => "row:3",
            _ => "column:3",
        };
        let cell = |text: &str, count: usize| {
            let parts = text.split(',').map(parse_integer).collect::<Result<Vec<_>>>();
            let parts = parts.ok().filter(|parts| parts.len() == count);
            let parts =
                parts.ok_or_else(|| wrong(&format!("cannot be read; write it as `{example}`")))?;
            if parts.iter().any(|part| part.abs() > MAX_COORDINATE) {
                return Err(wrong(&format!("is too far out; the limit is {MAX_COORDINATE}")));
            }
            let part = |axis: usize| parts.get(axis).copied().unwrap_or(0);
            Ok(Cell { x: part(0), y: part(1), z: part(2) })
        };
        let (origin, step) = match (word.as_str(), argument.split_once('@')) {
            ("row", _) => (Cell::new(0, cell(argument, 1)?.x), Cell::new(1, 0)),
            ("column", _) => (cell(argument, 1)?, Cell::new(0, 1)),
            (_, Some((step, origin))) => (cell(origin, axes)?, cell(step, axes)?),
            (_, None) => (Cell::default(), cell(argument, axes)?),
        };
        if step == Cell::default() {
            return Err(wrong(&format!("does not move; write it as `{example}`")));
        }
        let path = Self { board, kind: PathKind::Ray { origin, step }, len: None };
        // By then a ray has crossed each edge of the board that it ever will.
        let whole = board.unbounded();
        let far = 2 * size(origin) + whole.ring_start(1);
        let leaves = !whole.holds_ray(step);
        let last = (0..=far).rev().find(|&k| whole.index(origin + step * k as i64).is_some());
        match last {
            None => Err(wrong(&format!("has no cell on the board `{board}`; turn or move it"))),
            Some(last) => Ok(Self { len: leaves.then_some(last + 1), ..path }),
        }
    }

    pub(super) fn is_ray(&self) -> bool {
        matches!(self.kind, PathKind::Ray { .. })
    }

    /// The other board and then its own, if it follows a board that is not a mere strip.
    pub(super) fn wide_boards(&self) -> Option<[Board; 2]> {
        let PathKind::Board(other) = self.kind else { return None };
        other.width().is_none().then_some([other, self.board])
    }

    pub(super) fn is_finite(&self) -> bool {
        self.len.is_some()
    }

    /// The cell at a place along it, with its index if it is on the board.
    pub(super) fn at(&self, place: u64) -> Option<(Cell, u64)> {
        let cell = match self.kind {
            PathKind::Ray { origin, step } => origin + step * place as i64,
            PathKind::Board(other) => other.cell(place),
        };
        Some((cell, self.board.index(cell)?))
    }

    /// The place of a cell along a ray.
    pub(super) fn place_of(&self, cell: Cell) -> Option<u64> {
        let PathKind::Ray { origin, step } = self.kind else { return None };
        let place = size(cell - origin) / size(step);
        (origin + step * place as i64 == cell).then_some(place)
    }

    /// How many places hold all of its cells that are among the board's first `cells`.
    fn extent(&self, cells: u64) -> u64 {
        let bounds = self.board.bounds(cells);
        let extent = match self.kind {
            PathKind::Ray { origin, step } => {
                (size(bounds.min).max(size(bounds.max)) + size(origin)) / size(step) + 1
            }
            PathKind::Board(other) => other.highest_within(bounds).map_or(0, |index| index + 1),
        };
        extent.min(self.len.unwrap_or(u64::MAX))
    }

    /// How many places hold all of its cells.
    pub(crate) fn end(&self) -> u64 {
        self.extent(MAX_INDEX)
    }
}

fn size(cell: Cell) -> u64 {
    cell.reach() as u64
}

/// Looks along a path as far as the run has come, and collects its cells as they become final.
pub(super) struct PathScan {
    path: Path,
    contents: Box<dyn Contents>,
    /// The places that have been looked at, and all that there are.
    looked: u64,
    end: u64,
    /// The rows that are next along the path, where they are known, and how many came before them.
    ahead: VecDeque<Option<Row>>,
    listed: u64,
    /// The index of each cell of `ahead` that is not final yet, and its count of earlier rows.
    awaited: BinaryHeap<Reverse<(u64, u64)>>,
    beyond: u64,
}

impl PathScan {
    pub(super) fn new(path: &Path, contents: Box<dyn Contents>) -> Self {
        let (ahead, awaited) = Default::default();
        let (end, path) = (path.end(), path.clone());
        Self { path, contents, looked: 0, end, ahead, listed: 0, awaited, beyond: 0 }
    }

    /// The place of the next row, if the path is an endless ray that has no played cell from there on.
    fn unplayed(&self) -> Option<u64> {
        let is_ray = self.path.is_ray() && !self.path.is_finite();
        let place = self.looked - self.ahead.len() as u64;
        // A ray that has come onto the board stays on it, so no place is left out of `ahead`.
        (is_ray && self.awaited.len() == self.ahead.len() && self.path.at(place).is_some())
            .then_some(place)
    }
}

impl Source for PathScan {
    fn wants(&self) -> Wants {
        self.contents.wants()
    }

    fn feed(&mut self, slice: &Slice, run: &Run) {
        let known = self.contents.feed(slice, run);
        let extent = self.path.extent(known).max(self.looked);
        for (_, index) in (self.looked..extent).filter_map(|place| self.path.at(place)) {
            self.awaited.push(Reverse((index, self.listed + self.ahead.len() as u64)));
            self.ahead.push_back(None);
        }
        self.looked = extent;
        while let Some(&Reverse((index, row))) = self.awaited.peek().filter(|next| next.0.0 < known)
        {
            self.ahead[(row - self.listed) as usize] = Some(self.contents.row(index));
            self.awaited.pop();
        }
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        while let Some(Some(row)) =
            self.ahead.pop_front_if(|row| row.is_some() && out.len() < BATCH)
        {
            out.push(Row { record: row.index >= self.beyond, ..row });
            self.beyond = self.beyond.max(row.index + 1);
            self.listed += 1;
        }
        flow(out.len() >= BATCH, ended || self.looked >= self.end && self.ahead.is_empty())
    }

    fn horizon(&self, skip: u64) -> Option<u64> {
        let place = self.unplayed()?.saturating_add(skip).min(self.end);
        Some(self.path.at(place).map_or(MAX_INDEX, |(_, index)| index))
    }

    fn proved(&self, pattern: &Arc<Pattern>) -> Option<Box<dyn Source>> {
        Some(Box::new(ProvedRay::new(pattern.clone(), self.path.clone(), self.unplayed()?)))
    }

    fn memory(&self) -> u64 {
        let own = self.ahead.capacity() * size_of::<Row>() + self.awaited.capacity() * 16;
        self.contents.memory() + own as u64
    }
}
