//! The scan of an area: every cell within some king's steps of the walker, or the whole board.
//!
//! It covers ever larger squares around the cell where the first key is least, until they hold every
//! cell that could tie with the best move. Tiles are opened in order of a lower bound on their first
//! keys, and their cells are tried in order, so few tests are worked out in vain.

use super::best_move::BestMove;
use super::nearest;
use super::open_cells::OpenCells;
use super::rectangles::{around, clamp, columns, rows, within};
use crate::Tuning;
use crate::base::tuning::walk as tuning;
use crate::board::{Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::far_moves::FirstKey;
use crate::walk::names::Name;
use crate::walk::norm_rules::Norm;
use crate::walk::state::pages::{TILE, cells_of, tile_of};
use crate::walk::walk_state::Site;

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
    /// Whether the first key is some other expression, but all keys and tests depend on the cell alone.
    by_cell_keys: bool,
    keys: Vec<i64>,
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
            by_cell_keys: rules.first_key == FirstKey::Other && !rules.uses(Name::varies),
            keys: Vec::new(),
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

    /// Finds a short move at once if it can, and else begins. Says whether there is more to do.
    #[inline]
    pub(super) fn start(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
        radius: i64,
    ) -> bool {
        let looks_near = (self.first_key, self.lattice) == (FirstKey::Distance, Lattice::Square)
            && radius >= nearest::REACH
            && cells.open_is_enough();
        if looks_near && nearest::offer(evaluator, cells, best) {
            return false;
        }
        self.begin(evaluator, radius);
        if looks_near {
            self.reach = tuning::RADIUS_PAST_NEAREST;
            self.enter(self.whole);
        }
        true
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
        loop {
            let most = if self.by_cell_keys { best.first_value() } else { best.bound };
            let Some(waiting) = pop_least(&mut self.tiles, |waiting| waiting.bound, most) else {
                break;
            };
            match self.by_cell_keys {
                true => self.try_tile_by_keys(waiting, evaluator, cells, best),
                false => self.try_tile(waiting, evaluator, cells, best),
            }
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
        let Bounds { min, max } = self.square;
        let (low, high) = (tile_of(min).0, tile_of(max).0);
        let (mut tile, mut room) = (self.next, self.batch as i64);
        while room > 0 {
            let new_rows = rows(tile.y, min.y, max.y);
            let old = self.scanned.filter(|old| (old.min.z..=old.max.z).contains(&tile.z));
            let old_rows = old.map_or(0, |old| rows(tile.y, old.min.y, old.max.y));
            while tile.x <= high.x && room > 0 {
                let mut new = new_rows & columns(tile.x, min.x, max.x);
                if let Some(old) = old {
                    new &= !(old_rows & columns(tile.x, old.min.x, old.max.x));
                    if new == 0 {
                        tile.x = (tile.x + 1).max(tile_of(old.max).0.x);
                        continue;
                    }
                }
                best.looked_at += u64::from(new.count_ones());
                let place = cells.find(evaluator, tile);
                let known = cells.tile(place);
                let by_distance = self.first_key == FirstKey::Distance;
                let bound = if by_distance { self.least_distance(tile) } else { known.least };
                // A branch on whether it has an open cell would often be mispredicted.
                let count = self.tiles.len() + usize::from(known.open & new != 0);
                self.tiles.push(Waiting { bound, tile, place, cells: new });
                self.tiles.truncate(count);
                (tile.x, room) = (tile.x + 1, room - 1);
            }
            if tile.x > high.x {
                (tile.x, tile.y) = (low.x, tile.y + 1);
                if tile.y > high.y {
                    (tile.y, tile.z) = (low.y, tile.z + 1);
                    if tile.z > high.z {
                        break;
                    }
                }
            }
        }
        evaluator.effort += 1 + (self.batch as i64 - room) as u64 / 2;
        self.next = tile;
        tile.z > high.z
    }

    /// A lower bound on the squared distance from the walker to a tile.
    #[inline]
    fn least_distance(&self, tile: Cell) -> i64 {
        let min = Cell { x: tile.x * TILE, y: tile.y * TILE, z: tile.z };
        let gap = clamp(self.centre, Bounds { min, max: min + Cell::new(TILE - 1, TILE - 1) })
            - self.centre;
        if self.lattice == Lattice::Hex { gap.reach().pow(2) / 4 * 3 } else { gap.dot(gap) }
    }

    /// Tries a tile's cells under `by_cell_keys`. The tile is left with the least of its first keys, or
    /// with none if some cell has a fault, which must not be passed over.
    fn try_tile_by_keys(
        &mut self,
        Waiting { tile, place, cells: wanted, .. }: Waiting,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) {
        let mut least = i64::MAX;
        for cell in cells_of(tile, cells.open_among(evaluator, tile, place, !0)) {
            let mut site =
                Site { index: evaluator.rules.board.index(cell).unwrap_or(UNNUMBERED), cell };
            let is_sound = cells.open_is_enough()
                && site.index != UNNUMBERED
                && evaluator.rank(site, &mut self.keys).is_ok();
            let key = if is_sound { self.keys[0] } else { i64::MIN };
            least = least.min(key);
            if key <= best.first_value()
                && tile_of(cell).1 & wanted != 0
                && (1..=self.radius).contains(&self.lattice.chebyshev(cell - evaluator.from.cell))
                && number(&mut site, evaluator, best)
            {
                best.offer(evaluator, cells, site, 0);
            }
        }
        cells.tile(place).least = least;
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
            let mut site = Site { index: index.unwrap_or(UNNUMBERED), cell };
            let key = best.first_key(evaluator, site);
            least = least.min(key);
            if key <= best.bound
                && tile_of(cell).1 & wanted != 0
                && (1..=self.radius).contains(&self.lattice.chebyshev(cell - from))
            {
                if !cells.open_is_enough() {
                    self.sites.push((key, site));
                } else if number(&mut site, evaluator, best) {
                    best.offer_tested(evaluator, site, key);
                }
            }
        }
        if keeps_least {
            cells.tile(place).least = least;
        }
        let mut is_sifted = false;
        loop {
            if !is_sifted && self.sites.len() > 2 && cells.most_fail() {
                is_sifted = true;
                self.sites.retain_mut(|(_, site)| number(site, evaluator, best));
                cells.drop_failing(evaluator, &mut self.sites);
            }
            let Some((key, mut site)) = pop_least(&mut self.sites, |site| site.0, best.bound)
            else {
                break;
            };
            if number(&mut site, evaluator, best) {
                best.offer(evaluator, cells, site, key);
            }
        }
    }
}

/// Stands for the index of a cell until that is needed.
const UNNUMBERED: u64 = i64::MAX as u64;

/// Gives an open cell its index, and says whether it has one.
#[inline]
fn number(site: &mut Site, evaluator: &MoveEvaluator, best: &mut BestMove) -> bool {
    if site.index == UNNUMBERED {
        match evaluator.rules.board.index(site.cell) {
            Some(index) => site.index = index,
            None => best.offer_unnumbered(evaluator, site.cell),
        }
    }
    site.index != UNNUMBERED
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
