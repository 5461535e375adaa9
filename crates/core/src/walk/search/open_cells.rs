//! Which cells are *open*: on the board, not used up, and not known to fail a test of the cell alone.
//!
//! This is a cache of the walk's state, in tiles of 8 by 8 cells. A cell is tested when it is first
//! asked about. A fault in that test leaves the cell open, since it counts only if the walk comes to
//! ask about the cell. So does a number past the limit.

use rustc_hash::FxHashMap;

use super::batch::BatchTests;
use crate::base::cpu::vectorised;
use crate::base::tuning::walk::{self as tuning, MOVE_TEST_LANES};
use crate::board::{Cell, Lattice};
use crate::expr::lanes::{each_lane, lanes_where};
use crate::expr::prime_count::PrimeSieve;
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::is_past_limit;
use crate::walk::names::Formula;
use crate::walk::state::pages::{TILE, cells_of, tile_of};
use crate::walk::walk_state::Site;
use crate::{Result, Tuning};

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// The cells that are open or not yet tested.
    pub(super) open: u64,
    untested: u64,
    pub(super) used_up: u64,
    /// No open cell has a lesser first key. The area's scan keeps this.
    pub(super) least: i64,
}

/// Four by four tiles.
type Page = [Tile; 16];

/// How many pages are found without a hash table: a square of 64 by 64.
const RECENT: usize = 1 << 12;
/// No page has this key.
const VACANT: (i64, u32) = (i64::MIN, 0);

pub(super) struct OpenCells {
    places: FxHashMap<i64, u32>,
    pages: Vec<Page>,
    /// The keys and places of the pages that were last used, by their low coordinates.
    recent: Box<[(i64, u32); RECENT]>,
    /// Where a page's y starts in its key. Coordinates in space are smaller, and leave room for z.
    y_shift: u32,
    size_factor: u64,
    /// The tests that depend on the move.
    move_tests: Vec<Formula>,
    /// Those tests and the others, compiled when they are first needed.
    move_batch: Option<BatchTests>,
    cell_batch: Option<BatchTests>,
    /// The first test of the cell alone, if one sieve of primes decides it, and that sieve.
    primes: Option<(PrimeTest, PrimeSieve)>,
    /// So many cells of a tile, or failures of a move, are worked out singly before batches are used.
    singly: (u32, u32),
    /// The count of cells that have failed a test of this move.
    failures: u32,
    /// Whether a test of the cell alone has had a fault.
    faulted: bool,
}

