//! What every placement engine shares: goals, slices, counts and checkpoints.
//!
//! An engine is only a [`PlacementEngine`], which places pieces and remembers the recent ones. Each player's
//! cursor only moves forward, so the cells below every cursor are final.

use std::io;

use super::{PlaceRules, PlaceSummary};
use crate::base::bisect::bisect;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::engine::Engine;
use crate::{Goal, Owners, Position, Result, Slice, Status, Turn, Wants};

/// Whose turn it is, and where each player stands. Players count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TurnState {
    /// The player to move.
    pub(super) next: usize,
    /// The pieces that each player has placed.
    pub(super) placed: Vec<u64>,
    /// For each player, one more than the index of their last piece; or the board's size, once a
    /// bounded board has no cell left for them.
    pub(super) cursors: Vec<u64>,
}

impl TurnState {
    pub(super) fn new(players: usize) -> Self {
        Self { next: 0, placed: vec![0; players], cursors: vec![0; players] }
    }

    pub(super) fn turns(&self) -> u64 {
        self.placed.iter().sum()
    }

    /// The count of cells that are final.
    pub(super) fn settled(&self) -> u64 {
        self.cursors.iter().copied().min().unwrap_or(0)
    }

    /// The highest cursor.
    pub(super) fn frontier(&self) -> u64 {
        self.cursors.iter().copied().max().unwrap_or(0)
    }
}

/// The part of an engine that places pieces.
pub(super) trait PlacementEngine: Send {
    fn turn_state(&self) -> &TurnState;

    /// Makes up to `turns` turns. It may stop early, to keep its work near `work` cells or once
    /// `cells` cells are final, but it always makes progress. A player with no cell left passes.
    fn play(&mut self, turns: u64, cells: u64, work: u64) -> Result<()>;

    /// Sets bit `i` of the zeroed `out` if `player` owns cell `start + i`, for each `i < len`.
    /// `start` is at least the last argument of [`forget`](Self::forget).
    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]);

    /// `player`'s pieces on the cells from `start` on, if it has them as a list. Sparse pieces
    /// then cost no scan of the cells between them.
    fn list_from(&self, _player: usize, _start: u64) -> Option<Vec<u64>> {
        None
    }

    /// The count of `player`'s pieces on the cells from `start` on.
    fn count_from(&self, player: usize, start: u64) -> u64;

    /// Allows it to drop the cells below `index` that no longer bear on the game.
    fn forget(&mut self, index: u64);

    /// Writes the pieces that a restored engine needs: those from `keep` on, and those that attack there.
    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()>;

    /// The cells that take some ten milliseconds.
    fn stride(&self) -> u64;

    fn name(&self) -> &'static str;

    fn memory(&self) -> u64;
}

/// The most cells in one piece of [`Game::unsettled`] or one scan for turns.
const CHUNK: u64 = 1 << 22;

/// An engine, with the count of the cells that it has handed out.
pub(crate) struct Game {
    engine: Box<dyn PlacementEngine>,
    /// The board's size.
    end: u64,
    /// The cells that slices have covered.
    covered: u64,
    /// Whether the last goal was a count of turns, so that the summary runs to the farthest piece.
    by_turns: bool,
}

impl Game {
    pub(super) fn new(rules: &PlaceRules, engine: Box<dyn PlacementEngine>) -> Self {
        Self { engine, end: rules.end(), covered: 0, by_turns: false }
    }

    /// Reads what `save` wrote. `engine` reads the engine's own part, given the cells covered.
    pub(super) fn restore(
        rules: &PlaceRules,
        input: &mut Reader,
        engine: impl FnOnce(TurnState, u64, &mut Reader) -> Result<Box<dyn PlacementEngine>>,
    ) -> Result<Self> {
        let players = rules.pieces.len();
        let end = rules.end();
        let (covered, by_turns) = (input.word()?, input.at_most(1)? == 1);
        let next = input.at_most(players as u64 - 1)? as usize;
        let turn_state = TurnState { next, placed: input.words()?, cursors: input.words()? };
        let total = turn_state.placed.iter().try_fold(0u64, |sum, &placed| sum.checked_add(placed));
        let sound = (turn_state.placed.len(), turn_state.cursors.len()) == (players, players)
            && covered <= turn_state.settled()
            && turn_state.frontier() <= end
            && total.is_some_and(|total| total <= turn_state.frontier());
        if !sound {
            return Err(damaged());
        }
        let game =
            Self { covered, by_turns, ..Self::new(rules, engine(turn_state, covered, input)?) };
        let placed = game.engine.turn_state().placed.iter().enumerate();
        let earlier =
            placed.map(|(p, placed)| placed.checked_sub(game.engine.count_from(p, covered)));
        match earlier.sum::<Option<u64>>() {
            Some(earlier) if earlier <= covered => Ok(game),
            _ => Err(damaged()),
        }
    }

