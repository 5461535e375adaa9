//! The walkers' pieces, as tables.

use super::geometry::{Landings, Links, Offsets, Shape};
use crate::Piece;
use crate::board::{Cell, Lattice};
use crate::expr::lanes::{BLOCK, MAX_LANES};
use crate::piece::PieceCycle;
use crate::walk::WalkRules;
use crate::walk::far_moves::area_radius;
use crate::walk::names::Name;

/// A leap's place in [`Pieces::leaps`].
pub(super) type LeapId = u8;

/// Stands for the leap before a walker's first.
pub(super) const NO_LEAP: LeapId = 0;

pub(super) struct Pieces {
    /// No leap at all, then every leap of any piece, sorted.
    pub(super) leaps: Vec<Cell>,
    /// The different pieces.
    pub(super) kinds: Vec<Kind>,
    /// For each walker, the kinds that it moves as in turn.
    pub(super) cycles: Vec<Vec<usize>>,
    /// The blocks of lanes that the piece with the most leaps needs.
    pub(super) blocks: usize,
    /// Where each of `leaps` comes from.
    pub(super) origins: Landings,
    pub(super) links: Links,
}

/// One piece. Each of its leaps has a lane.
pub(super) struct Kind {
    pub(super) ids: [LeapId; MAX_LANES],
    /// 1 for each lane but the spare ones.
    pub(super) is_leap: [u8; MAX_LANES],
    pub(super) offsets: Offsets,
    pub(super) landings: Landings,
    /// Where its leaps come from.
    pub(super) origins: Landings,
    /// For each leap that may have come before, each lane's `turn`, if the rules read it.
    pub(super) turns: Vec<[i64; MAX_LANES]>,
    pub(super) routes: Option<Routes>,
    /// Whether the reverse of each leap is a leap.
    pub(super) is_reversible: bool,
}

/// What can block the lame leaps of a piece.
pub(super) struct Routes {
    /// The offsets that some route passes.
    pub(super) passed: Vec<Cell>,
    pub(super) landings: Landings,
    /// Each route has a bit for each of those that it passes, and the bit of its leap's lane.
    routes: Vec<(u64, u64)>,
    lame: u64,
}

impl Routes {
    fn new(piece: &Piece, shape: Shape, links: &mut Links) -> Option<Self> {
        let passed = passed_by(piece);
        let bit = |offset: &Cell| 1 << passed.binary_search(offset).expect("they are all listed");
        let mut routes = Vec::new();
        for (lane, &leap) in piece.leaps().iter().enumerate() {
            for route in piece.routes(leap) {
                routes.push((route.iter().fold(0, |bits, offset| bits | bit(offset)), 1 << lane));
            }
        }
        let lame = routes.iter().fold(0, |lanes, (_, lane)| lanes | lane);
        let landings = Landings::new(&passed, passed.len().div_ceil(BLOCK), shape, links);
        (!passed.is_empty()).then_some(Self { passed, landings, routes, lame })
    }

    /// The lanes that have no clear route, given a bit for each offset that is visited.
    #[inline(always)]
    pub(super) fn blocked(&self, visited: u64) -> u64 {
        let clear = |&(passed, lane): &(u64, u64)| if passed & visited == 0 { lane } else { 0 };
        self.routes.iter().fold(self.lame, |blocked, route| blocked & !clear(route))
    }
}

