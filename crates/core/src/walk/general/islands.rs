//! The search for islands.
//!
//! Every island has a cell one leap from a visited one. From each such cell a search heads for the
//! edge of the visited ground. If it runs out of cells, they are an island. If it gets out, or meets
//! a cell from which an earlier search did, all that it has seen is outside.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{Archive, visited_in};
use super::geometry::{Plane, bit, places};
use super::scan;
use super::walk::Walk;
use crate::board::{Board, Bounds, Cell, Lattice};
use crate::walk::islands::{check_rules, frontier_error};
use crate::walk::{Island, Islands};
use crate::{Result, Spot};

/// The most tiles at the rim that are searched.
const MAX_TILES: usize = 1 << 22;

pub(super) fn find(Walk { rules, state, .. }: &Walk, found: &mut Islands) -> Result<()> {
    let (board, leaps, archive) = (rules.board, &state.pieces.leaps[1..], state.tiles.snapshot());
    check_rules(board, leaps)?;
    let shape = archive.tile_shape;
    let rim = scan::rim(&archive, &shape.reached(state.pieces.leaps.iter().copied()), MAX_TILES);
    if rim.len() > MAX_TILES {
        return Err(frontier_error());
    }
    // Walkers keep to their colours if all leaps do. Hexagons have three colours.
    let colours = if board.lattice() == Lattice::Hex { 3 } else { 2 };
    let colour = |cell: Cell| (cell.x - cell.y + cell.z).rem_euclid(colours);
    let is_bound = leaps.iter().all(|&leap| colour(leap) == 0);
    let stood_on: Vec<_> = (0..state.walkers.len()).map(|w| colour(state.cell_of(w))).collect();
    let mut search = Search::new(board, leaps, &archive);
    for key in rim {
        for place in places(&visited_in(archive.get(key)).map(|word| !word)) {
            let seed = shape.point(key, place);
            let counts = !is_bound || stood_on.contains(&colour(seed));
            if let Some(island) = counts.then(|| search.island_around(seed)).flatten() {
                let lowest =
                    island.iter().filter_map(|&cell| board.index(cell)).fold(u64::MAX, u64::min);
                let lowest = Spot::new(board, rules.first, lowest);
                found.add(Island { cells: island.len() as u64, lowest });
            }
        }
    }
    Ok(())
}

struct Search<'a> {
    board: Board,
    leaps: &'a [Cell],
    archive: &'a Archive,
    /// The cells that earlier searches have seen.
    settled: FxHashMap<Cell, Plane>,
    /// A rectangle around the visited cells. On a side where the board ends, it does not.
    ground: Bounds,
}

impl<'a> Search<'a> {
    fn new(board: Board, leaps: &'a [Cell], archive: &'a Archive) -> Self {
        let mut ground = Bounds::default();
        for (&page_key, page) in &archive.pages {
            let visited = page.runs().filter(|(_, tile)| !tile.is_empty());
            for place in visited.flat_map(|(places, _)| places) {
                let tile = archive.tile_shape.bounds(archive.page_shape.point(page_key, place));
                ground = ground.with(tile.min).with(tile.max);
            }
        }
        // Upwards every board is open. Another side is, if the board goes straight on there.
        let end = |x, y, z, side: i64| match board.holds_ray(Cell { x, y, z }) {
            true => side,
            false => (x + y + z) * (i64::MAX / 2),
        };
        let Bounds { min, max } = ground;
        let min =
            Cell { x: end(-1, 0, 0, min.x), y: end(0, -1, 0, min.y), z: end(0, 0, -1, min.z) };
        let max = Cell { x: end(1, 0, 0, max.x), y: max.y, z: end(0, 0, 1, max.z) };
        Self { board, leaps, archive, settled: FxHashMap::default(), ground: Bounds::new(min, max) }
    }

    fn is_settled(&self, cell: Cell) -> bool {
        let shape = self.archive.tile_shape;
        self.settled.get(&shape.key(cell)).is_some_and(|plane| bit(plane, shape.place(cell)))
    }

    /// The island that holds an unvisited cell, unless it is outside, off the board or found already.
    fn island_around(&mut self, seed: Cell) -> Option<FxHashSet<Cell>> {
        if self.is_settled(seed) || self.board.index(seed).is_none() {
            return None;
        }
        let outside_by = |cell: Cell| {
            let sides = [self.ground.min - cell, cell - self.ground.max];
            sides.into_iter().flat_map(Cell::parts).fold(i64::MIN, i64::max)
        };
        let is_visited = scan::lookup(self.archive);
        let mut seen = FxHashSet::from_iter([seed]);
        let mut queue = BinaryHeap::from([(outside_by(seed), seed)]);
        let mut is_outside = false;
        while let Some((distance, cell)) = queue.pop().filter(|_| !is_outside) {
            is_outside = distance > 0;
            for next in self.leaps.iter().map(|&leap| cell + leap) {
                if !is_visited(next) && self.board.index(next).is_some() && seen.insert(next) {
                    is_outside |= self.is_settled(next);
                    queue.push((outside_by(next), next));
                }
            }
        }
        let shape = self.archive.tile_shape;
        for (key, place) in seen.iter().map(|&cell| (shape.key(cell), shape.place(cell))) {
            self.settled.entry(key).or_default()[place / 64] |= 1 << (place % 64);
        }
        (!is_outside).then_some(seen)
    }
}
