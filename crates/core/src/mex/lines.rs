//! The lines of a piece's rides, each with the set of the values on it.

use std::io;

use rustc_hash::FxHashMap;

use super::sets::{self, Sets};
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::tuning::mex::LINES_A_GROUP;
use crate::board::{Cell, Ride};

/// A checkpoint holds sets in blocks of this many words.
const SAVED_BLOCK: usize = 4;

/// Neighbouring lines of one ride.
struct Group {
    sets: Sets,
    /// For each line, the least and the greatest position of a cell that has a value.
    spans: [[i64; 2]; LINES_A_GROUP],
}

/// A line, and a position on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    group: usize,
    line: usize,
    pub(super) position: i64,
}

/// How a [`Place`] changes from each cell of a straight run to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Drift {
    /// It is a whole group if the change is not always the same.
    lines: i64,
    position: i64,
}

/// Finds the groups of one ride's lines.
struct Directory {
    ride: Ride,
    /// The offset from the cell that stands for a line to the one that stands for the next.
    across: Cell,
    /// By the cell that stands for a group's first line.
    groups: FxHashMap<Cell, usize>,
    /// The entry that was found last. The next cell of a straight run usually needs it too.
    recent: Option<(Cell, usize)>,
}

/// The lines of all a piece's rides.
pub(super) struct Lines {
    directories: Vec<Directory>,
    groups: Vec<Group>,
    /// The bytes in all the sets of values.
    bytes: usize,
}

impl Lines {
    pub(super) fn new(steps: &[Cell]) -> Self {
        let directory = |ride: Ride| {
            let counts_along_x = ride.locate(Cell::new(ride.step.x, 0)).1 != 0;
            let across = if counts_along_x { Cell::new(0, 1) } else { Cell::new(1, 0) };
            Directory { ride, across, groups: FxHashMap::default(), recent: None }
        };
        let directories = Ride::all(steps).into_iter().map(directory).collect();
        Self { directories, groups: Vec::new(), bytes: 0 }
    }

    pub(super) fn rides(&self) -> impl Iterator<Item = Ride> {
        self.directories.iter().map(|directory| directory.ride)
    }

    /// The place of `cell` on its line of a ride.
    #[inline(always)]
    pub(super) fn find(&mut self, ride: usize, cell: Cell) -> Place {
        let Directory { ride, across, groups, recent } = &mut self.directories[ride];
        let (origin, position) = ride.locate(cell);
        let line = origin.dot(*across).rem_euclid(LINES_A_GROUP as i64);
        let key = origin - *across * line;
        let group = match *recent {
            Some((known, group)) if known == key => group,
            _ => recent.insert((key, look_up(groups, key, &mut self.groups))).1,
        };
        Place { group, line: line as usize, position }
    }

    /// How the places on a ride change along a run with `step`.
    pub(super) fn drift(&self, ride: usize, step: Cell) -> Drift {
        let Directory { ride, across, .. } = self.directories[ride];
        let (origin, position) = ride.locate(step);
        let lines = origin.dot(across);
        // Opposite steps change a position by opposite amounts only if nothing was rounded.
        let is_steady = ride.locate(-step).1 == -position && origin == across * lines;
        Drift { lines: if is_steady { lines } else { LINES_A_GROUP as i64 }, position }
    }

    /// The place of `cell`, given that of the cell before it on a run. Within a group that is two
    /// additions.
    #[inline(always)]
    pub(super) fn find_next(
        &mut self,
        ride: usize,
        cell: Cell,
        last: Place,
        drift: Drift,
    ) -> Place {
        match last.line as i64 + drift.lines {
            line if (0..LINES_A_GROUP as i64).contains(&line) => {
                Place { line: line as usize, position: last.position + drift.position, ..last }
            }
            _ => self.find(ride, cell),
        }
    }

    /// The least and the greatest position that have a value on a line. On an empty line the first
    /// is above every position.
    #[inline(always)]
    pub(super) fn span(&self, place: Place) -> [i64; 2] {
        self.groups[place.group].spans[place.line]
    }