    pub(crate) fn summary(&self) -> PlaceSummary {
        let turn_state = self.engine.turn_state();
        let cells = if self.by_turns { self.extent() } else { self.covered };
        let placed = turn_state.placed.iter().enumerate();
        let pieces = placed.map(|(p, placed)| placed - self.engine.count_from(p, cells)).collect();
        PlaceSummary::new(cells, self.covered, pieces)
    }

    /// Reads some cells from `from` on, as they stand now. It is false past the farthest piece.
    pub(crate) fn unsettled(&self, from: u64, owners: &mut Owners) -> bool {
        let len = self.extent().saturating_sub(from).min(CHUNK);
        self.read(from, len, owners);
        len > 0
    }

    /// The count of cells that are covered, or lie no further than the farthest piece.
    fn extent(&self) -> u64 {
        let turn_state = self.engine.turn_state();
        if turn_state.frontier() < self.end {
            return turn_state.frontier();
        }
        // A player who has passed has a cursor at the board's end, so search for the last piece.
        let is_bare =
            |from| (0..turn_state.placed.len()).all(|p| self.engine.count_from(p, from) == 0);
        bisect(self.covered..self.end, is_bare)
    }

    fn read(&self, start: u64, len: u64, owners: &mut Owners) {
        owners.reset(self.engine.turn_state().placed.len(), start, len);
        for (player, plane) in owners.planes.iter_mut().enumerate() {
            self.engine.read(player, start, len, plane);
        }
    }

    /// Lists the turns made since `before`. A player's pieces lie in the order of their turns, so
    /// the board alone tells them.
    fn list_turns(&self, before: &TurnState, turns: &mut Vec<Turn>) {
        let now = self.engine.turn_state();
        let players = now.placed.len();
        let mut words = Vec::new();
        let mut taken: Vec<_> = (0..players)
            .map(|p| {
                if let Some(cells) = self.engine.list_from(p, before.cursors[p]) {
                    return cells.into_iter();
                }
                let mut cells = Vec::new();
                for start in (before.cursors[p]..now.cursors[p]).step_by(CHUNK as usize) {
                    let len = CHUNK.min(now.cursors[p] - start);
                    words.clear();
                    words.resize(len.div_ceil(64) as usize, 0);
                    self.engine.read(p, start, len, &mut words);
                    cells.extend(crate::base::bits::ones(&words).map(|offset| start + offset));
                }
                cells.into_iter()
            })
            .collect();
        let in_order = (0..players).cycle().skip(before.next);
        let made =
            in_order.filter_map(|p| Some(Turn { index: taken[p].next()?, player: p as u8 + 1 }));
        turns.extend(made.take((now.turns() - before.turns()) as usize));
    }
}

impl Engine for Game {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        self.by_turns = matches!(goal, Goal::Turns(_));
        let (turns, cells) = match goal {
            Goal::Turns(turns) => (turns, self.end),
            Goal::Cells(cells) => (u64::MAX, cells.clamp(self.covered, self.end)),
            _ => (u64::MAX, self.end),
        };
        let before = self.engine.turn_state().clone();
        // Sparse pieces make many cells final at once. Those are handed out before any more play.
        let backlog = slice.wants.has(Wants::CELLS) && before.settled() > self.covered + work;
        if !backlog && before.turns() < turns && before.settled() < cells {
            self.engine.play(turns - before.turns(), cells, work)?;
            if slice.wants.has(Wants::EVENTS) {
                self.list_turns(&before, &mut slice.turns);
            }
        }
        let turn_state = self.engine.turn_state();
        let (made, settled) = (turn_state.turns(), turn_state.settled().min(cells));
        let mut len = settled - self.covered;
        if slice.wants.has(Wants::CELLS) {
            len = len.min(2 * work);
            self.read(self.covered, len, &mut slice.owners);
        }
        self.covered += len;
        self.engine.forget(self.covered);
        Ok(if self.covered == self.end {
            Status::Ended
        } else if self.covered == cells || (made >= turns && self.covered == settled) {
            Status::Reached
        } else {
            Status::Running
        })
    }

    fn stride(&self) -> u64 {
        self.engine.stride()
    }

    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn position(&self) -> Position {
        Position { cells: self.covered, turns: self.engine.turn_state().turns(), moves: 0 }
    }

    fn memory(&self) -> u64 {
        self.engine.memory()
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        let turn_state = self.engine.turn_state();
        out.word(self.covered)?;
        out.word(self.by_turns.into())?;
        out.word(turn_state.next as u64)?;
        out.words(&turn_state.placed)?;
        out.words(&turn_state.cursors)?;
        self.engine.save(self.covered, out)
    }
}
