//! The reference search for a walker's best move. It remembers nothing from one move to the next.
//!
//! Round 0 tries every leap. Round r tries step r of each ride, and the cells of the piece's area that
//! are r steps away. The rounds end when no farther cell can tie with the best move in its first key.

use super::WalkRules;
use super::engine::REFERENCE_TAG;
use super::evaluator::MoveEvaluator;
use super::far_moves::{FirstKey, MAX_SEARCH, area_radius, search_limit_error, shell};
use super::limit::{is_past_limit, limit_error};
use super::norm_rules::Norm;
use super::turns::{MoveSearch, Outcome};
use super::walk_state::{Site, WalkState};
use crate::board::{Bounds, Cell};
use crate::{Error, Result, Tuning};

#[derive(Default)]
pub(super) struct Reference {
    round: i64,
    radius: i64,
    /// The rides that go on. Under `--ride-to first`, a fault in a test leaves it unknown whether the
    /// ride stops there, so the cells beyond have that fault too.
    rides: Vec<(Cell, Option<Error>)>,
    best: Option<(Rank, Result<Site>)>,
    /// The keys of the move that is being tried.
    keys: Vec<i64>,
    looked_at: u64,
}

/// The first key, whether the move has no fault, and all its keys. The least wins.
type Rank = (i64, bool, Vec<i64>);

/// The best move, if there is one, or the fault that the rules meet in finding it.
pub(super) fn best_move(evaluator: &mut MoveEvaluator<impl WalkState>) -> Result<Option<Site>> {
    let mut search = Reference::default();
    while search.play_round(evaluator)? {}
    search.finish()
}

impl Reference {
    /// Plays the next round, and says whether another is needed.
    fn play_round(&mut self, evaluator: &mut MoveEvaluator<impl WalkState>) -> Result<bool> {
        let (rules, piece, from) = (evaluator.rules, evaluator.piece, evaluator.from.cell);
        let lattice = rules.board.lattice();
        if self.round == 0 {
            self.radius = area_radius(piece, lattice, rules.range);
            self.rides = piece.rides().iter().map(|&ride| (ride, None)).collect();
            for &leap in piece.leaps() {
                if lattice.chebyshev(leap) > self.radius && !evaluator.is_blocked(leap) {
                    self.try_leap(evaluator, from + leap)?;
                }
            }
        } else {
            let mut rides = std::mem::take(&mut self.rides);
            rides.retain_mut(|(ride, fault)| self.try_ride(evaluator, *ride, fault));
            self.rides = rides;
            if self.round <= self.radius {
                for jump in shell(lattice, self.round) {
                    if lattice.chebyshev(jump) <= self.radius {
                        self.try_far(evaluator, from + jump, &mut None);
                    }
                }
            }
        }
        if self.looked_at > MAX_SEARCH {
            return Err(search_limit_error(evaluator.state.moves()));
        }
        self.round += 1;
        let moves_left = self.round <= self.radius || !self.rides.is_empty();
        // Any round may be the last, so it is enough to ask now and then.
        let ask = self.round < 16 || self.round % 8 == 0;
        Ok(moves_left && !(ask && self.round > self.last_round(rules, from)))
    }

    /// The best move or its fault. The next round is then round 0 of a new search.
    fn finish(&mut self) -> Result<Option<Site>> {
        (self.round, self.looked_at) = (0, 0);
        self.best.take().map(|(_, found)| found).transpose()
    }

    /// The most king's steps from the walker to a cell that could tie with the best move.
    fn last_round(&self, rules: &WalkRules, from: Cell) -> i64 {
        let (board, lattice) = (rules.board, rules.board.lattice());
        let across = |bounds: Bounds| {
            bounds.corners().map(|corner| lattice.chebyshev(corner - from)).max().unwrap_or(0)
        };
        // On every lattice, r king's steps have a squared length of at least r² / 2.
        let steps = |square: i64| square.saturating_mul(2).isqrt();
        let key = self.best.as_ref().map_or(i64::MAX, |((key, ..), _)| *key);
        let to_ties = match rules.first_key {
            _ if key == i64::MAX => i64::MAX,
            FirstKey::Other => i64::MAX,
            FirstKey::Distance => steps(key),
            FirstKey::Norm(Norm::Number) => across(board.bounds(key as u64 + 1)),
            FirstKey::Norm(Norm::Euclid) => lattice.chebyshev(from) + steps(key),
            FirstKey::Norm(_) => lattice.chebyshev(from) + key,
        };
        board.size().map_or(to_ties, |size| to_ties.min(across(board.bounds(size))))
    }

