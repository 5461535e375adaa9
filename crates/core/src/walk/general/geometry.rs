//! Tiles of 256 cells, and tables of where a leap lands from each cell of a tile.

use rustc_hash::FxHashMap;

use crate::board::{Bounds, Cell, Lattice};
use crate::expr::lanes::{BLOCK, MAX_LANES};

/// The cells in a tile.
pub(super) const CELLS: usize = 256;

/// A bit for each cell of a tile.
pub(super) type Plane = [u64; CELLS / 64];

/// Where a cell of a hot tile is held: [`CELLS`] times the tile's slot, plus the cell's place.
pub(super) type Address = u32;

#[inline(always)]
pub(super) fn bit(plane: &Plane, place: usize) -> bool {
    plane[place / 64] >> (place % 64) & 1 == 1
}

/// The places whose bits are set.
pub(super) fn places(plane: &Plane) -> impl Iterator<Item = usize> {
    crate::base::bits::ones(plane).map(|place| place as usize)
}

/// A way to cut the lattice into equal boxes. It holds the logarithm of each side. A box's *key* is
/// its position among the boxes, and a point's *place* is its position within its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape([u32; 3]);

impl Shape {
    /// The tiles of cells.
    pub(super) fn tile(lattice: Lattice) -> Self {
        Self(if lattice == Lattice::Cubic { [3, 3, 2] } else { [4, 4, 0] })
    }

    /// The pages of tiles.
    pub(super) fn page(lattice: Lattice) -> Self {
        Self(if lattice == Lattice::Cubic { [3, 3, 4] } else { [5, 5, 0] })
    }

    #[inline(always)]
    pub(super) fn key(self, Cell { x, y, z }: Cell) -> Cell {
        Cell { x: x >> self.0[0], y: y >> self.0[1], z: z >> self.0[2] }
    }

    #[inline(always)]
    pub(super) fn place(self, point: Cell) -> usize {
        let Cell { x, y, z } = point - self.point(self.key(point), 0);
        ((z << self.0[1] | y) << self.0[0] | x) as usize
    }

    /// The inverse of [`key`](Self::key) and [`place`](Self::place).
    #[inline(always)]
    pub(super) fn point(self, key: Cell, place: usize) -> Cell {
        let ([a, b, c], place) = (self.0, place as i64);
        Cell {
            x: key.x << a | place & ((1 << a) - 1),
            y: key.y << b | place >> a & ((1 << b) - 1),
            z: key.z << c | place >> (a + b),
        }
    }

    pub(super) fn size(self) -> usize {
        1 << self.0.iter().sum::<u32>()
    }

    /// The points of a box.
    pub(super) fn bounds(self, key: Cell) -> Bounds {
        Bounds::new(self.point(key, 0), self.point(key, self.size() - 1))
    }

    /// The keys of the boxes that the box with key 0 meets when it is moved by any of `offsets`.
    pub(super) fn reached(self, offsets: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let moved = |offset| self.bounds(Cell::default()).corners().map(move |at| at + offset);
        let mut keys: Vec<_> = offsets.into_iter().flat_map(moved).map(|at| self.key(at)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// Offsets as lanes: their x, their y and their z. Spare lanes have no offset.
#[derive(Clone)]
pub(super) struct Offsets(pub(super) [[i64; MAX_LANES]; 3]);

impl Offsets {
    pub(super) fn new(offsets: &[Cell]) -> Self {
        let part = |axis: usize, lane: usize| offsets.get(lane).map_or(0, |by| by.parts()[axis]);
        Self([0, 1, 2].map(|axis| std::array::from_fn(|lane| part(axis, lane))))
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Cell {
        Cell { x: self.0[0][lane], y: self.0[1][lane], z: self.0[2][lane] }
    }
}

/// The neighbours that each hot tile keeps a link to, as differences of keys. Link 0 leads to the
/// tile itself, and the rest come in opposite pairs.
#[derive(Clone)]
pub(super) struct Links {
    pub(super) offsets: Vec<Cell>,
    numbers: FxHashMap<Cell, u16>,
}

impl Links {
    pub(super) fn new() -> Self {
        Self { offsets: vec![Cell::default()], numbers: FxHashMap::from_iter([<_>::default()]) }
    }

    fn number(&mut self, offset: Cell) -> u16 {
        if let Some(&number) = self.numbers.get(&offset) {
            return number;
        }
        let number = self.offsets.len() as u16;
        self.offsets.extend([offset, -offset]);
        self.numbers.extend([(offset, number), (-offset, number + 1)]);
        number
    }

    /// The links to the neighbours that a heading lies between: across a side, and across a corner. One
    /// that is not there is 0.
    pub(super) fn towards(&self, heading: Cell) -> [u16; 2] {
        [heading.reach(), 0].map(|least| {
            let sign = |part: i64| if part.abs() >= least { part.signum() } else { 0 };
            let offset = Cell { x: sign(heading.x), y: sign(heading.y), z: sign(heading.z) };
            self.numbers.get(&offset).copied().unwrap_or(0)
        })
    }

    /// The link that leads back.
    pub(super) fn opposite(link: usize) -> usize {
        link.checked_sub(1).map_or(0, |less| (less ^ 1) + 1)
    }
}

/// Where an offset leads from some cell of a tile: by which link, and to which place there.
#[derive(Clone, Copy, Default)]
pub(super) struct Landing {
    pub(super) link: u16,
    pub(super) place: u16,
}

/// The landings of some offsets from each place of a tile, in whole blocks. A spare lane stays put.
#[derive(Clone)]
pub(super) struct Landings {
    pub(super) count: usize,
    blocks: usize,
    table: Vec<[Landing; BLOCK]>,
}

impl Landings {
    pub(super) fn new(offsets: &[Cell], blocks: usize, shape: Shape, links: &mut Links) -> Self {
        let mut table = vec![[Landing::default(); BLOCK]; CELLS * blocks];
        let mut known = (Cell::default(), 0);
        for lane in 0..blocks * BLOCK {
            let offset = offsets.get(lane).copied().unwrap_or_default();
            for place in 0..CELLS {
                let to = shape.point(Cell::default(), place) + offset;
                if known.0 != shape.key(to) {
                    known = (shape.key(to), links.number(shape.key(to)));
                }
                table[place * blocks + lane / BLOCK][lane % BLOCK] =
                    Landing { link: known.1, place: shape.place(to) as u16 };
            }
        }
        Self { count: offsets.len(), blocks, table }
    }

    /// The blocks from each place in turn.
    #[inline(always)]
    pub(super) fn rows(&self, blocks: usize) -> &[[Landing; BLOCK]] {
        &self.table[..CELLS * blocks]
    }

    /// Those from the place of an address. `blocks` is their count, which the caller may know sooner.
    #[inline(always)]
    pub(super) fn blocks_from(&self, address: Address, blocks: usize) -> &[[Landing; BLOCK]] {
        &self.table[address as usize % CELLS * blocks..][..blocks]
    }

    /// The same, without the spare lanes.
    #[inline(always)]
    pub(super) fn from(&self, address: Address) -> &[Landing] {
        &self.blocks_from(address, self.blocks).as_flattened()[..self.count]
    }
}
