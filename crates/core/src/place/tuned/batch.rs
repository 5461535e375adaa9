//! A batch: thousands of turns, played on the players' lookaheads and then written to the planes.

use super::block::PAGE_CELLS;
use super::commit::commit;
use super::link::{self, Link};
use super::lookahead::{Lookahead, Reach};
use super::plan::Plan;
use super::race::Races;
use super::row::Row;
use super::state::{Player, State};
use super::turns::RacerRow;
use crate::Tuning;
use crate::base::bits::ones_of;
use crate::base::cpu::Cpu;
use crate::base::tuning::place::{self as tuning, cost};
use crate::place::rules::MAX_PLAYERS;

/// Free cells a round are counted in this many parts of a cell.
const PARTS: u64 = 16;

pub(super) struct Batch {
    aheads: Vec<Lookahead>,
    /// The links that are not yet in reach, and the others.
    links: Vec<Link>,
    near: Vec<Link>,
    plan: Plan,
    races: Races,
    reach: Reach,
    most_rounds: u64,
    /// The rounds that the next batch aims for. They are halved while links are many.
    rounds: u64,
    /// The player whose lookahead last had the fewest rounds in it.
    shortest: usize,
    /// The free cells that each player has lately used up in a round, by taking or losing them.
    per_round: Vec<u64>,
    /// The rounds of a step lately, which bounds what one race plays in vain when another stops early.
    recent_rounds: u64,
}

/// What a batch has done.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) turns: u64,
    /// An estimate of its time, in the units of [`cost`].
    pub(super) cost: u64,
}

impl Batch {
    pub(super) fn new(state: &State, tuning: Tuning) -> Self {
        let (most_rounds, pages, cells) = tuning::lookahead(tuning);
        Self {
            aheads: state.players.iter().map(|_| Lookahead::new()).collect(),
            links: Vec::new(),
            plan: Plan::default(),
            races: Races::new(state.players.len()),
            near: Vec::new(),
            reach: Reach { free_cells: 1, pages, cells, board_end: state.end },
            most_rounds,
            rounds: 1,
            shortest: 0,
            per_round: vec![PARTS; state.players.len()],
            recent_rounds: 0,
        }
    }

    /// Makes up to `turns` turns. It makes none if a player has no cell left, or the links are too many.
    #[inline(always)]
    pub(super) fn play(&mut self, state: &mut State, turns: u64, cpu: impl Cpu) -> Outcome {
        let mut outcome = Outcome::default();
        let first_mover = state.turn_state.next;
        if cpu.enter(
            #[inline(always)]
            || self.look_ahead(state, &mut outcome, cpu),
        ) {
            cpu.enter(
                #[inline(always)]
                || self.play_ahead(&mut state.turn_state.next, turns, &mut outcome, cpu),
            );
            cpu.enter(
                #[inline(always)]
                || self.write_back(state, first_mover, outcome.turns, cpu),
            );
        }
        outcome
    }

    /// Reads each player's next free cells and finds the links. It is false if no batch can be played.
    #[inline(always)]
    fn look_ahead(&mut self, state: &mut State, outcome: &mut Outcome, cpu: impl Cpu) -> bool {
        let players = self.aheads.len() as u64;
        let ring = state.board.ring(state.turn_state.settled());
        let ring_len = state.board.ring_start(ring + 1) - state.board.ring_start(ring);
        let wanted = (ring_len * tuning::RING_PERCENT / 100 / players).clamp(1, self.most_rounds);
        let mut rounds = wanted.min(self.rounds);
        let cells = ring_len.min(tuning::CELLS_A_TURN * rounds * players).max(64) as i64;
        let cells = cells.min(self.reach.cells);
        let pages = self.reach.pages.min(cells / PAGE_CELLS + 2);
        // A batch ends with the shortest lookahead, so the others need not be longer.
        let shortest = self.shortest;
        for player in (shortest..self.aheads.len()).chain(0..shortest) {
            let (cursor, floor) = (state.turn_state.cursors[player], state.victims_floor(player));
            let (ahead, per_round) = (&mut self.aheads[player], self.per_round[player]);
            let reach = Reach {
                free_cells: (rounds * per_round).div_ceil(PARTS),
                pages,
                cells,
                ..self.reach
            };
            let Player { blockers, targets, .. } = &mut state.players[player];
            if !ahead.fill(&mut state.window, (blockers, cursor as i64), reach, cpu) {
                return false;
            }
            let enough_for = PARTS * ahead.read_below(ahead.end) / per_round + 1;
            if enough_for < rounds {
                (rounds, self.shortest) = (enough_for, player);
            }
            let looked_up = targets.list(ahead, floor, cpu);
            let listed = (targets.spans.len() + targets.points.len()) as u64;
            outcome.cost += cost::LOOKAHEAD + cost::LEAP * looked_up + listed * players;
        }
        let found =
            link::find(&state.players, &self.aheads, &mut self.links, tuning::MOST_LINKS, cpu);
        outcome.cost += cost::NEW_LINK * self.links.len() as u64;
        self.rounds = match self.links.len() as u64 > tuning::LINKS_A_PLAYER * players {
            true => rounds.div_ceil(2),
            false => 2 * wanted.min(self.rounds),
        };
        found
    }