fn passed_by(piece: &Piece) -> Vec<Cell> {
    sorted(piece.leaps().iter().flat_map(|&leap| piece.routes(leap)).flatten())
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Every piece that some walker moves as.
pub(super) fn forms(rules: &WalkRules) -> impl Iterator<Item = &Piece> {
    rules.cycles.iter().flat_map(PieceCycle::pieces)
}

/// See [`Pieces::leaps`].
pub(super) fn all_leaps(rules: &WalkRules) -> Vec<Cell> {
    [vec![Cell::default()], sorted(rules.pieces.iter().flat_map(Piece::leaps).copied())].concat()
}

impl Pieces {
    /// Whether the pieces only leap, and fit the tables.
    pub(super) fn fit(rules: &WalkRules) -> bool {
        let fits = |piece: &Piece| {
            piece.rides().is_empty()
                && piece.leaps().len() <= MAX_LANES
                && area_radius(piece, rules.board.lattice(), rules.range) == 0
                && passed_by(piece).len() <= MAX_LANES
        };
        forms(rules).all(fits) && all_leaps(rules).len() <= 1 << LeapId::BITS
    }

    /// Whether two sets of rules have the same tables.
    pub(super) fn are_alike(a: &WalkRules, b: &WalkRules) -> bool {
        let outline =
            |rules: &WalkRules| (rules.board.lattice(), rules.uses(|name| name == Name::Turn));
        a.cycles == b.cycles && outline(a) == outline(b)
    }

    pub(super) fn new(rules: &WalkRules) -> Self {
        let mut different: Vec<&Piece> = Vec::new();
        let mut kind_of = |piece| {
            different.iter().position(|&known| known == piece).unwrap_or_else(|| {
                different.push(piece);
                different.len() - 1
            })
        };
        let cycles = rules
            .cycles
            .iter()
            .map(|cycle| cycle.pieces().iter().map(&mut kind_of).collect())
            .collect();
        let leaps = all_leaps(rules);
        let lanes = different.iter().map(|piece| piece.leaps().len()).fold(1, usize::max);
        let (blocks, lattice) = (lanes.div_ceil(BLOCK), rules.board.lattice());
        let (shape, mut links) = (Shape::tile(lattice), Links::new());
        let origins = |leaps: &[Cell], links: &mut Links| {
            let reversed: Vec<Cell> = leaps.iter().map(|&leap| -leap).collect();
            Landings::new(&reversed, leaps.len().div_ceil(BLOCK), shape, links)
        };
        let turns_after = if rules.uses(|name| name == Name::Turn) { &leaps[..] } else { &[] };
        let kind = |piece: &&Piece| {
            let id = |leap| 1 + leaps[1..].binary_search(leap).expect("they are all listed");
            Kind {
                ids: std::array::from_fn(|lane| piece.leaps().get(lane).map_or(0, id) as LeapId),
                is_leap: std::array::from_fn(|lane| (lane < piece.leaps().len()).into()),
                offsets: Offsets::new(piece.leaps()),
                landings: Landings::new(piece.leaps(), blocks, shape, &mut links),
                origins: origins(piece.leaps(), &mut links),
                turns: turns(lattice, turns_after, piece.leaps()),
                routes: Routes::new(piece, shape, &mut links),
                is_reversible: piece.leaps().iter().all(|&leap| piece.leaps().contains(&-leap)),
            }
        };
        let kinds = different.iter().map(kind).collect();
        Self { origins: origins(&leaps, &mut links), leaps, kinds, cycles, blocks, links }
    }

    /// The kind that a walker moves as when its path has `depth` moves.
    #[inline(always)]
    pub(super) fn kind_of(&self, walker: usize, depth: u64) -> usize {
        match self.cycles[walker][..] {
            [only] => only,
            ref cycle => cycle[(depth % cycle.len() as u64) as usize],
        }
    }

    /// The leap from one cell to another, if some piece has it.
    pub(super) fn id(&self, leap: Cell) -> Option<LeapId> {
        self.leaps[1..].binary_search(&leap).ok().map(|place| place as LeapId + 1)
    }
}

fn turns(lattice: Lattice, befores: &[Cell], leaps: &[Cell]) -> Vec<[i64; MAX_LANES]> {
    let turn = |before, lane: usize| leaps.get(lane).map_or(0, |&leap| lattice.turn(before, leap));
    befores.iter().map(|&before| std::array::from_fn(|lane| turn(before, lane))).collect()
}