impl OpenCells {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let varies = |test: &&Formula| test.uses(|name| name.varies());
        Self {
            places: FxHashMap::default(),
            pages: Vec::new(),
            recent: Box::new([VACANT; RECENT]),
            y_shift: if rules.board.lattice() == Lattice::Cubic { 20 } else { 32 },
            primes: rules
                .cell_tests
                .first()
                .and_then(prime_test)
                .map(|test| (test, PrimeSieve::default())),
            size_factor: tuning::page_cache_factor(tuning),
            move_tests: rules.tests.iter().filter(varies).cloned().collect(),
            move_batch: None,
            cell_batch: None,
            singly: tuning::tested_singly(tuning),
            failures: 0,
            faulted: false,
        }
    }

    /// Prepares for a new search. It empties the cache if most of that lies behind the frontier.
    #[inline]
    pub(super) fn begin(&mut self, evaluator: &MoveEvaluator) {
        self.failures = 0;
        let allowed = (evaluator.state.highest + (1 << 20)).saturating_mul(self.size_factor);
        if (self.pages.len() as u64).pow(2) > allowed {
            self.places.clear();
            self.pages.clear();
            self.recent.fill(VACANT);
        }
    }

    /// The place of a tile, for [`tile`](Self::tile).
    #[inline]
    pub(super) fn find(&mut self, evaluator: &MoveEvaluator, tile: Cell) -> usize {
        let (key, recent, slot) = self.locate(tile);
        if self.recent[recent].0 != key {
            self.recent[recent] = (key, self.load(evaluator, tile, key));
        }
        self.recent[recent].1 as usize * 16 + slot
    }

    /// The key of a tile's page, that page's place among the recent ones, and the tile's slot in it.
    #[inline]
    fn locate(&self, Cell { x, y, z }: Cell) -> (i64, usize, usize) {
        let key = (x >> 2) + (y >> 2 << self.y_shift) + (z << 40);
        let recent = ((x >> 2) + (y >> 2) * 64 + z * 260) as usize % RECENT;
        (key, recent, ((y & 3) * 4 + (x & 3)) as usize)
    }

    #[inline]
    pub(super) fn tile(&mut self, place: usize) -> &mut Tile {
        &mut self.pages.as_flattened_mut()[place]
    }

    /// The place of a tile's page, which is made if there is none.
    #[inline(never)]
    fn load(&mut self, evaluator: &MoveEvaluator, tile: Cell, key: i64) -> u32 {
        *self.places.entry(key).or_insert_with(|| {
            let corner = Cell { x: tile.x & !3, y: tile.y & !3, z: tile.z };
            self.pages.push(std::array::from_fn(|slot| {
                let tile = corner + Cell::new(slot as i64 % 4, slot as i64 / 4);
                let used_up = evaluator.state.visits.used_up(tile, evaluator.rules.visits);
                Tile { open: !used_up, untested: u64::MAX, used_up, least: i64::MIN }
            }));
            self.pages.len() as u32 - 1
        })
    }

    #[inline]
    pub(super) fn is_open(&mut self, evaluator: &mut MoveEvaluator, cell: Cell) -> bool {
        let (tile, bit) = tile_of(cell);
        let place = self.find(evaluator, tile);
        self.open_among(evaluator, tile, place, bit) != 0
    }

    /// Whether a cell has been visited.
    #[inline]
    pub(super) fn is_visited(&mut self, evaluator: &MoveEvaluator, cell: Cell) -> bool {
        if evaluator.rules.visits != Some(1) {
            return evaluator.state.visits.get(cell) > 0;
        }
        let (tile, bit) = tile_of(cell);
        let place = self.find(evaluator, tile);
        self.tile(place).used_up & bit != 0
    }

    /// Whether a move to an open cell surely passes every test.
    #[inline]
    pub(super) fn open_is_enough(&self) -> bool {
        self.move_tests.is_empty() && !self.faulted
    }

    /// Those of some cells of a tile that are open.
    #[inline]
    pub(super) fn open_among(
        &mut self,
        evaluator: &mut MoveEvaluator,
        tile: Cell,
        place: usize,
        cells: u64,
    ) -> u64 {
        let Tile { open, untested, .. } = *self.tile(place);
        if open & untested & cells != 0 {
            self.test(evaluator, tile, place, cells);
        }
        self.tile(place).open & cells
    }

    /// Tests some cells of a tile, or all of them once enough have been asked about.
    #[inline(never)]
    fn test(&mut self, evaluator: &mut MoveEvaluator, tile: Cell, place: usize, cells: u64) {
        let known @ Tile { open, untested, .. } = *self.tile(place);
        // A sieve decides a whole tile as fast as a test does two cells.
        let is_sieved = self.primes.is_some() && !cells.is_power_of_two();
        let is_whole = is_sieved || (cells | !untested).count_ones() > self.singly.0;
        let cells = if is_whole { untested } else { untested & cells };
        let (passed, undecided) = match is_whole {
            true => vectorised(
                #[inline(always)]
                || self.test_in_batch(evaluator, tile, open & cells),
            ),
            false => (0, open & cells),
        };
        let passed = passed | undecided & !self.failing(evaluator, tile, undecided);
        *self.tile(place) =
            Tile { open: open & !cells | passed, untested: untested & !cells, ..known };
    }

    /// Of some cells of a tile, those that are open, and those that have to be tested singly.
    #[inline(always)]
    fn test_in_batch(
        &mut self,
        evaluator: &mut MoveEvaluator,
        tile: Cell,
        cells: u64,
    ) -> (u64, u64) {
        let WalkRules { board, first, cell_tests, .. } = evaluator.rules;
        let compiled = &cell_tests[usize::from(self.primes.is_some())..];
        let batch = self.cell_batch.get_or_insert_with(|| BatchTests::new(compiled, *first, 64));
        let [xs, ys, zs, indices] = &mut batch.lanes.0;
        *xs = [std::array::from_fn(|column| tile.x * TILE + column as i64); 8];
        *ys = std::array::from_fn(|row| [tile.y * TILE + row as i64; 8]);
        *zs = [[tile.z; 8]; 8];
        let axes = [xs, ys, zs].map(|axis| axis.as_flattened());
        board.indices(Cell::default(), axes, indices.as_flattened_mut());
        // A cell without an index has been given 0, or one past the last.
        let doubtful =
            cells & lanes_where(indices, |index| index as u64 == 0 || index as u64 > board.last());
        let mut wanted = cells & !doubtful;
        if let Some((test, sieve)) = &mut self.primes {
            let number = |index: i64| (index as u64).wrapping_add(*first);
            let (possible, mut primes) = (|n: u64| (n % 2 == 1) | (n == 2), 0);
            each_lane(wanted & lanes_where(indices, |index| possible(number(index))), |lane| {
                primes |= u64::from(sieve.is_prime(number(indices.as_flattened()[lane]))) << lane;
            });
            wanted &= match test {
                PrimeTest::Prime => primes,
                PrimeTest::NotPrime => !primes,
                PrimeTest::Composite => {
                    !primes & lanes_where(indices, |index| index as u64 + first > 1)
                }
            };
        }
        let (passed, undecided) = batch.run(evaluator, wanted);
        (passed, undecided | doubtful)
    }

    /// Those of some cells of a tile that are off the board or fail a test of the cell alone.
    fn failing(&mut self, evaluator: &mut MoveEvaluator, tile: Cell, cells: u64) -> u64 {
        evaluator.effort += u64::from(cells.count_ones());
        let board = evaluator.rules.board;
        let fails = |&cell: &Cell| match board.index(cell) {
            Some(index) => !self.passes_cell_tests(evaluator, Site { index, cell }),
            None => !is_past_limit(board, cell),
        };
        cells_of(tile, cells).filter(fails).map(|cell| tile_of(cell).1).sum()
    }

    /// Whether no test of the cell alone fails, before any that has a fault.
    #[inline]
    fn passes_cell_tests(&mut self, evaluator: &mut MoveEvaluator, site: Site) -> bool {
        let failed = evaluator.failed(&evaluator.rules.cell_tests, site);
        self.faulted |= failed.is_err();
        !matches!(failed, Ok(Some(_)))
    }

    /// The tests that a move to an open cell has yet to pass.
    #[inline]
    pub(super) fn other_tests<'a>(&'a self, rules: &'a WalkRules) -> &'a [Formula] {
        if self.faulted { &rules.tests } else { &self.move_tests }
    }

    #[inline]
    pub(super) fn passes_other_tests(
        &mut self,
        evaluator: &mut MoveEvaluator,
        site: Site,
    ) -> Result<bool> {
        let passes = evaluator.failed(self.other_tests(evaluator.rules), site)?.is_none();
        self.failures = self.failures.saturating_add((!passes).into());
        Ok(passes)
    }

    /// Whether so many cells have failed that [`drop_failing`](Self::drop_failing) pays. It never does
    /// after a fault in a test of the cell alone, which a test that comes later must not hide.
    #[inline]
    pub(super) fn most_fail(&self) -> bool {
        self.failures >= self.singly.1 && !self.faulted
    }

    /// Drops open cells, each with its first key, that fail a test of the move. Some may remain.
    pub(super) fn drop_failing(
        &mut self,
        evaluator: &mut MoveEvaluator,
        sites: &mut Vec<(i64, Site)>,
    ) {
        let batch = self.move_batch.get_or_insert_with(|| {
            BatchTests::new(&self.move_tests, evaluator.rules.first, MOVE_TEST_LANES)
        });
        let mut kept = 0;
        for start in (0..sites.len()).step_by(MOVE_TEST_LANES) {
            let count = MOVE_TEST_LANES.min(sites.len() - start);
            (0..count).for_each(|lane| batch.lanes.set(lane, sites[start + lane].1));
            let (passed, undecided) = batch.run(evaluator, u64::MAX >> (64 - count));
            each_lane(passed | undecided, |lane| {
                sites[kept] = sites[start + lane];
                kept += 1;
            });
        }
        sites.truncate(kept);
    }

    /// Closes a cell that is used up.
    #[inline]
    pub(super) fn close(&mut self, cell: Cell) {
        let (tile, bit) = tile_of(cell);
        let (key, recent, slot) = self.locate(tile);
        let (known, page) = &self.recent[recent];
        if let Some(&page) = if *known == key { Some(page) } else { self.places.get(&key) } {
            let tile = &mut self.pages[page as usize][slot];
            (tile.open, tile.used_up) = (tile.open & !bit, tile.used_up | bit);
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.pages.capacity() * size_of::<Page>()
            + self.places.capacity() * 20
            + self.primes.as_ref().map_or(0, |(_, sieve)| sieve.memory())
            + self.move_batch.iter().chain(&self.cell_batch).map(BatchTests::memory).sum::<usize>()
    }
}

/// The commonest tests of a cell. Reading them from bits is twice as fast as a batch of lanes.
#[derive(Clone, Copy)]
enum PrimeTest {
    Prime,
    NotPrime,
    Composite,
}

fn prime_test(test: &Formula) -> Option<PrimeTest> {
    match test.to_string().as_str() {
        "is_prime(number)" => Some(PrimeTest::Prime),
        "not is_prime(number)" => Some(PrimeTest::NotPrime),
        "is_composite(number)" => Some(PrimeTest::Composite),
        _ => None,
    }
}
