//! The cells that a summary names, found without reading the whole board.
//!
//! Whatever the key, every cell but the origin touches a cell with a lesser one. So the least
//! unvisited cell touches a visited one, and only tiles at the rim of the visited ground need be
//! ranked.

use std::cell::Cell as Slot;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{Archive, Page, visited_in};
use super::geometry::{Plane, bit, places};
use super::horizon::widened;
use crate::Spot;
use crate::board::{Board, Bounds, Cell, Lattice};
use crate::walk::first_unvisited::{FirstUnvisited, first_unvisited};

const FULL: Plane = [!0; 4];

pub(super) fn unvisited(board: Board, first: u64, archive: &Archive) -> FirstUnvisited {
    if lowest_nearby(board, archive).is_some() {
        let visited = lookup(archive);
        return first_unvisited(board, first, |cell, _| visited(cell));
    }
    let lattice = board.lattice();
    let keys = |cell, index| [0, lattice.taxicab(cell), lattice.euclid(cell)].map(|n| (n, index));
    let [lowest, taxicab, euclid] =
        least_near_rim(board, archive, keys).map(|best| Some(Spot::new(board, first, best?)));
    FirstUnvisited { lowest, taxicab, euclid }
}

/// The index of the lowest unvisited cell, if there is one.
pub(super) fn lowest(board: Board, archive: &Archive) -> Option<u64> {
    lowest_nearby(board, archive)
        .or_else(|| least_near_rim(board, archive, |_, index| [(0, index)])[0])
}

/// The same, if reading the board in order finds it sooner than the rim would.
fn lowest_nearby(board: Board, archive: &Archive) -> Option<u64> {
    let runs = archive.pages.values().flat_map(|page| page.runs());
    let partial = runs.filter(|(_, tile)| !tile.is_empty() && visited_in(tile) != FULL);
    let budget =
        partial.fold(4096, |sum: usize, (places, _)| sum.saturating_add(64 * places.len()));
    let visited = lookup(archive);
    board.cells_from(0).take(budget).position(|cell| !visited(cell)).map(|index| index as u64)
}

/// Tells whether a cell is visited, and keeps the last tile at hand.
pub(super) fn lookup(archive: &Archive) -> impl Fn(Cell) -> bool {
    let (last_key, visited) = (Slot::new(None), Slot::new(Plane::default()));
    move |cell| {
        let key = archive.tile_shape.key(cell);
        if last_key.replace(Some(key)) != Some(key) {
            visited.set(visited_in(archive.get(key)));
        }
        bit(&visited.get(), archive.tile_shape.place(cell))
    }
}

/// For each of some keys, the index of the unvisited cell that touches a visited one and has the least.
/// The keys are the index, and then norms with the index for ties.
fn least_near_rim<const N: usize>(
    board: Board,
    archive: &Archive,
    keys: impl Fn(Cell, u64) -> [(i64, u64); N],
) -> [Option<u64>; N] {
    const NONE: (i64, u64) = (i64::MAX, u64::MAX);
    let touching = widened(Bounds::default(), 1, board.lattice()).corners();
    // The rectangle holds every cell with an index up to the best.
    let (mut best, mut lower) = ([NONE; N], None::<Bounds>);
    for key in rim(archive, &archive.tile_shape.reached(touching), usize::MAX) {
        let (tile @ Bounds { min, max }, before) = (archive.tile_shape.bounds(key), best[0]);
        let [x, y, z] = [0, 1, 2].map(|axis| 0.clamp(min.parts()[axis], max.parts()[axis]));
        // On hexagons, the cell with the least coordinates need not have the least norms.
        let is_beaten = (board.lattice() != Lattice::Hex || N == 1)
            && lower.is_some_and(|lower| lower.overlap(tile).is_none())
            && keys(Cell { x, y, z }, 0).iter().zip(&best).skip(1).all(|(key, best)| key > best);
        if is_beaten {
            continue;
        }
        for place in places(&visited_in(archive.get(key)).map(|word| !word)) {
            let cell = archive.tile_shape.point(key, place);
            if let Some(index) = board.index(cell) {
                best.iter_mut()
                    .zip(keys(cell, index))
                    .for_each(|(best, key)| *best = key.min(*best));
            }
        }
        if best[0] != before {
            lower = Some(board.bounds(best[0].1 + 1));
        }
    }
    best.map(|best| (best != NONE).then_some(best.1))
}

/// The tiles that are not full, and are one of `offsets` from a tile with a visit. It gives up once
/// it has more than `most`.
pub(super) fn rim(archive: &Archive, offsets: &[Cell], most: usize) -> FxHashSet<Cell> {
    let shape = archive.page_shape;
    let is_full = |page: &Page| {
        let full = page.runs().filter(|(_, tile)| visited_in(tile) == FULL);
        full.map(|(places, _)| places.len()).sum::<usize>() == shape.size()
    };
    let full_pages: FxHashMap<Cell, bool> =
        archive.pages.iter().map(|(&key, page)| (key, is_full(page))).collect();
    let (around, mut rim) = (shape.reached(offsets.iter().copied()), FxHashSet::default());
    for (&page_key, page) in &archive.pages {
        if rim.len() > most
            || around.iter().all(|&by| full_pages.get(&(page_key + by)) == Some(&true))
        {
            continue;
        }
        let mut full = vec![false; shape.size()];
        page.runs().for_each(|(places, tile)| full[places].fill(visited_in(tile) == FULL));
        let visited = page.runs().filter(|(_, tile)| !tile.is_empty());
        for key in visited.flat_map(|(places, _)| places).map(|place| shape.point(page_key, place))
        {
            rim.extend(offsets.iter().map(|&by| key + by).filter(|&other| {
                match shape.key(other) == page_key {
                    true => !full[shape.place(other)],
                    false => visited_in(archive.get(other)) != FULL,
                }
            }));
        }
    }
    rim
}

/// The cells of a page.
pub(super) fn page_bounds(archive: &Archive, key: Cell) -> Bounds {
    let Bounds { min, max } = archive.page_shape.bounds(key);
    Bounds::new(archive.tile_shape.bounds(min).min, archive.tile_shape.bounds(max).max)
}

/// The index of the highest visited cell, given that of some visited cell.
pub(super) fn highest(board: Board, archive: &Archive, mut highest: u64) -> u64 {
    let bound = |key| Reverse(board.highest_within(page_bounds(archive, key)));
    let mut pages: Vec<_> =
        archive.pages.iter().map(|(&key, page)| (bound(key), key, page)).collect();
    pages.sort_unstable_by_key(|&(bound, ..)| bound);
    for (Reverse(bound), page_key, page) in pages {
        if bound <= Some(highest) {
            break;
        }
        let mut tiles = Vec::new();
        for (places, tile) in page.runs().filter(|(_, tile)| !tile.is_empty()) {
            for key in places.map(|place| archive.page_shape.point(page_key, place)) {
                tiles.push((
                    Reverse(board.highest_within(archive.tile_shape.bounds(key))),
                    key,
                    tile,
                ));
            }
        }
        tiles.retain(|&(Reverse(bound), ..)| bound > Some(highest));
        tiles.sort_unstable_by_key(|&(bound, ..)| bound);
        for (Reverse(bound), key, tile) in tiles {
            if bound > Some(highest) {
                let index = |place| board.index(archive.tile_shape.point(key, place));
                highest = places(&visited_in(tile)).filter_map(index).fold(highest, u64::max);
            }
        }
    }
    highest
}