    /// The least value that is on none of the lines of `places`, and is not a bit of `others`.
    #[inline(always)]
    pub(super) fn mex(&self, places: &[Place], others: &[u64]) -> u32 {
        sets::mex(places.iter().map(|place| (&self.groups[place.group].sets, place.line)), others)
    }

    /// Gives `value` to the cell at a place.
    #[inline(always)]
    pub(super) fn add(&mut self, Place { group, line, position }: Place, value: u32) {
        let Group { sets, spans } = &mut self.groups[group];
        let [low, high] = &mut spans[line];
        (*low, *high) = (position.min(*low), position.max(*high));
        sets.insert(line, value as usize / 64, 1 << (value % 64), &mut self.bytes);
    }

    /// Writes for each ride a count of lines, and for each line: the coordinates of the cell that
    /// stands for it, its span, its count of full blocks, and the words of its other blocks.
    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        for Directory { across, groups, .. } in &self.directories {
            let mut lines = Vec::new();
            for (&key, &group) in groups {
                let used =
                    (0..).zip(self.groups[group].spans).filter(|(_, [low, high])| low <= high);
                lines.extend(used.map(|(line, _)| (key + *across * line, group, line as usize)));
            }
            lines.sort_unstable();
            out.word(lines.len() as u64)?;
            for (Cell { x, y, z }, group, line) in lines {
                let Group { sets, spans } = &self.groups[group];
                let ([low, high], full) = (spans[line], sets.full(line) / SAVED_BLOCK);
                for number in [x, y, z, low, high, full as i64] {
                    out.word(number as u64)?;
                }
                let mut words = sets.words_from(line, full * SAVED_BLOCK);
                words.resize(words.len().next_multiple_of(SAVED_BLOCK), 0);
                out.words(&words)?;
            }
        }
        Ok(())
    }

    /// Reads what [`save`](Self::save) wrote for a colouring of this many `cells` and `values`.
    pub(super) fn load(&mut self, input: &mut Reader, values: u64, cells: u64) -> Result<()> {
        /// No line of a sound checkpoint lies farther out, and no arithmetic overflows within this.
        const FARTHEST: u64 = 1 << 48;
        let blocks = values.div_ceil(64 * SAVED_BLOCK as u64);
        for ride in 0..self.directories.len() {
            for _ in 0..input.word()? {
                let mut number = |most: u64| {
                    let number = input.word()? as i64;
                    (number.unsigned_abs() <= most).then_some(number).ok_or_else(damaged)
                };
                let origin =
                    Cell { x: number(FARTHEST)?, y: number(FARTHEST)?, z: number(FARTHEST)? };
                let span = [number(cells)?, number(cells)?];
                let (full, words) = (input.at_most(blocks)? as usize * SAVED_BLOCK, input.words()?);
                if (full + words.len()) as u64 > blocks * SAVED_BLOCK as u64 {
                    return Err(damaged());
                }
                let Place { group, line, .. } = self.find(ride, origin);
                let Group { sets, spans } = &mut self.groups[group];
                let [low, high] = std::mem::replace(&mut spans[line], span);
                if low <= high || span[0] > span[1] {
                    return Err(damaged());
                }
                sets.fill(line, full as u32);
                for (at, bits) in (full..).zip(words).filter(|&(_, bits)| bits != 0) {
                    sets.insert(line, at, bits, &mut self.bytes);
                }
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        let entries: usize = self.directories.iter().map(|found| found.groups.capacity()).sum();
        let groups = self.groups.capacity() * size_of::<Group>();
        self.bytes + groups + entries * (1 + size_of::<(Cell, usize)>())
    }
}

/// The group with a key, which is added if it is new.
#[inline(never)]
fn look_up(known: &mut FxHashMap<Cell, usize>, key: Cell, groups: &mut Vec<Group>) -> usize {
    *known.entry(key).or_insert_with(|| {
        groups.push(Group { sets: Sets::new(), spans: [[i64::MAX, i64::MIN]; LINES_A_GROUP] });
        groups.len() - 1
    })
}
