//! What every placement engine shares: goals, slices, counts and checkpoints.
//!
//! A [`PlacementEngine`] only places pieces and remembers the recent ones. Each player's
//! cursor only moves forward, so the cells below every cursor are final.

use std::collections::TryReserveError;
use std::io;

use super::{PlaceRules, PlaceSummary};
use crate::base::bisect::bisect;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::engine::Engine;
use crate::{Error, Goal, Owners, Position, Result, Slice, Status, Turn, Wants};

/// Whose turn it is, and where each player stands. Players count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TurnState {
    /// The place in the turn order of the player to move. In a plain game that is the player.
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

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(self.next as u64)?;
        out.words(&self.placed)?;
        out.words(&self.cursors)
    }

    /// Reads what [`save`](Self::save) wrote.
    pub(super) fn load(rules: &PlaceRules, input: &mut Reader) -> Result<Self> {
        let players = rules.pieces.len();
        let next = input.at_most(rules.order.len() as u64 - 1)? as usize;
        let state = Self { next, placed: input.words()?, cursors: input.words()? };
        let total = state.placed.iter().try_fold(0u64, |sum, &placed| sum.checked_add(placed));
        let sound = (state.placed.len(), state.cursors.len()) == (players, players)
            && state.frontier() <= rules.end()
            && total.is_some_and(|total| total <= state.frontier());
        sound.then_some(state).ok_or_else(damaged)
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

    /// Whether it saves [slots](super::unrolled) in place of players.
    fn is_unrolled(&self) -> bool {
        false
    }

    /// The cells that take some ten milliseconds.
    fn stride(&self) -> u64;

    fn name(&self) -> &'static str;

    fn memory(&self) -> u64;
}

/// Fails unless the limit on memory lets a vector of `T` grow from `capacity` to hold `len`.
pub(super) fn admit_growth<T>(capacity: usize, len: usize) -> Result<()> {
    if len <= capacity {
        return Ok(());
    }
    let more = len.max(capacity.saturating_mul(2)) - capacity;
    crate::base::memory::admit((more as u64).saturating_mul(size_of::<T>() as u64))
}

pub(super) fn out_of_memory(_: TryReserveError) -> Error {
    Error::because(
        crate::Reason::Memory,
        "the pieces attack too far ahead for the memory at hand; try shorter leaps",
    )
}

/// The most cells in one piece of [`Game::unsettled`] or one scan for turns.
const CHUNK: u64 = 1 << 22;

/// An engine, with the count of the cells that it has handed out.
pub(crate) struct Game {
    rules: PlaceRules,
    engine: Box<dyn PlacementEngine>,
    /// The board's size.
    end: u64,
    /// The cells that slices have covered.
    covered: u64,
    /// Whether the last goal was a count of turns, so that the summary runs to the farthest piece.
    by_turns: bool,
    /// A fault of `--only`, which waits until the cells before it are handed out.
    fault: Option<Error>,
}

impl Game {
    pub(super) fn new(rules: &PlaceRules, engine: Box<dyn PlacementEngine>) -> Self {
        let (end, rules) = (rules.end(), rules.clone());
        Self { rules, engine, end, covered: 0, by_turns: false, fault: None }
    }

    /// Reads what `save` wrote. `engine` reads the engine's own part, given the cells covered.
    pub(super) fn restore(
        rules: &PlaceRules,
        input: &mut Reader,
        engine: impl FnOnce(TurnState, u64, &mut Reader) -> Result<Box<dyn PlacementEngine>>,
    ) -> Result<Self> {
        let (covered, by_turns) = (input.word()?, input.at_most(1)? == 1);
        let turn_state = TurnState::load(rules, input)?;
        if covered > turn_state.settled() {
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
        PlaceSummary::new(&self.rules, cells, self.covered, pieces)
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
        let in_order = self.rules.order.iter().copied().cycle().skip(before.next);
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
        if self.fault.is_none() && !backlog && before.turns() < turns && before.settled() < cells {
            match self.engine.play(turns - before.turns(), cells, work) {
                Err(fault) if self.rules.only.is_some() => self.fault = Some(fault),
                outcome => outcome?,
            }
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
        if let Some(fault) = self.fault.take_if(|_| self.covered == settled) {
            return Err(fault);
        }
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
        if let Some(fault) = &self.fault {
            return Err(io::Error::other(fault.clone()));
        }
        out.word(self.covered)?;
        out.word(self.by_turns.into())?;
        self.engine.turn_state().save(out)?;
        if !self.rules.is_plain() {
            out.word(self.engine.is_unrolled().into())?;
        }
        self.engine.save(self.covered, out)
    }
}
