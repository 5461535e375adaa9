//! The cells that a summary names, found without reading the whole board.
//!
//! Whatever the key, every cell but the origin touches a cell with a lesser one. So the least
//! unvisited cell touches a visited one, and only the border of the visited region need be ranked.
//! Fully visited tiles, which are nearly all, have no such cell.

use std::cell::RefCell;

use super::geometry::{Key, Plane, SIDE};
use super::tiles::Tiles;
use crate::Spot;
use crate::base::tuning::walk::cells_scanned_in_order;
use crate::board::Cell;
use crate::walk::first_unvisited::{FirstUnvisited, first_unvisited};

pub(super) fn unvisited(tiles: &Tiles, first: u64) -> FirstUnvisited {
    let board = tiles.layout.board;
    let visited = lookup(tiles);
    if lowest_nearby(tiles, &visited).is_some() {
        return first_unvisited(board, first, |cell, _| visited(cell));
    }
    let lattice = board.lattice();
    let mut best = [None; 3];
    for_each_on_border(tiles, |cell, index| {
        for (best, norm) in best.iter_mut().zip([0, lattice.taxicab(cell), lattice.euclid(cell)]) {
            if best.is_none_or(|best| (norm, index) < best) {
                *best = Some((norm, index));
            }
        }
    });
    let [lowest, taxicab, euclid] = best.map(|best| Some(Spot::new(board, first, best?.1)));
    FirstUnvisited { lowest, taxicab, euclid }
}

/// The index of the lowest unvisited cell, if there is one.
pub(super) fn lowest(tiles: &Tiles) -> Option<u64> {
    lowest_nearby(tiles, &lookup(tiles)).or_else(|| {
        let mut lowest = None;
        for_each_on_border(tiles, |_, index| lowest = Some(index.min(lowest.unwrap_or(index))));
        lowest
    })
}

/// The same, if reading the board in order finds it sooner than the border would. It always does for
/// a piece that cannot reach every cell, and whose border is therefore everywhere.
fn lowest_nearby(tiles: &Tiles, visited: &impl Fn(Cell) -> bool) -> Option<u64> {
    let mut cells =
        tiles.layout.board.cells_from(0).take(cells_scanned_in_order(tiles.hot_count()));
    cells.position(|cell| !visited(cell)).map(|index| index as u64)
}

/// Tells whether a cell of the board is visited, and keeps the last tile at hand.
fn lookup(tiles: &Tiles) -> impl Fn(Cell) -> bool {
    let last = RefCell::new((None, [0; SIDE]));
    move |cell| {
        tiles.layout.point(cell).is_some_and(|point| {
            let (key, touched) = &mut *last.borrow_mut();
            if key.replace(point.key()) != Some(point.key()) {
                *touched = tiles.touched(point.key()).unwrap_or([0; SIDE]);
            }
            let (row, bit) = point.within();
            touched[row] & bit != 0
        })
    }
}

/// Shows `look` every unvisited cell that touches a visited one, and some other unvisited cells.
fn for_each_on_border(tiles: &Tiles, mut look: impl FnMut(Cell, u64)) {
    tiles.for_each(|key, touched| {
        if *touched == [!0; SIDE] {
            return;
        }
        // Whatever lies beyond the tile is taken to be visited.
        let border: Plane = std::array::from_fn(|y| {
            let row = |y: usize| touched.get(y).copied().unwrap_or(!0);
            let near = row(y.wrapping_sub(1)) | row(y) | row(y + 1);
            (near | near << 1 | near >> 1 | 1 | 1 << 63) & !touched[y]
        });
        for point in key.points(&border) {
            if let Some(index) = tiles.layout.index(point) {
                look(tiles.layout.cell(point), index);
            }
        }
    });
}

/// The index of the highest visited cell, given that of some visited cell.
pub(super) fn highest(tiles: &Tiles, mut highest: u64) -> u64 {
    let layout = &tiles.layout;
    tiles.for_each(|key: Key, touched| {
        let bound =
            |(x0, y0), (x1, y1)| layout.highest_between(key.point(x0, y0), key.point(x1, y1));
        if bound((0, 0), (SIDE - 1, SIDE - 1)) <= Some(highest) {
            return;
        }
        for (y, &row) in touched.iter().enumerate().filter(|&(_, &row)| row != 0) {
            if bound((row.trailing_zeros() as usize, y), (row.ilog2() as usize, y)) > Some(highest)
            {
                let index = |x| layout.index(key.point(x as usize, y));
                highest = crate::base::bits::ones(&[row]).filter_map(index).fold(highest, u64::max);
            }
        }
    });
    highest
}
