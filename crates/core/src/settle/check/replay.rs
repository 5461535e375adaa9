//! The game, played one piece at a time, straight from its rules.

use crate::board::{Board, Cell};
use crate::settle::leapers::Leapers;

/// A game in progress, which hands out its rings in order.
pub(in crate::settle) struct Replay {
    board: Board,
    reach: u64,
    players: Vec<Player>,
    /// The next ring to hand out.
    ring: u64,
    /// The owners of the cells from the index `base` on.
    owners: Vec<u8>,
    base: u64,
}

struct Player {
    /// Each leap that can keep the player off a cell, and for each owner whether it then does.
    threats: Vec<(Cell, [bool; 256])>,
    /// The lowest cell that the player has not yet looked at.
    cursor: u64,
    /// Up to the index `straight`, the threats to a cell come from `origin + direction * index`.
    sources: Vec<(i64, i64, [bool; 256])>,
    straight: u64,
}

impl Replay {
    pub(in crate::settle) fn new(game: &Leapers) -> Self {
        let player = |enemies: &u64| {
            let threats = game.leaps.iter().filter(|(_, players)| players & enemies != 0);
            let threats = threats.map(|&(leap, players)| {
                let blocks = |owner| {
                    (1..=64).contains(&owner) && (players & enemies) >> (owner - 1) & 1 != 0
                };
                (leap, std::array::from_fn(blocks))
            });
            Player { threats: threats.collect(), cursor: 0, sources: Vec::new(), straight: 0 }
        };
        let players = game.enemies.iter().map(player).collect();
        Self { board: game.board, reach: game.reach, players, ring: 0, owners: Vec::new(), base: 0 }
    }

    /// The owners of the next ring.
    pub(in crate::settle) fn next_ring(&mut self) -> &[u8] {
        let [start, end] = [self.ring, self.ring + 1].map(|ring| self.board.ring_start(ring));
        let stale = self.board.ring_start(self.ring.saturating_sub(self.reach)) - self.base;
        if stale as usize > self.owners.len() / 2 {
            self.owners.drain(..stale as usize);
            self.base += stale;
        }
        while self.players.iter().any(|player| player.cursor < end) {
            (0..self.players.len()).for_each(|player| self.turn(player));
        }
        self.ring += 1;
        &self.owners[(start - self.base) as usize..(end - self.base) as usize]
    }

    pub(in crate::settle) fn memory(&self) -> u64 {
        self.owners.capacity() as u64
    }

    /// Gives a player the lowest cell that is empty and that no enemy attacks.
    fn turn(&mut self, number: usize) {
        let player = &mut self.players[number];
        loop {
            if player.cursor == player.straight {
                player.look_ahead(self.board);
                let end = self.board.ring_start(self.board.ring(player.cursor) + self.reach + 1);
                self.owners.resize(self.owners.len().max((end - self.base) as usize), 0);
            }
            let index = player.cursor as i64;
            player.cursor += 1;
            let at = |index: i64| (index - self.base as i64) as usize;
            let attacks = |(origin, direction, blocks): &(i64, i64, [bool; 256])| {
                blocks[usize::from(self.owners[at(origin + direction * index)])]
            };
            if self.owners[at(index)] == 0 && !player.sources.iter().any(attacks) {
                self.owners[at(index)] = number as u8 + 1;
                return;
            }
        }
    }
}

impl Player {
    /// Finds `sources` for as many cells as it can. If two cells of a ring are n steps apart both
    /// along the ring and as the crow flies, the ring is straight between them.
    fn look_ahead(&mut self, board: Board) {
        let line = board.line(self.cursor);
        let mut steps = line.len as i64 - 1;
        'shorten: loop {
            self.sources.clear();
            for &(leap, blocks) in &self.threats {
                match [0, steps].map(|i| board.index(line.cell + line.step * i - leap)) {
                    [Some(a), Some(b)]
                        if a.abs_diff(b) == steps as u64 && board.ring(a) == board.ring(b) =>
                    {
                        let direction = if a <= b { 1 } else { -1 };
                        self.sources.push((
                            a as i64 - direction * self.cursor as i64,
                            direction,
                            blocks,
                        ));
                    }
                    _ if steps == 0 => {}
                    _ => {
                        steps /= 2;
                        continue 'shorten;
                    }
                }
            }
            self.straight = self.cursor + steps as u64 + 1;
            return;
        }
    }
}
