//! Ruling out hundreds of cells of a straight run at once.
//!
//! A run crosses the lines of a ride at an even pace. Keep one bit for each line, in the order in
//! which runs of that heading meet them: the attacked cells of a run are then a few such [`LineBits`],
//! shifted and ORed. Where one of them is all ones, those cells are passed in one step.
//!
//! A run may meet only every second or third line, or in space only those of one plane. The lines
//! that one run would meet make a *family*, and each family has its own bits.

use rustc_hash::FxHashMap;

use super::attacks::{Attacks, Lines};
use super::line_bits::{BLOCK, LineBits};
use super::members;
use crate::board::{Cell, Ride};

/// The attacked lines of one ride, as the runs of one heading cross them.
struct Crossing {
    ride: Cell,
    heading: Cell,
    /// A cell's dot products with these, over `area`, are its coordinates along those two.
    duals: [Cell; 2],
    area: i64,
    /// The place in the sieve's `line_bits` of each family that has an attacked line.
    families: FxHashMap<Cell, usize>,
}

impl Crossing {
    /// `None` if the two are parallel.
    fn new(ride: Cell, heading: Cell) -> Option<Self> {
        let [x, y, z] = [Cell::new(1, 0), Cell::new(0, 1), Cell { x: 0, y: 0, z: 1 }];
        [(x, y), (y, x), (x, z), (z, x), (y, z), (z, y)].into_iter().find_map(|(u, v)| {
            let normal = |offset: Cell| v * offset.dot(u) - u * offset.dot(v);
            let (duals, area) = ([-normal(heading), normal(ride)], normal(ride).dot(heading));
            (area > 0).then(|| Self { ride, heading, duals, area, families: FxHashMap::default() })
        })
    }

    /// The cell that stands for `cell`'s family, and the place of its line there.
    fn locate(&self, cell: Cell) -> (Cell, i64) {
        let [along, across] = self.duals.map(|dual| dual.dot(cell).div_euclid(self.area));
        (cell - self.ride * along - self.heading * across, across)
    }

    /// Marks the line through `cell`, and returns the bytes that this took.
    fn close(&mut self, cell: Cell, line_bits: &mut Vec<LineBits>) -> usize {
        let (family, place) = self.locate(cell);
        let mut bytes = 0;
        let at = *self.families.entry(family).or_insert_with(|| {
            bytes = 2 * (size_of::<LineBits>() + size_of::<(Cell, usize)>());
            line_bits.push(LineBits::default());
            line_bits.len() - 1
        });
        let before = line_bits[at].memory();
        line_bits[at].set(place);
        bytes + line_bits[at].memory() - before
    }
}

/// The cells of a run that may be free.
pub(super) struct Opening {
    /// The count of cells before `bits`, all attacked.
    pub(super) skipped: u64,
    /// A set bit for each cell that no whole line attacks.
    pub(super) bits: [u64; BLOCK],
}

/// The whole lines that one player's enemies attack. It ignores leaps and one-way rides.
pub(super) struct Sieve {
    enemies: u64,
    /// The headings met so far, each with the rides that cross it.
    headings: Vec<(Cell, Vec<Crossing>)>,
    line_bits: Vec<LineBits>,
    /// The families that the current run crosses, each with the place of its first cell.
    crossed: Vec<(usize, i64)>,
    pub(super) memory: usize,
}

impl Sieve {
    pub(super) fn new(enemies: u64) -> Self {
        Self {
            enemies,
            headings: Vec::new(),
            line_bits: Vec::new(),
            crossed: Vec::new(),
            memory: 0,
        }
    }

    /// Takes note that `player` has a piece on the line of `ride` through `cell`.
    pub(super) fn close(&mut self, player: usize, ride: Ride, cell: Cell) {
        if ride.both_ways && self.enemies >> player & 1 != 0 {
            let crossings = self.headings.iter_mut().flat_map(|(_, crossings)| crossings);
            for crossing in crossings.filter(|crossing| crossing.ride == ride.step) {
                self.memory += crossing.close(cell, &mut self.line_bits);
            }
        }
    }

    /// The first opening among `len` cells from `cell`, which are `heading` apart.
    pub(super) fn open(
        &mut self,
        (cell, heading, len): (Cell, Cell, u64),
        attacks: &[Attacks],
        work: &mut u64,
    ) -> Option<Opening> {
        if self.lies_on_attacked_lines(cell, heading, attacks) {
            return None;
        }
        let known = self.headings.iter().position(|&(known, _)| known == heading);
        let known = known.unwrap_or_else(|| self.add_heading(heading, attacks));
        self.crossed.clear();
        self.crossed.extend(self.headings[known].1.iter().filter_map(|crossing| {
            let (family, place) = crossing.locate(cell);
            Some((*crossing.families.get(&family)?, place))
        }));
        *work += 8 * self.headings[known].1.len() as u64;
        let mut skipped = 0;
        while skipped < len {
            *work += 4 * self.crossed.len() as u64;
            let mut closed = [0; BLOCK];
            for &(at, place) in &self.crossed {
                self.line_bits[at].or_into(place + skipped as i64, &mut closed);
            }
            if closed.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX {
                let within = |i: usize| (len - skipped).saturating_sub(64 * i as u64).min(64);
                let bits = std::array::from_fn(|i| !closed[i] & ((1u128 << within(i)) - 1) as u64);
                return (bits != [0; BLOCK]).then_some(Opening { skipped, bits });
            }
            skipped += 64 * BLOCK as u64;
            for &(at, place) in &self.crossed {
                skipped += self.line_bits[at].run_from(place + skipped as i64);
            }
        }
        None
    }

    fn whole_lines(enemies: u64, attacks: &[Attacks]) -> impl Iterator<Item = &Lines> {
        let lines = members(enemies, attacks).flat_map(|enemy| &enemy.lines);
        lines.filter(|lines| lines.ride.both_ways)
    }

    /// A ride of k headings splits a run among k lines.
    fn lies_on_attacked_lines(&self, cell: Cell, heading: Cell, attacks: &[Attacks]) -> bool {
        Self::whole_lines(self.enemies, attacks).any(|lines| {
            let step = lines.ride.step;
            let k = step.reach();
            (step == heading * k || step == heading * -k)
                && (0..k).all(|i| lines.reach(cell + heading * i))
        })
    }

    fn add_heading(&mut self, heading: Cell, attacks: &[Attacks]) -> usize {
        let mut crossings: Vec<Crossing> = Vec::new();
        for lines in Self::whole_lines(self.enemies, attacks) {
            let ride = lines.ride.step;
            if crossings.iter().all(|crossing| crossing.ride != ride) {
                crossings.extend(Crossing::new(ride, heading));
            }
            if let Some(crossing) = crossings.iter_mut().find(|crossing| crossing.ride == ride) {
                for cell in lines.pieces() {
                    self.memory += crossing.close(cell, &mut self.line_bits);
                }
            }
        }
        self.headings.push((heading, crossings));
        self.headings.len() - 1
    }
}
