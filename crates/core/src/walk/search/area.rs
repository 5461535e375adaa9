//! The search of an area: every cell within some king's steps of the walker, or the whole board.
//!
//! It goes a tile at a time, in shells around the tile where the lower bound is least. The tests that
//! depend on the cell alone are sieved once for each tile, so a walk on primes looks at little but
//! unvisited primes.

use super::best_move::BestMove;
use crate::Result;
use crate::board::{Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::is_past_limit;
use crate::walk::names::{Formula, Name};
use crate::walk::state::Site;
use crate::walk::state::pages::{Pages, TILE, cells_of, tile_of};

/// No board has a coordinate this large.
const FARTHEST: i64 = 1 << 31;

#[derive(Default)]
pub(super) struct Area {
    fixed_tests: Vec<Formula>,
    varying_tests: Vec<Formula>,
    /// For each tile met so far, the cells of the board that pass the fixed tests.
    sieve: Pages<Option<u64>>,
    /// Whether the sieve let a cell through because a test had no value there. That is an error only
    /// if the walker comes to consider the cell.
    unsure: bool,
    /// The rectangle around the board, or more.
    board: Bounds,
    /// The count of shells around the origin that have no open cell left.
    spent: i64,
    sweep: Option<Sweep>,
}

/// Where the search for one move has come to.
struct Sweep {
    radius: i64,
    /// The rectangle around the area, in cells and in tiles.
    cells: Bounds,
    tiles: Bounds,
    /// The tile that the shells are around.
    centre: Cell,
    shell: i64,
    /// The next tile of that shell.
    tile: Option<Cell>,
    /// Whether the sweep covers the whole board from the origin, and has met no open cell.
    barren: bool,
}

impl Area {
    pub(super) fn new(rules: &WalkRules) -> Self {
        let (varying_tests, fixed_tests) =
            rules.tests.iter().cloned().partition(|t| t.uses(Name::varies));
        let depth = if rules.board.lattice() == Lattice::Cubic { FARTHEST } else { 0 };
        let far = Cell { x: FARTHEST, y: FARTHEST, z: depth };
        let whole = rules.board.clip(Bounds::new(-far, far)).expect("the origin is on the board");
        let board = rules.board.size().map_or(whole, |size| rules.board.bounds(size));
        Self { fixed_tests, varying_tests, board, ..Self::default() }
    }

    #[inline]
    pub(super) fn begin(&mut self, evaluator: &MoveEvaluator, best_move: &BestMove, radius: i64) {
        self.sweep = (radius > 0).then(|| {
            let (from, corner) = (evaluator.from.cell, diagonal(radius.min(2 * FARTHEST)));
            let cells =
                Bounds::new(clamp(from - corner, self.board), clamp(from + corner, self.board));
            let tiles = Bounds::new(tile_of(cells.min).0, tile_of(cells.max).0);
            let centre = tile_of(clamp(best_move.centre, cells)).0;
            let barren = radius == i64::MAX && best_move.centre == Cell::default();
            let shell = if barren { self.spent } else { 0 };
            let mut sweep = Sweep { radius, cells, tiles, centre, shell, tile: None, barren };
            sweep.tile = sweep.first_tile();
            sweep
        });
    }

    /// Looks at one more tile, unless the area is exhausted.
    #[inline]
    pub(super) fn step(
        &mut self,
        evaluator: &mut MoveEvaluator,
        best_move: &mut BestMove,
    ) -> Result<bool> {
        let Some(sweep) = &mut self.sweep else { return Ok(false) };
        let Some(tile) = sweep.tile else {
            sweep.shell += 1;
            if sweep.barren {
                self.spent = sweep.shell;
            }
            // A tile is one cell thick, so in space a shell comes nearer.
            let thickness = if sweep.tiles.min.z == sweep.tiles.max.z { TILE } else { 1 };
            if (sweep.shell - 1) * thickness < best_move.reach() {
                sweep.tile = sweep.first_tile();
            }
            return Ok(sweep.tile.is_some());
        };
        sweep.tile = sweep.tile_after(tile);
        best_move.looked_at += (TILE * TILE) as u64;
        let mut open = self.sieve.get(tile).unwrap_or_else(|| {
            let passed = sift(tile, evaluator, &self.fixed_tests, &mut self.unsure);
            *self.sieve.get_mut(tile).insert(passed)
        });
        open &=
            mask(tile, sweep.cells) & !evaluator.state.visits.used_up(tile, evaluator.rules.visits);
        sweep.barren &= open == 0;
        evaluator.effort += u64::from(open.count_ones());
        let tests = if self.unsure { &evaluator.rules.tests } else { &self.varying_tests };
        let lattice = evaluator.rules.board.lattice();
        for cell in cells_of(tile, open) {
            let within =
                (1..=sweep.radius).contains(&lattice.chebyshev(cell - evaluator.from.cell));
            if within && best_move.lower_bound(cell) <= best_move.best_bound() {
                best_move.enter(evaluator, cell, tests)?;
            }
        }
        Ok(true)
    }

    pub(super) fn memory(&self) -> u64 {
        self.sieve.memory()
    }
}

/// The cells of a tile that are not known to be off the board or to fail `tests`.
fn sift(tile: Cell, evaluator: &mut MoveEvaluator, tests: &[Formula], unsure: &mut bool) -> u64 {
    let board = evaluator.rules.board;
    evaluator.effort += (TILE * TILE) as u64;
    let passed = cells_of(tile, u64::MAX).filter(|&cell| {
        let Some(index) = board.index(cell) else { return is_past_limit(board, cell) };
        let failed = evaluator.failed(tests, Site { index, cell });
        *unsure |= failed.is_err();
        !matches!(failed, Ok(Some(_)))
    });
    passed.map(|cell| tile_of(cell).1).sum()
}

/// The cells of a tile that lie in a rectangle which meets it.
fn mask(tile: Cell, Bounds { min, max }: Bounds) -> u64 {
    let span =
        |low: i64, high: i64, at: i64| (low - at * TILE).max(0)..=(high - at * TILE).min(TILE - 1);
    let (columns, rows) = (span(min.x, max.x, tile.x), span(min.y, max.y, tile.y));
    let row = (0xff << columns.start()) & (0xff >> (TILE - 1 - columns.end()));
    let band = (u64::MAX << (TILE * rows.start())) & (u64::MAX >> (TILE * (TILE - 1 - rows.end())));
    band & (row * 0x0101_0101_0101_0101)
}

impl Sweep {
    /// The part of the area's tiles that the shell encloses.
    fn block(&self) -> (Cell, Cell) {
        let corner = diagonal(self.shell);
        (clamp(self.centre - corner, self.tiles), clamp(self.centre + corner, self.tiles))
    }

    fn first_tile(&self) -> Option<Cell> {
        self.tile_from(self.block().0)
    }

    fn tile_after(&self, tile: Cell) -> Option<Cell> {
        self.tile_from(tile + Cell::new(1, 0))
    }

    /// The first tile of the shell at or after `tile`, in the order of z, y and x.
    fn tile_from(&self, mut tile: Cell) -> Option<Cell> {
        let (low, high) = self.block();
        while tile.z <= high.z {
            if tile.y > high.y {
                tile = Cell { z: tile.z + 1, ..low };
            } else if tile.x > high.x {
                tile = Cell { x: low.x, y: tile.y + 1, z: tile.z };
            } else if (tile - self.centre).reach() < self.shell {
                tile.x = self.centre.x + self.shell;
            } else {
                return Some(tile);
            }
        }
        None
    }
}

fn diagonal(side: i64) -> Cell {
    Cell { x: side, y: side, z: side }
}

fn clamp(Cell { x, y, z }: Cell, Bounds { min, max }: Bounds) -> Cell {
    Cell { x: x.clamp(min.x, max.x), y: y.clamp(min.y, max.y), z: z.clamp(min.z, max.z) }
}
