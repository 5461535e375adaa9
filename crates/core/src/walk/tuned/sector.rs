//! Sectors: convex parts of the board over which the leaps keep one order.
//!
//! A few lines through the origin cut the board into wedges, within which every key is a
//! polynomial of degree 2 at most. While all of the piece's leaps land in one wedge, the difference
//! between two leaps' keys is therefore linear in the piece's position. "This leap is better than
//! that" then holds on a half-plane, and a whole order on an intersection of half-planes. The
//! distance to the nearest of their edges says how many moves may be made without another look.

use super::geometry::Point;
use super::kernel::Table;
use super::layout::Layout;
use crate::base::tuning::walk::{MAX_KERNEL_REACH, MAX_SECTOR_LEAPS, MAX_SECTORS};
use crate::board::{AXES, Board, Cell, DIAGONALS, Lattice};
use crate::walk::norm_rules::{Norm, NormWalkRules};

/// The cells whose offset `d` from a sector's anchor has `slack + slope · d ≥ 0`.
#[derive(Clone, Copy)]
struct HalfPlane {
    slack: i64,
    slope: Cell,
    /// The most that one move can take from the slack.
    stride: i64,
}

#[derive(Default)]
pub(super) struct Sector {
    anchor: Cell,
    edges: Vec<HalfPlane>,
    /// The leaps, best first.
    pub(super) order: Vec<Point>,
    /// The same for the kernel, unless the leaps are too long for it.
    pub(super) table: Option<Table>,
}

impl Sector {
    /// How many moves from `cell` on, up to `most`, surely start within the sector.
    fn moves_from(&mut self, cell: Cell, mut most: i64) -> i64 {
        let offset = cell - self.anchor;
        for (i, edge) in self.edges.iter().enumerate() {
            let slack = edge.slack.saturating_add(edge.slope.dot(offset));
            if slack < 0 {
                // It is likely to be the one that fails next time too.
                self.edges.swap(0, i);
                return 0;
            }
            if slack < (most - 1) * edge.stride {
                most = slack / edge.stride + 1;
            }
        }
        most
    }
}

/// The sectors that the piece has lately been in.
pub(super) struct Sectors {
    model: Option<Board>,
    cuts: Vec<HalfPlane>,
    keys: Vec<Norm>,
    leaps: Vec<Cell>,
    /// The longest part of any leap, in cells.
    reach: i64,
    known: Vec<Sector>,
    current: usize,
    /// The most moves that one call of [`enter`](Self::enter) allows.
    most: i64,
    /// How often no known sector has held the piece since the last one was made.
    misses: usize,
    misses_per_sector: usize,
}

impl Sectors {
    pub(super) fn new(rules: &NormWalkRules, most: i64, misses_per_sector: usize) -> Self {
        let wedges = rules.board.sectors();
        let mut cuts = wedges.map_or(Vec::new(), |(_, cuts)| cuts.to_vec());
        for key in rules.keys.iter().filter(|_| rules.board.lattice() == Lattice::Square) {
            cuts.extend_from_slice(match key {
                Norm::Taxicab => AXES,
                Norm::Chebyshev => DIAGONALS,
                Norm::Number | Norm::Euclid => &[],
            });
        }
        cuts.sort_unstable();
        cuts.dedup();
        let cut = |slope: Cell| {
            let stride = rules.leaps.iter().map(|&leap| slope.dot(leap).abs()).max().unwrap_or(0);
            // Every leap must land off the line, even from the next cell, where slopes are measured.
            HalfPlane { slack: -stride - 2, slope, stride }
        };
        Self {
            model: wedges.map(|(model, _)| model),
            cuts: cuts.into_iter().map(cut).collect(),
            keys: rules.keys.iter().copied().chain([Norm::Number]).collect(),
            leaps: rules.leaps.clone(),
            reach: rules.leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0),
            known: Vec::new(),
            current: 0,
            most,
            misses: 0,
            misses_per_sector,
        }
    }

    /// The sector that [`enter`](Self::enter) last found.
    #[inline]
    pub(super) fn current(&self) -> &Sector {
        &self.known[self.current]
    }

    /// Finds the sector of `cell`. Returns how many moves may follow its order, or 0 without one.
    pub(super) fn enter(&mut self, cell: Cell, layout: &Layout) -> u64 {
        let near_cut = self.cuts.iter().any(|cut| cut.slope.dot(cell).abs() + cut.slack < 0);
        let Some(model) = self.model.filter(|_| !near_cut) else { return 0 };
        // The piece circles, so the sectors mostly come up in the order in which they were made.
        for i in (self.current..self.known.len()).chain(0..self.current) {
            let moves = self.known[i].moves_from(cell, self.most);
            if moves > 0 {
                self.current = i;
                return moves as u64;
            }
        }
        self.misses += 1;
        if self.misses <= self.misses_per_sector {
            return 0;
        }
        self.misses = 0;
        let Some(sector) = self.make(model, cell, layout) else { return 0 };
        if self.known.len() >= (MAX_SECTOR_LEAPS / self.leaps.len()).clamp(1, MAX_SECTORS) {
            self.known.remove(0);
        }
        self.current = self.known.len();
        self.known.push(sector);
        self.known[self.current].moves_from(cell, self.most) as u64
    }

    /// The sector around `anchor`, unless two leaps tie there and not on the cells beside it.
    fn make(&self, model: Board, anchor: Cell, layout: &Layout) -> Option<Sector> {
        let keys = |cell: Cell| {
            let index = model.index(cell)?;
            Some(self.keys.iter().map(move |key| key.of(model.lattice(), cell, index)))
        };
        // Each key of each leap, with its growth when the piece moves one cell right or up.
        let rank = |&leap: &Cell| {
            let cell = anchor + leap;
            let beside = keys(cell + Cell::new(1, 0))?.zip(keys(cell + Cell::new(0, 1))?);
            let linear = |(key, (right, up))| (key, Cell::new(right - key, up - key));
            Some((keys(cell)?.zip(beside).map(linear).collect::<Vec<(i64, Cell)>>(), leap))
        };
        let mut ranked = self.leaps.iter().map(rank).collect::<Option<Vec<_>>>()?;
        ranked.sort_unstable();

        let this_side = |cut: &HalfPlane| {
            let slope = cut.slope * cut.slope.dot(anchor).signum();
            HalfPlane { slack: cut.slack + slope.dot(anchor), slope, ..*cut }
        };
        let mut edges: Vec<HalfPlane> = self.cuts.iter().map(this_side).collect();
        for [(better, _), (worse, _)] in ranked.array_windows() {
            let (better, worse) = better.iter().zip(worse).find(|(a, b)| a != b)?;
            let (slack, slope) = (worse.0 - better.0 - 1, worse.1 - better.1);
            if slack < 0 {
                return None;
            } else if let Some(parallel) =
                edges.iter_mut().rev().take(16).find(|e| e.slope == slope)
            {
                parallel.slack = parallel.slack.min(slack);
            } else if slope != Cell::default() {
                let stride = (slope.x.abs() + slope.y.abs()) * self.reach;
                edges.push(HalfPlane { slack, slope, stride });
            }
        }
        let order: Vec<Point> = ranked.iter().map(|&(_, leap)| layout.offset(leap)).collect();
        let reach = (self.reach / layout.scale) as usize;
        let table = (reach <= MAX_KERNEL_REACH).then(|| Table::new(&order, reach));
        Some(Sector { anchor, edges, order, table })
    }

    pub(super) fn memory(&self) -> usize {
        (self.known.len() + 1)
            * self.leaps.len()
            * (size_of::<HalfPlane>() + 5 * size_of::<Point>())
    }
}
