//! The tuned placement of leapers: thousands of rounds at a time, on bit planes.
//!
//! Each player has a plane of the cells that they own and one of those that they own or attack, in
//! a sliding [`window`]. A batch goes in three steps:
//!
//! 1. A [`draft`] plays many rounds as if the new pieces attacked nothing. Players who want the same
//!    cells [`race`] for them, exactly as they would turn by turn.
//! 2. The new pieces' attacks are traced as [`strokes`]. An attack only ever takes a cell away from
//!    a player, which changes nothing unless the draft gave the player that cell. So the rounds
//!    before the first attacked new piece are exactly those of turn-by-turn play.
//! 3. Those rounds are kept. After a conflict, [`single`] turns get past it.

mod cpu;
mod draft;
mod pace;
mod page;
mod race;
mod single;
mod stretch;
mod strokes;
mod window;

use std::io;

use super::PlaceRules;
use super::game::{Seats, Table};
use super::snapshot::{self, Layer};
use crate::checkpoint::{Reader, Writer};
use crate::{Result, Tuning, bits};
use cpu::{Cpu, Kernel};
use draft::Draft;
use pace::Pace;
use stretch::Stretch;
use strokes::Strokes;
use window::{Window, plane};

struct Player {
    /// The set of the players whose attacks keep this one off a cell.
    enemies: u64,
    /// The players that this one's attacks keep off a cell.
    victims: Vec<usize>,
    /// The planes whose cells this player cannot take.
    blockers: Vec<usize>,
    stretch: Stretch,
}

/// The game as it stands between batches.
struct State {
    seats: Seats,
    players: Vec<Player>,
    window: Window,
    /// A cell's address minus its index.
    skew: u64,
    /// The address past the board's last cell.
    end: u64,
}

impl State {
    /// The lowest address that `player` might still take.
    #[inline(always)]
    fn cursor(&self, player: usize) -> u64 {
        self.seats.cursors[player] + self.skew
    }

    /// The lowest address where an attack by `player` could still matter.
    #[inline(always)]
    fn victims_floor(&self, player: usize) -> Option<u64> {
        self.players[player].victims.iter().map(|&victim| self.cursor(victim)).min()
    }
}

pub(super) struct Tuned {
    state: State,
    draft: Draft,
    strokes: Strokes,
    pace: Pace,
    portable: bool,
}

impl Tuned {
    /// An empty board from the index `base` on.
    pub(super) fn new(rules: &PlaceRules, tuning: Tuning, seats: Seats, base: u64) -> Self {
        let skew = tuning.pick(3, 0, &[1777, 0, 64, 4095]);
        let everyone = 0..rules.pieces.len();
        let fears = |p: usize, q: usize| rules.enemies[p] >> q & 1 != 0;
        let blocker = |p, q| match fears(p, q) {
            true => Some(plane(q, Layer::Covered)),
            // A player's own pieces all lie behind their cursor.
            false => (p != q).then(|| plane(q, Layer::Owned)),
        };
        let player = |p: usize| Player {
            enemies: rules.enemies[p],
            victims: everyone.clone().filter(|&q| fears(q, p)).collect(),
            blockers: everyone.clone().filter_map(|q| blocker(p, q)).collect(),
            stretch: Stretch::new(rules.board, skew, rules.pieces[p].leaps()),
        };
        Self {
            state: State {
                seats,
                players: everyone.clone().map(player).collect(),
                window: Window::new(everyone.len(), base + skew),
                skew,
                end: rules.end() + skew,
            },
            draft: Draft::new(everyone.len()),
            strokes: Strokes::default(),
            pace: Pace::new(tuning),
            portable: tuning.portable,
        }
    }

    pub(super) fn load(mut self, keep: u64, input: &mut Reader) -> Result<Self> {
        let State { seats, window, skew, .. } = &mut self.state;
        snapshot::restore(input, seats, keep, |player, layer, start, words| {
            bits::ones(words)
                .try_for_each(|offset| window.set(plane(player, layer), start + *skew + offset))
        })?;
        Ok(self)
    }

    /// Plays up to `rounds` rounds at once, and returns how many it played.
    #[inline(always)]
    fn batch(&mut self, rounds: u64, cpu: impl Cpu) -> Result<u64> {
        let Self { state, draft, strokes, .. } = self;
        draft.fill(state, rounds, cpu);
        let mut checked = false;
        loop {
            strokes.trace(draft, state);
            match if checked { None } else { strokes.first_conflict(draft, state) } {
                Some(round) => draft.cut(round, &mut state.window, cpu),
                None => break,
            }
            checked = true;
        }
        strokes.paint(&mut state.window)?;
        draft.commit(state)?;
        Ok(draft.rounds)
    }
}

/// A call of [`Table::play`].
struct Play<'a> {
    table: &'a mut Tuned,
    turns: u64,
    cells: u64,
    work: u64,
}

/// About how many turns of a batch cost as much as a single turn.
const SINGLE_COST: u64 = 32;

impl Kernel for Play<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Result<()> {
        let Self { table, mut turns, cells, mut work } = self;
        let players = table.state.players.len() as u64;
        while turns > 0 && work > 0 && table.state.seats.settled() < cells {
            let into_round = table.state.seats.next as u64;
            let frontier = table.state.seats.frontier();
            let spent = if into_round > 0 || table.pace.singles > 0 || turns < players {
                let rounds = table.pace.singles.clamp(1, 256);
                let singles = turns.min(rounds * players - into_round);
                single::play(&mut table.state, singles)?;
                table.pace.singles = table.pace.singles.saturating_sub(rounds);
                turns -= singles;
                singles * SINGLE_COST
            } else {
                let rounds = table.pace.rounds.min(turns / players).min(work.div_ceil(players));
                let kept = table.batch(rounds, cpu)?;
                table.pace.record(rounds, kept);
                turns -= kept * players;
                rounds * players
            };
            work = work.saturating_sub(spent.max(table.state.seats.frontier() - frontier));
        }
        Ok(())
    }
}

/// A call of [`Window::read`].
struct Read<'a>(&'a Window, usize, u64, &'a mut [u64]);

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) {
        self.0.read(self.1, self.2, self.3);
    }
}

impl Table for Tuned {
    fn seats(&self) -> &Seats {
        &self.state.seats
    }

    fn play(&mut self, turns: u64, cells: u64, work: u64) -> Result<()> {
        cpu::dispatch(self.portable, Play { table: self, turns, cells, work })
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let State { window, skew, .. } = &self.state;
        cpu::dispatch(self.portable, Read(window, plane(player, Layer::Owned), start + skew, out));
        if let Some(last) = out.get_mut((len / 64) as usize) {
            *last &= page::below(len % 64);
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.state.window.count_from(plane(player, Layer::Owned), start + self.state.skew)
    }

    fn forget(&mut self, index: u64) {
        self.state.window.forget(index + self.state.skew);
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let State { window, skew, players, .. } = &self.state;
        let range = keep..window.ceiling().saturating_sub(*skew);
        snapshot::save(out, players.len(), range, |player, layer, start, words| {
            window.read(plane(player, layer), start + skew, words);
        })
    }

    /// Far less than ten milliseconds' worth, so that a slice's pages are recycled while in cache.
    fn stride(&self) -> u64 {
        1 << 19
    }

    fn name(&self) -> &'static str {
        "bit-planes"
    }

    fn memory(&self) -> u64 {
        self.state.window.memory()
    }
}
