//! Which cells are *open*: on the board, not used up, and not known to fail a test of the cell alone.
//!
//! This is a cache of the walk's state, in tiles of 8 by 8 cells. A cell is tested when it is first
//! asked about. A fault in that test leaves the cell open, since it counts only if the walk comes to
//! ask about the cell. So does a number past the limit.

use rustc_hash::FxHashMap;

use crate::base::tuning::walk as tuning;
use crate::board::Cell;
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::is_past_limit;
use crate::walk::names::Formula;
use crate::walk::state::Site;
use crate::walk::state::pages::{cells_of, tile_of};
use crate::{Result, Tuning};

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// The cells that are open or not yet tested.
    pub(super) open: u64,
    untested: u64,
    /// No open cell has a lesser first key. The area's scan keeps this.
    pub(super) least: i64,
}

/// Four by four tiles.
type Page = [Tile; 16];
type PageKey = (i32, i32, i32);

pub(super) struct OpenCells {
    places: FxHashMap<PageKey, u32>,
    pages: Vec<Page>,
    /// The page that was last used, and its place.
    last: Option<(PageKey, usize)>,
    size_factor: u64,
    move_tests: Vec<Formula>,
    /// Whether a test of the cell alone has had a fault.
    faulted: bool,
}

impl OpenCells {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let varies = |test: &&Formula| test.uses(|name| name.varies());
        Self {
            places: FxHashMap::default(),
            pages: Vec::new(),
            last: None,
            size_factor: tuning::page_cache_factor(tuning),
            move_tests: rules.tests.iter().filter(varies).cloned().collect(),
            faulted: false,
        }
    }

    /// Empties the cache if most of it lies behind the frontier. No search may be under way.
    #[inline]
    pub(super) fn trim(&mut self, evaluator: &MoveEvaluator) {
        let allowed = (evaluator.state.highest + (1 << 20)).saturating_mul(self.size_factor);
        if (self.pages.len() as u64).pow(2) > allowed {
            self.places.clear();
            self.pages.clear();
            self.last = None;
        }
    }

    /// The place of a tile, for [`tile`](Self::tile).
    #[inline]
    pub(super) fn find(&mut self, evaluator: &MoveEvaluator, tile: Cell) -> usize {
        let (key, slot) = locate(tile);
        let page = self.cached(key).unwrap_or_else(|| self.load(evaluator, key));
        page * 16 + slot
    }

    #[inline]
    pub(super) fn tile(&mut self, place: usize) -> &mut Tile {
        &mut self.pages.as_flattened_mut()[place]
    }

    #[inline]
    fn cached(&mut self, key: PageKey) -> Option<usize> {
        if self.last.is_none_or(|(last, _)| last != key) {
            self.last = Some((key, *self.places.get(&key)? as usize));
        }
        self.last.map(|(_, page)| page)
    }

    #[inline(never)]
    fn load(&mut self, evaluator: &MoveEvaluator, key @ (x, y, z): PageKey) -> usize {
        let corner = Cell { x: i64::from(x) * 4, y: i64::from(y) * 4, z: z.into() };
        self.places.insert(key, self.pages.len() as u32);
        self.pages.push(std::array::from_fn(|slot| {
            let tile = corner + Cell::new(slot as i64 % 4, slot as i64 / 4);
            let open = !evaluator.state.visits.used_up(tile, evaluator.rules.visits);
            Tile { open, untested: u64::MAX, least: i64::MIN }
        }));
        self.pages.len() - 1
    }

    #[inline]
    pub(super) fn is_open(&mut self, evaluator: &mut MoveEvaluator, cell: Cell) -> bool {
        let (tile, bit) = tile_of(cell);
        let place = self.find(evaluator, tile);
        self.open_among(evaluator, tile, place, bit) != 0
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
            let failed = self.test(evaluator, tile, open & untested & cells);
            let known = self.tile(place);
            (known.open, known.untested) = (open & !failed, untested & !cells);
        }
        self.tile(place).open & cells
    }

    /// Those of some cells of a tile that are off the board or fail a test of the cell alone.
    fn test(&mut self, evaluator: &mut MoveEvaluator, tile: Cell, cells: u64) -> u64 {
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
    pub(super) fn passes_cell_tests(&mut self, evaluator: &mut MoveEvaluator, site: Site) -> bool {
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
        Ok(evaluator.failed(self.other_tests(evaluator.rules), site)?.is_none())
    }

    /// Closes a cell that is used up.
    #[inline]
    pub(super) fn close(&mut self, cell: Cell) {
        let (tile, bit) = tile_of(cell);
        let (key, slot) = locate(tile);
        if let Some(page) = self.cached(key) {
            self.pages[page][slot].open &= !bit;
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.pages.capacity() * size_of::<Page>() + self.places.capacity() * 20
    }
}

/// A tile's page, and its slot there.
#[inline]
fn locate(Cell { x, y, z }: Cell) -> (PageKey, usize) {
    (((x >> 2) as i32, (y >> 2) as i32, z as i32), ((y & 3) * 4 + (x & 3)) as usize)
}
