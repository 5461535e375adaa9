//! A race: turn-by-turn play for a group of players who are side by side.
//!
//! The racers count their cells in common *columns*, in which each link between them is a short,
//! fixed distance. This file sets a race up, on copies of the racers' free cells. [`Turns`] plays it.

use super::block::{BLOCK_CELLS, below};
use super::lookahead::Lookahead;
use super::plan::Plan;
use super::row::{MARGIN, Row};
use super::turns::{Racer, Turns};
use crate::base::bits::ones_of;
use crate::base::cpu::Cpu;
use crate::base::tuning::place::{LONGEST_RACE, cost};
use crate::base::vector::Vector;

/// The races of one step. They change nothing until [`keep`](Self::keep) is called.
pub(super) struct Races {
    /// Each racer's player, and how much their places exceed their columns; group after group.
    players: Vec<(usize, i64)>,
    /// In the same order. Those past the end of `players` are spare.
    racers: Vec<Racer>,
    spared: Vec<u64>,
    moved: Vec<[u64; 2]>,
    /// An estimate of the time that races have taken since it was last cleared.
    pub(super) cost: u64,
}

impl Races {
    pub(super) fn new(players: usize) -> Self {
        let racers = (0..players).map(|_| Racer { cells: Row::new(), next: 0, limit: 0 }).collect();
        let moved = vec![[0; 2]; players * players];
        Self { players: Vec::new(), racers, spared: vec![0; players * players], moved, cost: 0 }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.players.clear();
    }

    /// Plays up to `rounds` rounds for `group`, in which `mover` or the next after them begins.
    /// Returns the count of whole rounds.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        (plan, group, mover): (&Plan, u64, usize),
        rounds: u64,
        aheads: &[Lookahead],
        cpu: impl Cpu,
    ) -> u64 {
        let (first, size) = (self.players.len(), group.count_ones() as usize);
        let in_turn_order = group.rotate_right(mover as u32);
        let order = |player| (in_turn_order & below(player as i64 - mover as i64)).count_ones();
        let spared = &mut self.spared[..size * size];
        spared.fill(u64::MAX);
        (0..size).for_each(|racer| spared[racer * size + racer] = !1);
        let (mut back, mut forward) = (0, 0);
        for &(attacker, victim, along) in &plan.race_links {
            if group >> attacker & 1 != 0 {
                let pair = order(attacker) as usize * size + order(victim) as usize;
                spared[pair] &= !(1 << (along & 63));
                (back, forward) = (back.max(-along), forward.max(along));
            }
        }
        let column = |player: usize| aheads[player].next - plan.parts[player].shift;
        let start = ones_of(group).fold(i64::MAX, |lowest, player| lowest.min(column(player)));
        let racers = &mut self.racers[first..first + size];
        let (mut same_cells, mut first_index) = (back == 0 && forward == 0, None);
        for (racer, turn) in racers.iter_mut().zip(ones_of(in_turn_order)) {
            let player = (turn + mover) % 64;
            let (ahead, part) = (&aheads[player], plan.parts[player]);
            let shift = part.shift + start - MARGIN;
            self.players.push((player, shift));
            same_cells &= *first_index.get_or_insert(ahead.origin + shift) == ahead.origin + shift;
            racer.next = ahead.next - shift;
            racer.limit = (part.limit - shift).min(racer.next + LONGEST_RACE);
            let mut at = racer.next & -BLOCK_CELLS;
            while at < racer.limit {
                *racer.cells.words_mut(at) = ahead.cells.block_at(at + shift, cpu).words();
                at += BLOCK_CELLS;
            }
        }
        let moved = &mut self.moved[..size * size];
        let played = Turns { racers, spared, moved, back, forward, same_cells }.play(rounds, cpu);
        self.cost += (cost::RACE + played) * (size * size) as u64;
        played.min(rounds)
    }

    /// Gives every racer the pieces of their first `rounds` rounds.
    #[inline(always)]
    pub(super) fn keep(&self, rounds: u64, aheads: &mut [Lookahead], cpu: impl Cpu) {
        for (&(player, shift), racer) in self.players.iter().zip(&self.racers) {
            let ahead = &mut aheads[player];
            let end = racer.cells.after_ones(ahead.next - shift, rounds, cpu) + shift;
            let places = ahead.next..end;
            for at in (ahead.next & -BLOCK_CELLS..end).step_by(BLOCK_CELLS as usize) {
                let lost =
                    ahead.cells.block(at, cpu).without(racer.cells.block_at(at - shift, cpu));
                ahead.cells.remove_in_block(at, lost, &places, cpu);
            }
            ahead.take_up_to(end);
            ahead.changed_below(end);
        }
    }
}