    /// Plays until a player has used up their lookahead.
    #[inline(always)]
    fn play_ahead(&mut self, mover: &mut usize, turns: u64, outcome: &mut Outcome, cpu: impl Cpu) {
        let players = self.aheads.len() as u64;
        let mut pause = *tuning::SINGLE_ROUNDS.start();
        self.near.clear();
        self.aheads
            .iter_mut()
            .for_each(|ahead| ahead.stop = if self.links.is_empty() { ahead.end } else { 0 });
        while outcome.turns < turns && self.seek(cpu) {
            let is_due = |ahead: &Lookahead| ahead.stop < ahead.end.min(ahead.next + 64);
            if self.aheads.iter().any(is_due) {
                outcome.cost += cost::LINK * self.links.len() as u64;
                self.wake(cpu);
                if !self.seek(cpu) {
                    break;
                }
            }
            let (mut at, mut kept) = (0, 0);
            while let Some(link) = self.near.get_mut(at) {
                if !link.is_passed(&self.aheads) || link.next_conflict(&self.aheads, cpu) {
                    if kept < at {
                        self.near[kept] = self.near[at];
                    }
                    kept += 1;
                }
                at += 1;
            }
            self.near.truncate(kept);
            outcome.cost += cost::STEP * players + cost::LINK * kept as u64;
            let rounds = self.step(*mover, (turns - outcome.turns) / players, cpu);
            outcome.turns += rounds * players;
            outcome.cost += std::mem::take(&mut self.races.cost);
            if rounds >= tuning::SHORTEST_STEP {
                pause = *tuning::SINGLE_ROUNDS.start();
            } else {
                let wanted = (pause * players).min(turns - outcome.turns);
                let made = self.single_turns(mover, wanted, cpu);
                outcome.turns += made;
                outcome.cost += made * (cost::LINK + kept as u64 / players);
                pause = (2 * pause).min(*tuning::SINGLE_ROUNDS.end());
            }
        }
    }

    /// Moves every player on to a free cell, and says whether all have one.
    #[inline(always)]
    fn seek(&mut self, cpu: impl Cpu) -> bool {
        let mut found = true;
        for ahead in &mut self.aheads {
            found &= ahead.seek(cpu);
        }
        found
    }

    /// Moves the links that have come in reach to `near`, and stops the players short of the others.
    #[inline(always)]
    fn wake(&mut self, cpu: impl Cpu) {
        let Self { aheads, links, near, .. } = self;
        let (mut nexts, mut stops) = ([0; MAX_PLAYERS], [0; MAX_PLAYERS]);
        for (player, ahead) in aheads.iter().enumerate() {
            (nexts[player], stops[player]) = (ahead.next, ahead.end);
        }
        let (mut at, known) = (0, near.len());
        while let Some(link) = links.get(at) {
            let (attacker, victim) = (link.attacker % MAX_PLAYERS, link.victim % MAX_PLAYERS);
            let (target, own) = (link.span.target(link.conflict), nexts[attacker]);
            let (to_source, to_target) = (link.conflict - own, target - nexts[victim]);
            // Such a link would soon stop a race that it could be part of.
            let is_running = (link.span.start <= own)
                & (own + 1 < link.span.end)
                & ((to_source - to_target).abs() < tuning::NEAR_LINK);
            if (to_source.max(to_target) < tuning::NEAR_LINK) | is_running | link.span.reversed {
                link.apply(aheads, cpu);
                near.push(links.swap_remove(at));
            } else {
                let (player, place) = std::hint::select_unpredictable(
                    to_source >= to_target,
                    (attacker, link.conflict),
                    (victim, target),
                );
                stops[player] = stops[player].min(place);
                at += 1;
            }
        }
        aheads.iter_mut().zip(stops).for_each(|(ahead, stop)| ahead.stop = stop);
        if near.len() > known {
            near.sort_by_key(|link| link.attacker);
        }
    }

