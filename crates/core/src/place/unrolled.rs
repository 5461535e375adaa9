//! Changing pieces and turn orders, played by an engine that knows of neither.
//!
//! After some turns the order and every cycle of pieces start again together. Give each turn of that
//! period to a player of its own, a *slot*, with that turn's piece. A slot is blocked by all the
//! slots of its player's enemies. Whether a cell is free then depends only on the slot's player, so
//! the slots, taking one turn each in order, fill the same cells as the players would.

use std::io;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState};
use super::rules::MAX_PLAYERS;
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::piece::PieceCycle;

/// Some rules as a plain game of slots.
pub(super) struct Slots {
    /// The plain game.
    pub(super) rules: PlaceRules,
    /// The player that each slot plays for.
    players: Vec<usize>,
    /// The length of the turn order.
    order: usize,
}

impl Slots {
    /// `None` if the rules bar cells, or their period has more turns than a game can have players.
    pub(super) fn of(rules: &PlaceRules) -> Option<Self> {
        let (mut players, mut pieces) = (Vec::new(), Vec::new());
        let mut turns = vec![0; rules.cycles.len()];
        loop {
            if rules.only.is_some() || players.len() + rules.order.len() > MAX_PLAYERS {
                return None;
            }
            for &player in &rules.order {
                players.push(player);
                pieces.push(rules.cycles[player].at(turns[player]).clone());
                turns[player] += 1;
            }
            let mut cycles = rules.cycles.iter().zip(&turns);
            if cycles.all(|(cycle, turns)| turns % cycle.pieces().len() as u64 == 0) {
                break;
            }
        }
        let enemies_of = |&player: &usize| {
            let blocks = |enemy: usize| rules.enemies[player] >> enemy & 1;
            players.iter().rev().fold(0, |slots, &enemy| slots << 1 | blocks(enemy))
        };
        let plain = PlaceRules {
            cycles: pieces.iter().cloned().map(PieceCycle::from).collect(),
            pieces,
            enemies: players.iter().map(enemies_of).collect(),
            order: (0..players.len()).collect(),
            ..rules.clone()
        };
        Some(Self { rules: plain, players, order: rules.order.len() })
    }

    /// The slots that play for `player`.
    fn of_player(&self, player: usize) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(move |&slot| self.players[slot] == player)
    }

    /// Where the players stand, given where the slots do.
    fn merge(&self, slots: &TurnState) -> TurnState {
        let mut merged = TurnState::new(self.players.iter().max().map_or(0, |last| last + 1));
        merged.next = slots.next % self.order;
        for (slot, &player) in self.players.iter().enumerate() {
            merged.placed[player] += slots.placed[slot];
            merged.cursors[player] = merged.cursors[player].max(slots.cursors[slot]);
        }
        merged
    }
}

/// An engine that plays the slots, seen as one that plays the players.
pub(super) struct Unrolled {
    slots: Slots,
    engine: Box<dyn PlacementEngine>,
    turn_state: TurnState,
}

impl Unrolled {
    pub(super) fn new(slots: Slots, engine: Box<dyn PlacementEngine>) -> Self {
        Self { turn_state: slots.merge(engine.turn_state()), slots, engine }
    }

    /// Reads what `save` wrote where the players stood at `turn_state`. `restore` reads the part of
    /// the engine that plays the slots.
    pub(super) fn load(
        slots: Slots,
        turn_state: &TurnState,
        keep: u64,
        input: &mut Reader,
        restore: impl FnOnce(
            &PlaceRules,
            TurnState,
            u64,
            &mut Reader,
        ) -> Result<Box<dyn PlacementEngine>>,
    ) -> Result<Self> {
        let of_slots = TurnState::load(&slots.rules, input)?;
        if slots.merge(&of_slots) != *turn_state {
            return Err(damaged());
        }
        let keep = keep.min(of_slots.settled());
        let engine = restore(&slots.rules, of_slots, keep, input)?;
        Ok(Self::new(slots, engine))
    }

    /// A slot's cursor lags behind its player's, so the engine needs some cells that are final.
    fn needed_from(&self, index: u64) -> u64 {
        index.min(self.engine.turn_state().settled())
    }
}

impl PlacementEngine for Unrolled {
    fn turn_state(&self) -> &TurnState {
        &self.turn_state
    }

    fn play(&mut self, turns: u64, cells: u64, work: u64) -> Result<()> {
        self.engine.play(turns, cells, work)?;
        self.turn_state = self.slots.merge(self.engine.turn_state());
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let mut words = vec![0; out.len()];
        for slot in self.slots.of_player(player) {
            self.engine.read(slot, start, len, &mut words);
            out.iter_mut().zip(&mut words).for_each(|(out, word)| *out |= std::mem::take(word));
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.slots.of_player(player).map(|slot| self.engine.count_from(slot, start)).sum()
    }

    fn forget(&mut self, index: u64) {
        self.engine.forget(self.needed_from(index));
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        self.engine.turn_state().save(out)?;
        self.engine.save(self.needed_from(keep), out)
    }

    fn is_unrolled(&self) -> bool {
        true
    }

    fn stride(&self) -> u64 {
        self.engine.stride()
    }

    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn memory(&self) -> u64 {
        self.engine.memory()
    }
}
