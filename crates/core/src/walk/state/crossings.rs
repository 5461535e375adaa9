//! The segments that the moves have drawn, kept so that a new one's crossings can be counted.

use rustc_hash::FxHashMap;

use crate::board::Cell;

/// The two ends of a move.
pub(in crate::walk) type Segment = (Cell, Cell);

pub(in crate::walk) struct CrossingIndex {
    /// The side of a bucket. A segment is short if it spans no more than this along any axis.
    side: i64,
    /// The short segments, by the bucket of their start.
    buckets: FxHashMap<Cell, Vec<Segment>>,
    long: Vec<Segment>,
    len: u64,
}

impl CrossingIndex {
    /// An index that is quick for moves up to the longest of `leaps`.
    pub(in crate::walk) fn new<'a>(leaps: impl Iterator<Item = &'a Cell>) -> Self {
        let side = leaps.map(|&leap| leap.reach()).fold(4, i64::max);
        Self { side, buckets: FxHashMap::default(), long: Vec::new(), len: 0 }
    }

    pub(in crate::walk) fn add(&mut self, segment @ (from, to): Segment) {
        self.len += 1;
        match (to - from).reach() <= self.side {
            true => self.buckets.entry(self.bucket(from)).or_default().push(segment),
            false => self.long.push(segment),
        }
    }

    /// Takes out the segment that was added last.
    pub(in crate::walk) fn remove_last(&mut self, (from, to): Segment) {
        let list = match (to - from).reach() <= self.side {
            true => self.buckets.get_mut(&self.bucket(from)),
            false => Some(&mut self.long),
        };
        self.len -= u64::from(list.and_then(Vec::pop).is_some());
    }

    /// How many segments `new` crosses. `effort` grows by the count that were looked at.
    pub(in crate::walk) fn crossings(&self, new @ (from, to): Segment, effort: &mut u64) -> usize {
        let mut count = |segments: &[Segment]| {
            *effort += 1 + segments.len() as u64;
            segments.iter().filter(|&&old| cross(old, new)).count()
        };
        let long = count(&self.long);
        let corner = |pick: fn(i64, i64) -> i64, margin| {
            let part = |a, b| pick(a, b) + margin;
            self.bucket(Cell {
                x: part(from.x, to.x),
                y: part(from.y, to.y),
                z: part(from.z, to.z),
            })
        };
        let (low, high) = (corner(i64::min, -self.side), corner(i64::max, self.side));
        let size = high - low;
        if [size.x, size.y, size.z].iter().fold(1, |n, &s| (s + 1).saturating_mul(n))
            > self.buckets.len() as i64
        {
            return long + self.buckets.values().map(|segments| count(segments)).sum::<usize>();
        }
        let near = (low.z..=high.z).flat_map(|z| {
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell { x, y, z }))
        });
        long + near.map(|at| count(self.buckets.get(&at).map_or(&[], Vec::as_slice))).sum::<usize>()
    }

    fn bucket(&self, Cell { x, y, z }: Cell) -> Cell {
        let part = |c: i64| c.div_euclid(self.side);
        Cell { x: part(x), y: part(y), z: part(z) }
    }

    /// Every segment, in an order that does not depend on the table's history.
    pub(in crate::walk) fn segments(&self) -> impl Iterator<Item = &Segment> {
        let mut buckets: Vec<_> = self.buckets.iter().collect();
        buckets.sort_unstable_by_key(|&(at, _)| at);
        buckets.into_iter().flat_map(|(_, segments)| segments).chain(&self.long)
    }

    pub(in crate::walk) fn len(&self) -> u64 {
        self.len
    }

    pub(in crate::walk) fn memory(&self) -> u64 {
        self.buckets.capacity() as u64 * 56 + self.len * size_of::<Segment>() as u64 * 3 / 2
    }
}

/// Whether two segments share a point that is an end of neither. Hexagons need no care, since a
/// shear changes no crossing.
fn cross((a, b): Segment, (c, d): Segment) -> bool {
    let apart = |part: fn(Cell) -> i64| {
        let ([a, b], [c, d]) = ([part(a), part(b)], [part(c), part(d)]);
        a.max(b) < c.min(d) || c.max(d) < a.min(b)
    };
    if apart(|cell| cell.x) || apart(|cell| cell.y) {
        return false;
    }
    let wide = |v: Cell| [v.x, v.y, v.z].map(i128::from);
    let dot = |u: [i128; 3], v: [i128; 3]| (0..3).map(|i| u[i] * v[i]).sum::<i128>();
    let normal = |u: [i128; 3], v: [i128; 3]| {
        [(1, 2), (2, 0), (0, 1)].map(|(i, j): (usize, usize)| u[i] * v[j] - u[j] * v[i])
    };
    let (u, v, gap) = (wide(b - a), wide(d - c), wide(c - a));
    let n = normal(u, v);
    let Some(axis) = n.iter().position(|&part| part != 0) else {
        // They are parallel, so they cross only by overlapping.
        let (p, q) = (dot(gap, u), dot(wide(d - a), u));
        return normal(gap, u) == [0; 3] && p.max(q) > 0 && p.min(q) < dot(u, u);
    };
    // The lines meet at this share, out of `n[axis]`, of the way along one of the segments.
    let inside =
        |other| (1..n[axis].abs()).contains(&(normal(gap, other)[axis] * n[axis].signum()));
    dot(gap, n) == 0 && inside(u) && inside(v)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_is_no_crossing_but_overlapping_is() {
        let crosses = |[a, b, c, d]: [i64; 4]| {
            cross((Cell::new(0, 0), Cell::new(4, 2)), (Cell::new(a, b), Cell::new(c, d)))
        };
        assert!(crosses([0, 1, 2, 0]) && crosses([6, 3, 2, 1]) && crosses([4, 2, 0, 0]));
        assert!(!crosses([2, 1, 2, 5]) && !crosses([4, 2, 6, 3]) && !crosses([0, 1, 4, 3]));
        let up = |z| (Cell { x: 2, y: 0, z: -1 }, Cell { x: 2, y: 2, z });
        let flat = (Cell::new(0, 0), Cell::new(4, 2));
        assert!(cross(flat, up(1)) && !cross(flat, up(2)));
    }

    #[test]
    fn buckets_miss_no_crossing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cell = |reach: i64| Cell::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach));
        let (mut crossings, mut all) = (CrossingIndex::new([].iter()), Vec::new());
        for i in 0..600 {
            let (from, by) = (cell(25), cell(if i % 9 == 0 { 40 } else { 4 }));
            let new = (from, from + if by.reach() == 0 { Cell::new(1, 0) } else { by });
            let expected = all.iter().filter(|&&old| cross(old, new)).count();
            assert_eq!(crossings.crossings(new, &mut 0), expected);
            crossings.add(new);
            all.push(new);
        }
    }
}
