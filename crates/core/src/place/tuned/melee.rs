//! A melee: turn-by-turn play for players who are at each other's heels.
//!
//! Players can stay locked together for thousands of rounds, each piece attacking a cell that the
//! other was about to take. No draft gets far there. But of all a piece's attacks, only the one or
//! two that land in a victim's current page can bear on the next turns. A melee applies just those
//! at once, to a copy of each player's free cells, and leaves the others to whole-word strokes.

use super::State;
use super::echo::Echo;
use super::page::{CELLS, Page, WORDS, keep_only};
use super::take::Take;
use crate::Result;
use crate::base::cpu::Cpu;

/// A shorter stretch does not repay the setting up.
const SHORTEST: u64 = 24;
/// The rounds played before listening for an echo, and the most rounds spent listening.
const SETTLING: u64 = 8;
const LISTENING: u64 = 48;

/// A piece at some place in its page takes from `victim` the cell at `(place ^ flip) + offset`.
struct Link {
    player: usize,
    victim: usize,
    flip: u64,
    offset: u64,
}

struct Fighter {
    number: u64,
    /// The word that holds the lowest free cell.
    word: usize,
    taken: Box<Page>,
    /// Where this player's links end.
    links_end: usize,
}

#[derive(Default)]
pub(super) struct Melee {
    fighters: Vec<Fighter>,
    /// Each player's free cells, in one page and on one stretch.
    free: Vec<Page>,
    links: Vec<Link>,
    echo: Echo,
}

impl Melee {
    /// Makes up to `turns` turns, or up to `most` by an echo, and returns their count. It makes none
    /// if someone is near a corner.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        state: &mut State,
        turns: u64,
        most: u64,
        cpu: impl Cpu,
    ) -> Result<u64> {
        let mut made = 0;
        if self.gather(state) {
            self.link(state);
            made = self.fight_for_echo(&mut state.turn_state.next, turns, most);
        }
        for (player, Fighter { number, taken, .. }) in self.fighters.drain(..).enumerate() {
            match taken.count() {
                0 => state.window.recycle(taken),
                count => {
                    Take::new(state, player, number, 0..count, taken, cpu).commit(state, cpu)?
                }
            }
        }
        Ok(made)
    }

    /// Finds each player's page and stretch, unless one is too short.
    #[inline(always)]
    fn gather(&mut self, state: &mut State) -> bool {
        self.free.resize(state.players.len(), Page::EMPTY);
        for player in 0..state.players.len() {
            let address = state.lowest_free(player);
            let (number, place) = (address / CELLS, address % CELLS);
            if number >= state.end / CELLS {
                return false;
            }
            let stretch = &mut state.players[player].stretch;
            stretch.seek(address);
            if stretch.end - stretch.start < SHORTEST {
                return false;
            }
            let end = CELLS.min(stretch.end - number * CELLS);
            let mut cells = state.free_cells(player, number).expect("one cell is free");
            keep_only(&mut cells.0, place..end);
            self.free[player] = std::mem::replace(&mut *cells, Page::EMPTY);
            let word = (place / 64) as usize;
            self.fighters.push(Fighter { number, word, taken: cells, links_end: 0 });
        }
        true
    }

    #[inline(always)]
    fn link(&mut self, state: &State) {
        self.links.clear();
        for (player, mover) in state.players.iter().enumerate() {
            let base = self.fighters[player].number * CELLS;
            for (victim, other) in self.fighters.iter().enumerate() {
                if victim != player && other.number * CELLS == base {
                    self.links.push(Link { player, victim, flip: 0, offset: 0 });
                }
            }
            for target in &mover.stretch.targets {
                // Flipping a place's bits counts it from the other end of the page.
                let along = base.wrapping_sub(mover.stretch.start);
                let (flip, lowest) = match target.reversed {
                    false => (0, target.address.wrapping_add(along)),
                    true => (CELLS - 1, target.address.wrapping_sub(along).wrapping_sub(CELLS - 1)),
                };
                for &victim in &mover.victims {
                    let offset = lowest.wrapping_sub(self.fighters[victim].number * CELLS);
                    if (offset as i64).unsigned_abs() < CELLS {
                        self.links.push(Link { player, victim, flip, offset });
                    }
                }
            }
            self.fighters[player].links_end = self.links.len();
        }
    }

    /// Fights, and at growing intervals listens for an echo, which ends the fight.
    #[inline(always)]
    fn fight_for_echo(&mut self, next: &mut usize, turns: u64, most: u64) -> u64 {
        let players = self.fighters.len() as u64;
        let may_echo = self.links.iter().all(|link| link.flip == 0);
        let (mut made, mut noted) = (0, None);
        while made < turns {
            let wanted = match noted {
                Some(_) => players,
                None if may_echo => (3 * made + SETTLING * players).min(turns - made),
                None => turns,
            };
            let done = self.fight(next, wanted.min(most - made));
            made += done;
            if done < wanted || made == turns {
                break;
            }
            let lowest = self
                .fighters
                .iter()
                .zip(&self.free)
                .map(|(fighter, free)| free.next(64 * fighter.word as u64).unwrap_or(CELLS));
            let Some(then) = noted else {
                self.echo.note(&self.free, lowest);
                noted = Some(made);
                continue;
            };
            let pairs = self.links.iter().map(|link| (link.player, link.victim));
            let period = made - then;
            let times = self.echo.repeats(&self.free, lowest, pairs).min((most - made) / period);
            if times * period >= LISTENING * players {
                for (player, fighter) in self.fighters.iter_mut().enumerate() {
                    self.echo.extend(player, &mut fighter.taken, times);
                }
                return made + times * period;
            } else if period >= LISTENING * players {
                noted = None;
            }
        }
        made
    }

    /// Takes turns until a player has no free cell left in view.
    #[inline(always)]
    fn fight(&mut self, next: &mut usize, turns: u64) -> u64 {
        let (fighters, free) = (&mut self.fighters[..], &mut self.free[..]);
        let mut player = *next;
        let mut links_start = player.checked_sub(1).map_or(0, |last| fighters[last].links_end);
        let mut made = 0;
        'turns: while made < turns {
            let (fighter, own) = (&mut fighters[player], &mut free[player].0);
            while own[fighter.word % WORDS] == 0 {
                fighter.word += 1;
                if fighter.word == WORDS {
                    break 'turns;
                }
            }
            let (at, word) = (fighter.word % WORDS, own[fighter.word % WORDS]);
            own[at] = word & (word - 1);
            fighter.taken.0[at] |= word & word.wrapping_neg();
            let place = 64 * at as u64 + u64::from(word.trailing_zeros());
            for link in &self.links[links_start..fighter.links_end] {
                let hit = (place ^ link.flip).wrapping_add(link.offset);
                if hit < CELLS {
                    free[link.victim].0[(hit / 64) as usize] &= !(1 << (hit % 64));
                }
            }
            (made, player, links_start) = (made + 1, player + 1, fighter.links_end);
            if player == fighters.len() {
                (player, links_start) = (0, 0);
            }
        }
        *next = player;
        made
    }
}