    /// Tries a leap. A fault in it ends the search at once.
    fn try_leap(&mut self, evaluator: &mut MoveEvaluator<impl WalkState>, to: Cell) -> Result<()> {
        let Some((key, site)) = self.open_site(evaluator, to) else { return Ok(()) };
        if evaluator.failed(&evaluator.rules.tests, site)?.is_none() {
            evaluator.rank(site, &mut self.keys)?;
            self.record(key, Ok(site));
        }
        Ok(())
    }

    /// Tries this round's step of a ride, and says whether the ride goes on.
    fn try_ride(
        &mut self,
        evaluator: &mut MoveEvaluator<impl WalkState>,
        ride: Cell,
        fault: &mut Option<Error>,
    ) -> bool {
        let (rules, to) = (evaluator.rules, evaluator.from.cell + ride * self.round);
        let passed = self.try_far(evaluator, to, fault);
        if !rules.rides_to_first {
            *fault = None;
        }
        let stops = rules.rides_to_first && passed;
        // Then no later cell has a lesser first key than the fault.
        let faulty = fault.is_some() && rules.first_key == FirstKey::Other;
        let blocked = evaluator.piece.slides(ride) && evaluator.state.visits(to) > 0;
        // An unbounded board is convex, so a ride does not come back to it.
        let left = rules.board.size().is_none() && rules.board.index(to).is_none();
        !(stops || faulty || blocked || left || Some(self.round) == rules.range)
    }

    /// Tries a far move, and says whether it passed the tests. `fault` gets any fault in them, and if
    /// it has one already then that is the move's.
    fn try_far(
        &mut self,
        evaluator: &mut MoveEvaluator<impl WalkState>,
        to: Cell,
        fault: &mut Option<Error>,
    ) -> bool {
        let rules = evaluator.rules;
        let Some((key, site)) = self.open_site(evaluator, to) else { return false };
        let beaten = self.best.as_ref().is_some_and(|((best, ..), _)| key > *best);
        if beaten && !rules.rides_to_first {
            return false;
        }
        let tested = match fault.clone() {
            Some(fault) => Err(fault),
            None => evaluator.failed(&rules.tests, site).map(|test| test.is_none()),
        };
        let found = match tested {
            Ok(false) => return false,
            Ok(true) => evaluator.rank(site, &mut self.keys).map(|()| site),
            Err(_) if matches!(evaluator.failed(&rules.cell_tests, site), Ok(Some(_))) => {
                return false;
            }
            Err(error) => Err(fault.insert(error).clone()),
        };
        if found.is_err() {
            self.keys = vec![site.index as i64];
        }
        self.record(key, found);
        fault.is_none()
    }

    /// A cell's first key and site, if it is on the board and has a visit left. A cell past the highest
    /// number is recorded as a fault.
    fn open_site(
        &mut self,
        evaluator: &mut MoveEvaluator<impl WalkState>,
        cell: Cell,
    ) -> Option<(i64, Site)> {
        let (WalkRules { board, first_key, .. }, from) = (evaluator.rules, evaluator.from.cell);
        let key = |index| first_key.of(board.lattice(), from, cell, index);
        self.looked_at += 1;
        evaluator.effort += 2;
        if evaluator.is_used_up(cell) {
            return None;
        }
        let index = board.index(cell);
        if index.is_none() && is_past_limit(*board, cell) {
            self.keys = vec![i64::MAX];
            self.record(key(i64::MAX as u64), Err(limit_error(evaluator.state.moves() + 1)));
        }
        index.map(|index| (key(index), Site { index, cell }))
    }

    /// Keeps a move that has `self.keys`, or a fault, if it is the best so far.
    fn record(&mut self, key: i64, found: Result<Site>) {
        let rank = (key, found.is_ok(), std::mem::take(&mut self.keys));
        let beaten = match &self.best {
            Some((best, _)) if *best <= rank => Some(rank),
            _ => self.best.replace((rank, found)).map(|(rank, _)| rank),
        };
        self.keys = beaten.map_or_else(Vec::new, |(.., keys)| keys);
    }
}

impl MoveSearch for Reference {
    const NAME: &str = "reference";
    const TAG: u64 = REFERENCE_TAG;

    fn new(_: &WalkRules, _: Tuning) -> Self {
        Self::default()
    }

    fn run(&mut self, evaluator: &mut MoveEvaluator, budget: u64) -> Result<Outcome> {
        while evaluator.effort <= budget {
            if !self.play_round(evaluator)? {
                return Ok(self.finish()?.map_or(Outcome::NoMove, Outcome::Best));
            }
        }
        Ok(Outcome::Paused)
    }

    fn abandon(&mut self) {
        *self = Self::default();
    }
}