    /// Plays as many whole rounds, up to `most`, as every player can within their limit.
    #[inline(always)]
    fn step(&mut self, mover: usize, most: u64, cpu: impl Cpu) -> u64 {
        let Self { aheads, near: links, plan, races, .. } = self;
        plan.make(aheads, links);
        let (mut rounds, mut racers) = (most, 0);
        for (part, ahead) in plan.parts.iter().zip(aheads.iter()) {
            racers |= part.group;
            if part.limit <= ahead.next {
                return 0;
            }
        }
        let others = (u64::MAX >> (64 - aheads.len())) & !racers;
        for player in ones_of(others) {
            rounds = rounds.min(aheads[player].free_below(plan.parts[player].limit, cpu));
        }
        if rounds == 0 {
            return 0;
        }
        races.clear();
        let mut waiting = racers;
        while waiting != 0 {
            let group = plan.parts[waiting.trailing_zeros() as usize].group;
            waiting &= !group;
            if waiting != 0 {
                rounds = rounds.min(2 * self.recent_rounds + tuning::SPARE_ROUNDS);
            }
            rounds = races.play((plan, group, mover), rounds, aheads, cpu);
            if rounds == 0 {
                return 0;
            }
        }
        self.recent_rounds = (3 * self.recent_rounds + rounds) / 4;
        races.keep(rounds, aheads, cpu);
        for player in ones_of(others) {
            aheads[player].take(rounds, cpu);
        }
        for link in links.iter() {
            if link.conflict < aheads[link.attacker].next {
                link.apply(aheads, cpu);
            }
        }
        rounds
    }

    /// Makes up to `turns` turns one by one, and returns their count.
    #[inline(always)]
    fn single_turns(&mut self, mover: &mut usize, turns: u64, cpu: impl Cpu) -> u64 {
        let (aheads, links) = (&mut self.aheads[..], &self.near[..]);
        let mut at = links.partition_point(|link| link.attacker < *mover);
        for made in 0..turns {
            let ahead = &mut aheads[*mover];
            if !ahead.seek(cpu) || ahead.next >= ahead.stop {
                return made;
            }
            let source = ahead.next;
            ahead.take_up_to(source + 1);
            while let Some(link) = links.get(at).filter(|link| link.attacker == *mover) {
                link.apply_piece(source, aheads);
                at += 1;
            }
            *mover += 1;
            if *mover == aheads.len() {
                (*mover, at) = (0, 0);
            }
        }
        turns
    }

    /// Puts the pieces of `turns` turns on the planes.
    #[inline(always)]
    fn write_back(&mut self, state: &mut State, first_mover: usize, turns: u64, cpu: impl Cpu) {
        let players = self.aheads.len();
        let (rounds, more) = (turns / players as u64, (turns % players as u64) as usize);
        let mut movers = 0u64;
        for (player, ahead) in self.aheads.iter_mut().enumerate() {
            let wait = if player < first_mover { player + players } else { player } - first_mover;
            let pieces = rounds + u64::from(wait < more);
            if pieces > 0 {
                state.turn_state.placed[player] += pieces;
                state.turn_state.cursors[player] = (ahead.origin + ahead.cursor) as u64;
                movers |= 1 << player;
                let used = (PARTS * ahead.read_below(ahead.cursor) / pieces)
                    .clamp(PARTS, PARTS * (players as u64 + 1));
                self.per_round[player] = (self.per_round[player] + used) / 2;
            }
        }
        for player in ones_of(movers) {
            let (floor, targets) = (state.victims_floor(player), &state.players[player].targets);
            let ahead = &self.aheads[player];
            commit(&mut state.window, player, (ahead, targets), floor, cpu);
        }
        state.window.forget_attacks(state.turn_state.settled() as i64);
    }

    pub(super) fn memory(&self) -> usize {
        self.aheads.len() * (size_of::<Row>() * 17 / 16 + size_of::<RacerRow>())
            + self.links.capacity() * size_of::<Link>()
    }
}
