//! The placement of leapers under any rules, one turn at a time on bit planes.
//!
//! It plays what the tuned engine cannot: `--only`, and periods too long to be
//! [unrolled](super::unrolled). A player finds a free cell 64 cells at a time, each cell is tested
//! once at most, and between two corners each leap is one addition.

use std::io;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState, admit_growth, out_of_memory};
use super::snapshot::{self, Layer};
use crate::Result;
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer};
use crate::board::{Board, Cell, Landing, Line};

/// The plane of the cells that are taken, or that failed the test.
const CLOSED: usize = 0;

/// The plane of one of a player's sets.
fn plane(player: usize, layer: Layer) -> usize {
    1 + 2 * player + usize::from(layer == Layer::Covered)
}

/// Bit planes over the cells that are still needed. The words of 64 cells lie together.
struct Planes {
    count: usize,
    /// The index of the first cell, divided by 64.
    first: u64,
    words: Vec<u64>,
}

impl Planes {
    /// Where the word of a plane that holds `index` would be. It is past the end if `index` is not kept.
    #[inline(always)]
    fn place(&self, plane: usize, index: u64) -> usize {
        let group = usize::try_from((index / 64).wrapping_sub(self.first)).unwrap_or(usize::MAX);
        group.saturating_mul(self.count).saturating_add(plane)
    }

    #[inline(always)]
    fn word(&self, plane: usize, index: u64) -> u64 {
        self.words.get(self.place(plane, index)).copied().unwrap_or(0)
    }

    /// Sets a cell's bit, unless the cell has been dropped or is [`Landing::OFF_BOARD`].
    #[inline(always)]
    fn set(&mut self, plane: usize, index: u64) -> Result<()> {
        let place = self.place(plane, index);
        match self.words.get_mut(place) {
            Some(word) => *word |= 1 << (index % 64),
            None if index / 64 < self.first || index == Landing::OFF_BOARD => {}
            None => {
                self.grow(place - plane)?;
                self.words[place] |= 1 << (index % 64);
            }
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, group: usize) -> Result<()> {
        let len = group.saturating_add(64 * self.count);
        admit_growth::<u64>(self.words.capacity(), len)?;
        self.words.try_reserve(len - self.words.len()).map_err(out_of_memory)?;
        self.words.resize(len, 0);
        Ok(())
    }

    /// One more than the highest index that has a bit.
    fn end(&self) -> u64 {
        64 * (self.first + (self.words.len() / self.count) as u64)
    }

    /// Fills `out` with a plane's bits from the cell `start` on.
    fn read(&self, plane: usize, start: u64, out: &mut [u64]) {
        for (index, out) in (start..).step_by(64).zip(out) {
            let pair = u128::from(self.word(plane, index + 64)) << 64;
            *out = ((pair | u128::from(self.word(plane, index))) >> (start % 64)) as u64;
        }
    }
}

/// The straight run that was last looked up on one of the board's arms.
#[derive(Clone)]
struct Stretch {
    start: u64,
    line: Line,
    /// Where a piece's leaps land from there. They hold for the whole of `line`.
    landings: Vec<Landing>,
}

impl Stretch {
    fn new(board: Board) -> Self {
        Self { start: 0, line: Line { len: 0, ..board.line(0) }, landings: Vec::new() }
    }

    /// Makes this a stretch that holds `index`, and returns the steps from its start to that cell.
    #[inline(always)]
    fn seek(&mut self, board: Board, arms: u64, leaps: &[Cell], index: u64) -> u64 {
        let offset = index.wrapping_sub(self.start);
        let steps = if arms == 1 { offset } else { offset / arms };
        if steps < self.line.len {
            return steps;
        }
        (self.start, self.line) = (index, board.arm(index));
        self.landings.clear();
        for &leap in leaps {
            let landing = Landing::new(board, self.line, leap);
            self.line.len = landing.len;
            self.landings.push(landing);
        }
        0
    }
}

struct Player {
    /// The planes whose cells they may not take.
    barred_by: Vec<usize>,
    /// The lowest cell that is not ruled out. It is past their cursor only during their turn.
    next: u64,
    /// The place of their next piece in their cycle.
    piece: usize,
    /// For each piece of their cycle, a stretch on each arm.
    attacks: Vec<Vec<Stretch>>,
    /// A stretch on each arm, for the coordinates of the cells that are tested.
    tested: Vec<Stretch>,
}

pub(super) struct General {
    rules: PlaceRules,
    turn_state: TurnState,
    players: Vec<Player>,
    planes: Planes,
}

impl General {
    /// An empty board from the index `base` on.
    pub(super) fn new(rules: &PlaceRules, turn_state: TurnState, base: u64) -> Self {
        let arms = vec![Stretch::new(rules.board); rules.board.arms() as usize];
        let player = |p: usize| {
            let (row, pieces) = ([rules.enemies[p]], rules.cycles[p].pieces().len());
            let enemies = bits::ones(&row).map(|enemy| plane(enemy as usize, Layer::Covered));
            Player {
                barred_by: enemies.chain([CLOSED]).collect(),
                next: turn_state.cursors[p],
                piece: (turn_state.placed[p] % pieces as u64) as usize,
                attacks: vec![arms.clone(); pieces],
                tested: arms.clone(),
            }
        };
        let players: Vec<Player> = (0..rules.cycles.len()).map(player).collect();
        let planes = Planes { count: 1 + 2 * players.len(), first: base / 64, words: Vec::new() };
        Self { rules: rules.clone(), turn_state, players, planes }
    }

