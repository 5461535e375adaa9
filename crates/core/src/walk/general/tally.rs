//! Running counts for `neighbours` and `exits`. A visit adds 1 to each cell that has a leap to it,
//! so no move has to look two leaps ahead.

use super::geometry::{Address, CELLS, Links, Plane, places};
use super::pieces::Pieces;
use super::tiles::{Tiles, lengthen};
use crate::board::Board;
use crate::walk::WalkRules;
use crate::walk::names::Name;

/// For each hot cell, how many of the cells one leap away are taken.
pub(super) struct Tally {
    /// `neighbours`, or `exits`, which is the count of leaps less the tally.
    pub(super) name: Name,
    /// Whose leaps they are.
    pub(super) kind: usize,
    /// The visit that makes a cell taken, or 0 if none does.
    pub(super) taken_at: u32,
    pub(super) counts: Vec<u8>,
    /// For each link, the cells of a tile that are a leap from the tile that it leads to.
    borders: Vec<Plane>,
}

impl Tally {
    /// Those that the rules read.
    pub(super) fn all(rules: &WalkRules, pieces: &Pieces) -> Vec<Self> {
        let names = [(Name::Neighbours, 1), (Name::Exits, rules.visits.unwrap_or(0))];
        let mut tallies = Vec::new();
        for (name, taken_at) in names.into_iter().filter(|&(name, _)| rules.uses(|n| n == name)) {
            for (kind, piece) in pieces.kinds.iter().enumerate() {
                let mut borders = vec![Plane::default(); pieces.links.offsets.len()];
                for place in 0..CELLS {
                    for origin in piece.origins.from(place as Address) {
                        borders[usize::from(origin.link)][place / 64] |= 1 << (place % 64);
                    }
                }
                tallies.push(Self { name, kind, taken_at, counts: vec![0; CELLS], borders });
            }
        }
        tallies
    }

    /// Counts a visit that has brought a cell's count to `visits`. Tiles that are not hot miss it.
    #[inline(always)]
    pub(super) fn add(&mut self, tiles: &Tiles, pieces: &Pieces, at: Address, visits: u32) {
        let (links, more) = (tiles.links_of(at), u8::from(visits == self.taken_at));
        for origin in pieces.kinds[self.kind].origins.from(at) {
            let address = links[usize::from(origin.link)] as usize + usize::from(origin.place);
            self.counts[address] = self.counts[address].wrapping_add(more);
        }
    }

    /// Counts afresh for a tile that has just been let in. `edge` is the board, if a leap from the
    /// tile may leave it.
    pub(super) fn recount(
        &mut self,
        tiles: &Tiles,
        pieces: &Pieces,
        slot: usize,
        edge: Option<Board>,
    ) {
        if self.counts.len() < tiles.words.len() {
            lengthen(&mut self.counts, CELLS);
        }
        let (key, kind) = (tiles.headers[slot].key, &pieces.kinds[self.kind]);
        let counts = &mut self.counts[slot * CELLS..][..CELLS];
        counts.fill(0);
        for (link, border) in self.borders.iter().enumerate() {
            if self.taken_at == 0 || *border == Plane::default() {
                continue;
            }
            let other = key + pieces.links.offsets[Links::opposite(link)];
            let taken = tiles.with_visits(other, self.taken_at);
            for place in places(&std::array::from_fn(|i| taken[i] & border[i])) {
                for origin in kind.origins.from(place as Address) {
                    counts[usize::from(origin.place)] += u8::from(usize::from(origin.link) == link);
                }
            }
        }
        if let Some(board) = edge.filter(|_| self.name == Name::Exits) {
            for (place, count) in counts.iter_mut().enumerate() {
                let cell = tiles.shape.point(key, place);
                let leaves = |&lane: &usize| board.index(cell + kind.offsets.get(lane)).is_none();
                *count += (0..kind.landings.count).filter(leaves).count() as u8;
            }
        }
    }

    /// The value of its name for a count, given the count of leaps.
    #[inline(always)]
    pub(super) fn value(&self, count: u8, leaps: usize) -> i64 {
        if self.name == Name::Exits { leaps as i64 - i64::from(count) } else { count.into() }
    }
}
