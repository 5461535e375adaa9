//! The scan of an area: every cell within some king's steps of the walker, or the whole board.
//!
//! It covers ever larger squares around the cell where the first key is least, until they hold every
//! cell that could tie with the best move. Tiles are opened in order of a lower bound on their first
//! keys, and their cells are tried in order, so few tests are worked out in vain.

use super::best_move::BestMove;
use super::open_cells::OpenCells;
use crate::Tuning;
use crate::base::tuning::walk as tuning;
use crate::board::{Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::far_moves::FirstKey;
use crate::walk::norm_rules::Norm;
use crate::walk::state::Site;
use crate::walk::state::pages::{TILE, cells_of, tile_of};

/// No board has a coordinate this large.
const FARTHEST: i64 = 1 << 31;

/// A tile that has cells to try.
#[derive(Clone, Copy)]
struct Waiting {
    /// None of them has a lesser first key.
    bound: i64,
    tile: Cell,
    place: usize,
    cells: u64,
}

pub(super) struct Area {
    first_key: FirstKey,
    lattice: Lattice,
    /// The rectangle around the board, or more.
    board: Bounds,
    /// The most tiles that are put in order at once, and the first square's radius around the origin.
    batch: usize,
    origin_radius: i64,
    /// The radius of the area, and the rectangle around its part of the board.
    radius: i64,
    whole: Bounds,
    /// The centre of the squares, and the radius of the current one.
    centre: Cell,
    reach: i64,
    /// The part of that square that matters, the square before, and the next tile to look at.
    square: Bounds,
    scanned: Option<Bounds>,
    next: Cell,
    tiles: Vec<Waiting>,
    sites: Vec<(i64, Site)>,
}

impl Area {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let (board, lattice) = (rules.board, rules.board.lattice());
        let depth = if lattice == Lattice::Cubic { FARTHEST } else { 0 };
        let far = Cell { x: FARTHEST, y: FARTHEST, z: depth };
        let whole = board.clip(Bounds::new(-far, far)).expect("the origin is on the board");
        Self {
            first_key: rules.first_key,
            lattice,
            board: board.size().map_or(whole, |size| board.bounds(size)),
            batch: tuning::area_batch(tuning),
            origin_radius: tuning::first_square_radius(tuning),
            radius: 0,
            whole: Bounds::default(),
            centre: Cell::default(),
            reach: 0,
            square: Bounds::default(),
            scanned: None,
            next: Cell::default(),
            tiles: Vec::new(),
            sites: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, evaluator: &MoveEvaluator, radius: i64) {
        let from = evaluator.from.cell;
        self.radius = radius;
        self.whole = within(around(from, radius.min(2 * FARTHEST)), self.board);
        (self.centre, self.reach) = match self.first_key {
            // The next move is likely to be about as long as the last.
            FirstKey::Distance => {
                let last = from - evaluator.state.current().came_from.cell;
                (from, last.reach().clamp(2, TILE))
            }
            _ => (clamp(Cell::default(), self.whole), self.origin_radius),
        };
        self.scanned = None;
        self.enter(self.whole);
    }

    /// Starts on the current square, as far as it lies within a rectangle that holds its centre.
    #[inline]
    fn enter(&mut self, wanted: Bounds) {
        self.square = within(around(self.centre, self.reach), wanted);
        self.next = tile_of(self.square.min).0;
    }

    /// Looks at some more tiles, and says whether any are left.
    #[inline]
    pub(super) fn step(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> bool {
        let square_done = self.gather(evaluator, cells, best);
        while let Some(waiting) = pop_least(&mut self.tiles, |waiting| waiting.bound, best.bound) {
            self.try_tile(waiting, evaluator, cells, best);
        }
        if square_done {
            let scanned = around(self.centre, self.reach);
            let holds = |inner: Bounds| scanned.contains(inner.min) && scanned.contains(inner.max);
            if holds(self.whole) {
                return false;
            }
            let wanted = self
                .ties(evaluator, best.bound)
                .map_or(self.whole, |ties| within(ties.with(self.centre), self.whole));
            if holds(wanted) {
                return false;
            }
            (self.scanned, self.reach) = (Some(scanned), 2 * self.reach);
            self.enter(wanted);
        }
        true
    }

    /// A rectangle around all cells whose first key is at most `key`, if there is one.
    #[inline]
    fn ties(&self, evaluator: &MoveEvaluator, key: i64) -> Option<Bounds> {
        // Rows of hexagons are √3/2 apart.
        let root =
            || key.saturating_add(if self.lattice == Lattice::Hex { key / 3 } else { 0 }).isqrt();
        Some(match self.first_key {
            _ if key == i64::MAX => return None,
            FirstKey::Other => return None,
            FirstKey::Distance => around(self.centre, root()),
            FirstKey::Norm(Norm::Number) => evaluator.rules.board.bounds(key as u64 + 1),
            FirstKey::Norm(Norm::Euclid) => around(Cell::default(), root()),
            FirstKey::Norm(_) => around(Cell::default(), key),
        })
    }

    /// Lists those of the square's next tiles that may hold a move. Says whether they were its last.
    #[inline]
    fn gather(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> bool {
        let (low, high) = (tile_of(self.square.min).0, tile_of(self.square.max).0);
        let mut tile = self.next;
        for _ in 0..self.batch {
            let old = self.scanned.map_or(0, |scanned| mask(tile, scanned));
            let new = mask(tile, self.square) & !old;
            if new != 0 {
                best.looked_at += u64::from(new.count_ones());
                let place = cells.find(evaluator, tile);
                let known = *cells.tile(place);
                if known.open & new != 0 {
                    let bound = match self.first_key {
                        FirstKey::Distance => self.least_distance(tile),
                        _ => known.least,
                    };
                    self.tiles.push(Waiting { bound, tile, place, cells: new });
                }
            }
            evaluator.effort += 1;
            tile.x = match self.scanned {
                Some(scanned) if old == u64::MAX => (tile.x + 1).max(tile_of(scanned.max).0.x),
                _ => tile.x + 1,
            };
            if tile.x > high.x {
                (tile.x, tile.y) = (low.x, tile.y + 1);
                if tile.y > high.y {
                    (tile.y, tile.z) = (low.y, tile.z + 1);
                    if tile.z > high.z {
                        return true;
                    }
                }
            }
        }
        self.next = tile;
        false
    }

    /// A lower bound on the squared distance from the walker to a tile.
    #[inline]
    fn least_distance(&self, tile: Cell) -> i64 {
        let min = Cell { x: tile.x * TILE, y: tile.y * TILE, z: tile.z };
        let gap = clamp(self.centre, Bounds { min, max: min + Cell::new(TILE - 1, TILE - 1) })
            - self.centre;
        if self.lattice == Lattice::Hex { gap.reach().pow(2) / 4 * 3 } else { gap.dot(gap) }
    }

    #[inline]
    fn try_tile(
        &mut self,
        Waiting { tile, place, cells: wanted, .. }: Waiting,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) {
        let (board, from) = (evaluator.rules.board, evaluator.from.cell);
        // The least first key of a tile stays a lower bound only if it is over all of its open cells.
        let keeps_least = matches!(self.first_key, FirstKey::Norm(_));
        let open = cells.open_among(evaluator, tile, place, if keeps_least { !0 } else { wanted });
        evaluator.effort += u64::from(open.count_ones());
        let by_number = self.first_key == FirstKey::Norm(Norm::Number);
        let mut least = i64::MAX;
        for cell in cells_of(tile, open) {
            let index = if by_number { board.index(cell) } else { None };
            let site = Site { index: index.unwrap_or(i64::MAX as u64), cell };
            let key = best.first_key(evaluator, site);
            least = least.min(key);
            if key <= best.bound
                && tile_of(cell).1 & wanted != 0
                && (1..=self.radius).contains(&self.lattice.chebyshev(cell - from))
            {
                self.sites.push((key, site));
            }
        }
        if keeps_least {
            cells.tile(place).least = least;
        }
        while let Some((key, Site { cell, .. })) =
            pop_least(&mut self.sites, |site| site.0, best.bound)
        {
            let known = Some(key as u64).filter(|_| by_number && key < i64::MAX);
            match known.or_else(|| board.index(cell)) {
                Some(index) => best.offer(evaluator, cells, Site { index, cell }, key),
                None => best.offer_unnumbered(evaluator, cell),
            }
        }
    }
}

/// Removes the item with the least key. If that key is above `most`, it removes them all instead.
#[inline]
fn pop_least<T>(items: &mut Vec<T>, key: impl Fn(&T) -> i64, most: i64) -> Option<T> {
    let (mut place, mut least) = (0, key(items.first()?));
    for (at, item) in items.iter().enumerate().skip(1) {
        (place, least) =
            std::hint::select_unpredictable(key(item) < least, (at, key(item)), (place, least));
    }
    if least > most {
        items.clear();
        return None;
    }
    Some(items.swap_remove(place))
}

/// The cells of a tile that lie in a rectangle.
#[inline]
fn mask(tile: Cell, Bounds { min, max }: Bounds) -> u64 {
    let below = |edge: i64, at: i64| (edge - at * TILE).clamp(0, TILE) as u32;
    let columns = (1 << below(max.x + 1, tile.x)) - (1 << below(min.x, tile.x));
    let rows_below = |edge| 1u64.unbounded_shl(8 * below(edge, tile.y)).wrapping_sub(1);
    let rows = rows_below(max.y + 1) & !rows_below(min.y);
    if (min.z..=max.z).contains(&tile.z) { rows & (columns * 0x0101_0101_0101_0101) } else { 0 }
}

#[inline]
fn around(centre: Cell, radius: i64) -> Bounds {
    let corner = Cell { x: radius, y: radius, z: radius };
    Bounds { min: centre - corner, max: centre + corner }
}

/// The part of a rectangle within another that it meets.
#[inline]
fn within(Bounds { min, max }: Bounds, other: Bounds) -> Bounds {
    Bounds { min: clamp(min, other), max: clamp(max, other) }
}

#[inline]
fn clamp(Cell { x, y, z }: Cell, Bounds { min, max }: Bounds) -> Cell {
    Cell { x: x.max(min.x).min(max.x), y: y.max(min.y).min(max.y), z: z.max(min.z).min(max.z) }
}