    pub(super) fn load(mut self, keep: u64, input: &mut Reader) -> Result<Self> {
        let Self { turn_state, planes, .. } = &mut self;
        snapshot::restore(input, turn_state, keep, |player, layer, start, words| {
            bits::ones(words).try_for_each(|offset| {
                planes.set(plane(player, layer), start + offset)?;
                if layer == Layer::Owned { planes.set(CLOSED, start + offset) } else { Ok(()) }
            })
        })?;
        Ok(self)
    }

    /// Goes on with the turn of player `p`, and takes what that costs from `work`. Returns whether the
    /// turn is over.
    #[inline(always)]
    fn turn(&mut self, p: usize, arms: u64, work: &mut u64) -> Result<bool> {
        let Self { rules, turn_state, players, planes } = self;
        let (player, board, end) = (&mut players[p], rules.board, rules.end());
        let cursor = turn_state.cursors[p];
        let longest = rules.only.as_ref().map_or(u64::MAX, |test| test.longest_search());
        let limit = end.min(cursor.saturating_add(longest));
        let arm = |index: u64| if arms == 1 { 0 } else { (index % arms) as usize };
        while player.next < limit {
            let Some(left) = work.checked_sub(1) else { return Ok(false) };
            *work = left;
            let barred = player.barred_by.iter();
            let barred = barred.fold(0, |any, &plane| any | planes.word(plane, player.next));
            let free = !barred >> (player.next % 64);
            if free == 0 {
                player.next = (player.next | 63) + 1;
                continue;
            }
            let index = player.next + u64::from(free.trailing_zeros());
            player.next = index + 1;
            if index >= limit {
                break;
            }
            planes.set(CLOSED, index)?;
            if let Some(test) = &rules.only {
                let stretch = &mut player.tested[arm(index)];
                let steps = stretch.seek(board, arms, &[], index);
                if !test.allows(index, stretch.line.cell + stretch.line.step * steps as i64)? {
                    continue;
                }
            }
            let pieces = rules.cycles[p].pieces();
            let stretch = &mut player.attacks[player.piece][arm(index)];
            let steps = stretch.seek(board, arms, pieces[player.piece].leaps(), index);
            for landing in &stretch.landings {
                planes.set(plane(p, Layer::Covered), landing.after(steps))?;
            }
            planes.set(plane(p, Layer::Covered), index)?;
            planes.set(plane(p, Layer::Owned), index)?;
            player.piece = if player.piece + 1 < pieces.len() { player.piece + 1 } else { 0 };
            turn_state.placed[p] += 1;
            turn_state.cursors[p] = index + 1;
            return Ok(true);
        }
        if let Some(test) = rules.only.as_ref().filter(|_| limit < end) {
            return Err(test.nothing_found(p, cursor));
        }
        turn_state.cursors[p] = end;
        Ok(true)
    }
}

impl PlacementEngine for General {
    fn turn_state(&self) -> &TurnState {
        &self.turn_state
    }

    fn play(&mut self, turns: u64, cells: u64, mut work: u64) -> Result<()> {
        let arms = self.rules.board.arms();
        for _ in 0..turns.min(work) {
            let player = self.rules.order[self.turn_state.next];
            if !self.turn(player, arms, &mut work)? {
                break;
            }
            self.turn_state.next = self.rules.after(self.turn_state.next);
            if self.turn_state.cursors[player] >= cells && self.turn_state.settled() >= cells {
                break;
            }
        }
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        self.planes.read(plane(player, Layer::Owned), start, &mut out[..len.div_ceil(64) as usize]);
        if let Some(last) = out.get_mut((len / 64) as usize) {
            *last &= (1 << (len % 64)) - 1;
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        let count = |index: u64| {
            let word = self.planes.word(plane(player, Layer::Owned), index);
            u64::from((word >> start.saturating_sub(index)).count_ones())
        };
        (start / 64 * 64..self.planes.end()).step_by(64).map(count).sum()
    }

    fn forget(&mut self, index: u64) {
        let unneeded = self.planes.place(0, index).min(self.planes.words.len());
        if 2 * unneeded >= self.planes.words.len() {
            self.planes.words.drain(..unneeded);
            self.planes.first = index / 64;
        }
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let end = self.planes.end();
        let starts = (keep..end).step_by(snapshot::STRETCH);
        snapshot::save(out, self.players.len(), end, starts, |player, layer, start, words| {
            self.planes.read(plane(player, layer), start, words);
        })
    }

    fn stride(&self) -> u64 {
        self.rules.cells_a_slice()
    }

    fn name(&self) -> &'static str {
        "general"
    }

    fn memory(&self) -> u64 {
        8 * self.planes.words.capacity() as u64
    }
}
