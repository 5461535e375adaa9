//! The search for islands.
//!
//! Only tiles that are partly visited need be looked at. From an unvisited point there, a search
//! heads for the edge of the visited region. If it runs out of points, they are an island. If it
//! gets out, a flood fill from that point, a row of bits at a time, clears all that it reaches,
//! which as a rule is the whole frontier.

use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{Key, Plane, Point, SIDE};
use super::walker::Walker;
use crate::Result;
use crate::board::{Cell, Lattice};
use crate::walk::islands::{check_rules, frontier_error};

/// The most tiles that a search holds, at over 512 bytes each.
const MAX_TILES: usize = 1 << 20;

/// Tells `found` the count of cells and the lowest index of each island.
pub(super) fn for_each_island(walker: &Walker, mut found: impl FnMut(u64, u64)) -> Result<()> {
    check_rules(walker.rules.board, &walker.rules.leaps)?;
    let mut search = IslandSearch::new(walker)?;
    for key in search.unsettled.keys().copied().collect::<Vec<_>>() {
        while let Some(seed) = search.first_unsettled(key) {
            let Some(island) = search.island_around(seed) else {
                search.flood_fill(seed);
                continue;
            };
            island.iter().for_each(|&point| search.settle(point));
            let indices = island.iter().filter_map(|&point| walker.tiles.layout.index(point));
            found(island.len() as u64, indices.min().expect("the seed is on the board"));
        }
    }
    Ok(())
}

struct IslandSearch<'a> {
    walker: &'a Walker,
    /// The unvisited points that are not yet known to be outside or on an island.
    unsettled: FxHashMap<Key, Box<Plane>>,
    /// The corners of a rectangle around the visited points. Where the board ends, it does not.
    low: Point,
    high: Point,
}

impl<'a> IslandSearch<'a> {
    fn new(walker: &'a Walker) -> Result<Self> {
        let Walker { tiles, leaps, at, rules, .. } = walker;
        // A piece keeps to one colour if all its leaps do. Hexagons have three colours.
        let colours = if rules.board.lattice() == Lattice::Hex { 3 } else { 2 };
        let bound = leaps.iter().all(|leap| (leap.x - leap.y) % colours == 0);
        let colours = if bound { colours } else { 1 };
        let colour_mask =
            (0..SIDE).step_by(colours as usize).fold(0u64, |colour_mask, x| colour_mask | 1 << x);
        let mut search = Self { walker, unsettled: FxHashMap::default(), low: *at, high: *at };
        let mut add = |key: Key, touched: &Plane| {
            let unvisited: Plane = std::array::from_fn(|y| {
                let Point { x: dx, y: dy } = key.point(0, y) - *at;
                !touched[y] & colour_mask << (dy - dx).rem_euclid(colours)
            });
            if unvisited != [0; SIDE] && search.unsettled.len() <= MAX_TILES {
                search.unsettled.insert(key, Box::new(unvisited));
            }
        };
        // This leap never goes off a board, so from some point of an island it goes to a visited
        // one. If it is long, that point's tile may not exist.
        let stays = |leap: &&Point| rules.board.holds_ray(Cell::new(leap.x, leap.y));
        let outward = *leaps.iter().find(stays).expect("see `check_rules`");
        let (mut low, mut high) = (*at, *at);
        tiles.for_each(|key, touched| {
            add(key, touched);
            let (first, last) = (key.point(0, 0), key.point(SIDE - 1, SIDE - 1));
            low = Point::new(low.x.min(first.x), low.y.min(first.y));
            high = Point::new(high.x.max(last.x), high.y.max(last.y));
            let before = [(0, 0), (0, SIDE - 1), (SIDE - 1, 0), (SIDE - 1, SIDE - 1)];
            for before in before.map(|(x, y)| (key.point(x, y) - outward).key()) {
                if before != key && *touched != [0; SIDE] && !tiles.exists(before) {
                    add(before, &tiles.layout.on_board(before).map(|row| !row));
                }
            }
        });
        if search.unsettled.len() > MAX_TILES {
            return Err(frontier_error());
        }
        let end = |x, y, low| {
            if rules.board.index(Cell::new(x, y)).is_some() { low } else { i64::MIN / 2 }
        };
        (search.low, search.high) = (Point::new(end(-1, 0, low.x), end(0, -1, low.y)), high);
        Ok(search)
    }

    fn first_unsettled(&self, key: Key) -> Option<Point> {
        key.points(&self.unsettled[&key]).next()
    }

    fn settle(&mut self, point: Point) {
        if let Some(plane) = self.unsettled.get_mut(&point.key()) {
            plane[point.within().0] &= !point.within().1;
        }
    }

    /// The island that holds `seed`, unless a path leads from it to the outside.
    fn island_around(&self, seed: Point) -> Option<FxHashSet<Point>> {
        let Walker { tiles, leaps, .. } = self.walker;
        let outside_by = |point: Point| {
            let (below, above) = (self.low - point, point - self.high);
            below.x.max(below.y).max(above.x).max(above.y)
        };
        let mut seen = FxHashSet::from_iter([seed]);
        let mut queue = BinaryHeap::from([(outside_by(seed), seed)]);
        while let Some((distance, point)) = queue.pop() {
            let (row, bit) = point.within();
            let settled =
                self.unsettled.get(&point.key()).is_some_and(|plane| plane[row] & bit == 0);
            if distance > 0 || settled {
                return None;
            }
            for next in leaps.iter().map(|&leap| point + leap) {
                if tiles.layout.index(next).is_some()
                    && tiles.visits(next) == 0
                    && seen.insert(next)
                {
                    queue.push((outside_by(next), next));
                }
            }
        }
        Some(seen)
    }

    /// Settles every point that `seed` reaches by way of unsettled ones.
    fn flood_fill(&mut self, seed: Point) {
        self.settle(seed);
        let mut front = [0; SIDE];
        front[seed.within().0] = seed.within().1;
        let mut fronts = FxHashMap::from_iter([(seed.key(), front)]);
        let mut queue = VecDeque::from([seed.key()]);
        while let Some(key) = queue.pop_front() {
            let front = fronts.remove(&key).expect("each queued tile has a front");
            let rows: Vec<(usize, u64)> =
                front.into_iter().enumerate().filter(|row| row.1 != 0).collect();
            for &leap in &self.walker.leaps {
                // The front lands across four tiles.
                let corner = key.point(0, 0) + leap;
                let (rise, shift) = ((corner.y & 63) as usize, corner.x & 63);
                let (lower, upper) = rows.split_at(rows.partition_point(|row| row.0 + rise < SIDE));
                for (rows, right, up) in
                    [(lower, 0, 0), (lower, 64, 0), (upper, 0, 64), (upper, 64, 64)]
                {
                    let target = (corner + Point::new(right, up)).key();
                    let Some(unsettled) = self.unsettled.get_mut(&target) else { continue };
                    for &(y, row) in rows {
                        let y = (y + rise) % SIDE;
                        let reached = unsettled[y] & (u128::from(row) << shift >> right) as u64;
                        if reached != 0 {
                            unsettled[y] ^= reached;
                            fronts.entry(target).or_insert_with(|| {
                                queue.push_back(target);
                                [0; SIDE]
                            })[y] |= reached;
                        }
                    }
                }
            }
        }
    }
}
