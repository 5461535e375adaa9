//! A draft: rounds played a page at a time, as if the pieces not yet on the board attacked nothing.
//!
//! Each player's takes run a little ahead of the round that all have reached. A take goes on the
//! board once every player has drafted past its last round and no [`clash`] has come before. So a
//! clash wastes about one page a player, however long the draft has run.

use super::page::CELLS;
use super::race::{self, Claim, ROUND};
use super::take::Take;
use super::{State, clash};
use crate::base::cpu::Cpu;
use crate::{Result, Tuning};

/// How many rounds past the common one every player drafts in a step. With fewer, rivals who are
/// just behind each other miss their page and force a new start; with more, a clash wastes more.
const LOOKAHEAD: u64 = 256;

/// How far one player has drafted.
#[derive(Clone, Copy)]
struct Seeker {
    /// The next page to look at.
    number: u64,
    /// The next round to find a cell for.
    round: u64,
}

pub(super) struct Draft {
    lookahead: u64,
    seekers: Vec<Seeker>,
    /// The takes that are not on the board yet.
    takes: Vec<Take>,
    claims: Vec<Claim>,
    /// The first round that may be wrong, or is not wanted.
    horizon: u64,
}

impl Draft {
    pub(super) fn new(tuning: Tuning) -> Self {
        let lookahead = tuning.pick(1, LOOKAHEAD, &[LOOKAHEAD + 77, 1, 7, 5000]);
        Self { lookahead, seekers: Vec::new(), takes: Vec::new(), claims: Vec::new(), horizon: 0 }
    }

    /// Plays up to `rounds` rounds, and stops early once `enough` says so. Returns the count of the
    /// rounds played, and whether the next one needs a closer look.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        state: &mut State,
        rounds: u64,
        enough: impl Fn(&State) -> bool,
        cpu: impl Cpu,
    ) -> Result<(u64, bool)> {
        let players = 0..state.players.len();
        self.seekers.clear();
        self.seekers.extend(players.map(|p| Seeker { number: state.cursor(p) / CELLS, round: 0 }));
        self.horizon = rounds;
        let (mut common, mut snag) = (0, u64::MAX);
        while common < self.horizon {
            let fresh = self.takes.len();
            while let Some(number) = self.next_page(common + self.lookahead) {
                if number >= state.end / CELLS {
                    let there = self.seekers.iter().filter(|seeker| seeker.number >= number);
                    snag = there.fold(snag, |first, seeker| first.min(seeker.round));
                    self.horizon = self.horizon.min(snag);
                } else {
                    self.share(state, number, common + self.lookahead, cpu);
                }
            }
            snag = snag.min(clash::first(&self.takes, fresh, state));
            self.horizon = self.horizon.min(snag);
            common = self.seekers.iter().fold(self.horizon, |all, seeker| all.min(seeker.round));
            self.commit(state, common, cpu)?;
            if enough(state) {
                self.horizon = common;
            }
        }
        self.cut(state, cpu)?;
        Ok((self.horizon, self.horizon == snag))
    }

    /// The lowest page that a player who is short of round `target` has yet to look at.
    #[inline(always)]
    fn next_page(&self, target: u64) -> Option<u64> {
        let target = target.min(self.horizon);
        let page = |seeker: &Seeker| if seeker.round < target { seeker.number } else { u64::MAX };
        Some(self.seekers.iter().fold(u64::MAX, |lowest, seeker| lowest.min(page(seeker))))
            .filter(|&number| number < u64::MAX)
    }

    /// Shares out a page among those who are short of round `target` and have come to it, and
    /// those who come to it in time to race them.
    #[inline(always)]
    fn share(&mut self, state: &mut State, number: u64, target: u64, cpu: impl Cpu) {
        for before in [target, target + CELLS] {
            for player in 0..self.seekers.len() {
                let seeker = self.seekers[player];
                if seeker.number == number && seeker.round < before {
                    self.seekers[player].number += 1;
                    self.claim(state, player, seeker);
                }
            }
            if self.claims.is_empty() {
                return;
            }
        }
        race::settle(&mut self.claims, cpu);
        while let Some(Claim { player, clock, cells }) = self.claims.pop() {
            let rounds = self.seekers[player].round..clock / ROUND;
            self.seekers[player].round = rounds.end;
            if rounds.is_empty() {
                state.window.recycle(cells);
            } else {
                self.takes.push(Take::new(state, player, number, rounds, cells, cpu));
            }
        }
    }

    #[inline(always)]
    fn claim(&mut self, state: &mut State, player: usize, Seeker { number, round }: Seeker) {
        let Some(mut cells) = state.free_cells(player, number) else { return };
        for take in self.takes.iter().filter(|take| take.number == number) {
            // The page was shared out without this player, who may be in time for some of it.
            // A new draft from this round will have everyone there together.
            if take.rounds.end > round && cells.meets(&take.cells) {
                self.horizon = self.horizon.min(round);
            }
            cells.remove(&take.cells);
        }
        self.claims.push(Claim { player, clock: ROUND * round + player as u64, cells });
    }

    /// Puts on the board the takes that end before `round`.
    #[inline(always)]
    fn commit(&mut self, state: &mut State, round: u64, cpu: impl Cpu) -> Result<()> {
        let mut at = 0;
        while let Some(take) = self.takes.get(at) {
            if take.rounds.end <= round {
                self.takes.swap_remove(at).commit(state, cpu)?;
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    /// Puts on the board what is left before the horizon, and drops the rest.
    #[inline(always)]
    fn cut(&mut self, state: &mut State, cpu: impl Cpu) -> Result<()> {
        while let Some(take) = self.takes.pop() {
            let (player, number, rounds) =
                (take.player, take.number, take.rounds.start..self.horizon);
            let mut cells = take.withdraw(state);
            if rounds.is_empty() {
                state.window.recycle(cells);
            } else {
                cells.truncate(rounds.end - rounds.start, cpu);
                Take::new(state, player, number, rounds, cells, cpu).commit(state, cpu)?;
            }
        }
        Ok(())
    }
}
