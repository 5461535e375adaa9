//! A proved pattern, and the formulas that answer from it.

use std::ops::Range;

use super::certificate::{Block, Certificate};
use super::leapers::Leapers;
use super::summary::SettleSummary;
use crate::Owners;
use crate::base::bits;
use crate::board::MAX_INDEX;
use crate::place::Proof;

/// The pattern that a placement is proved to follow for ever.
///
/// Its formulas cover the cells from [`first_index`](Self::first_index) on. Only a run tells the
/// cells before that.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) game: Leapers,
    /// What the checker accepted.
    pub(super) certificate: Certificate,
    /// The earliest ring from which the game was seen to follow it, and the pieces before that.
    since: (u64, Vec<u64>),
    /// `sums[p][j]` is `[a, b]` if player p + 1 has a + b t pieces on the first j rings of period t.
    sums: Vec<Vec<[u64; 2]>>,
}

/// Consecutive cells of one side, on which a word is repeated.
#[derive(Clone, Copy)]
pub(crate) struct Repeat<'a> {
    block: &'a Block,
    /// The index of the first cell.
    pub(crate) start: u64,
    /// One more than the index of the last.
    pub(crate) end: u64,
}

impl Repeat<'_> {
    pub(crate) fn word(&self) -> &[u8] {
        &self.block.word
    }

    /// The cells that it gains in a period.
    pub(super) fn growth(&self) -> u64 {
        self.block.growth
    }

    /// The owners from one of its cells on, as if it had no end.
    pub(crate) fn owners(&self, index: u64) -> impl Iterator<Item = u8> {
        let letter = (index - self.start) % self.word().len() as u64;
        self.word()[letter as usize..].iter().chain(self.word().iter().cycle()).copied()
    }

    /// Sets its pieces among the zeroed `bits` of planes that begin at the index `start`.
    fn write(&self, start: u64, bits: Range<u64>, planes: &mut [Vec<u64>]) {
        // After as many whole words of bits as the word has letters, those words repeat.
        let letters = self.word().len();
        let copied = bits.start.div_ceil(64) + letters as u64..bits.end / 64;
        let head = bits.start..bits.end.min(64 * copied.start);
        for part in [head.clone(), head.end.max(64 * copied.end)..bits.end] {
            for (bit, owner) in part.clone().zip(self.owners(start + part.start)) {
                if let Some(player) = owner.checked_sub(1) {
                    bits::set(&mut planes[usize::from(player)], bit);
                }
            }
        }
        for plane in planes {
            (copied.start as usize..copied.end as usize)
                .for_each(|at| plane[at] = plane[at - letters]);
        }
    }

    /// How many of its cells below `index` have an owner.
    pub(crate) fn count(&self, owner: u8, index: u64) -> u64 {
        self.block.count(owner, index.clamp(self.start, self.end) - self.start)
    }
}

impl Pattern {
    pub(super) fn new(game: Leapers, certificate: Certificate, since: (u64, Vec<u64>)) -> Self {
        let sums = (1..=game.players() as u8).map(|player| {
            let mut sums = vec![[0, 0]];
            for ring in &certificate.rings {
                sums.push(ring.iter().flatten().fold(sums[sums.len() - 1], |[a, b], block| {
                    [a + block.count(player, block.cells), b + block.count(player, block.growth)]
                }));
            }
            sums
        });
        Self { sums: sums.collect(), game, certificate, since }
    }

    /// The first ring that follows the pattern.
    pub fn from_ring(&self) -> u64 {
        self.since.0
    }

    /// The count of rings after which the pattern repeats, with longer runs of its words.
    pub fn period(&self) -> u64 {
        self.certificate.period
    }

    /// The count of players.
    pub fn players(&self) -> usize {
        self.game.players()
    }

    /// The index of the first cell that the formulas cover. It starts a ring.
    pub fn first_index(&self) -> u64 {
        self.game.board.ring_start(self.certificate.from_ring)
    }

    /// The player on a cell, or 0 if it is empty. `None` for a cell that the formulas do not cover.
    pub fn owner(&self, index: u64) -> Option<u8> {
        self.covers(index).then(|| self.repeats(index).next())??.owners(index).next()
    }

    /// Each player's pieces on the first `cells` cells, if the formulas cover the cell after those.
    pub fn pieces(&self, cells: u64) -> Option<Vec<u64>> {
        let players = 1..=self.game.players() as u8;
        self.covers(cells).then(|| players.map(|player| self.count(player, cells)).collect())
    }

    /// Makes `owners` the cells with these indices.
    ///
    /// # Panics
    ///
    /// If the formulas do not cover them.
    pub fn read(&self, indices: Range<u64>, owners: &mut Owners) {
        let Range { start, end } = indices;
        assert!(self.covers(start) && self.covers(end) && start <= end);
        owners.reset(self.game.players(), start, end - start);
        let mut index = start;
        while index < end {
            for repeat in self.repeats(index).take_while(|repeat| repeat.start < end) {
                let bits = index - start..repeat.end.min(end) - start;
                index = start + bits.end;
                repeat.write(start, bits, &mut owners.planes);
            }
        }
    }

    /// What a summary says of it.
    pub fn proof(&self) -> Proof {
        Proof { from_ring: self.from_ring(), period: self.period() }
    }

    /// Its rules, as a command line.
    pub fn rules(&self) -> &str {
        &self.game.text
    }

    /// The pattern in figures.
    pub fn summary(&self) -> SettleSummary {
        SettleSummary::settled(&Self::new(
            self.game.clone(),
            self.certificate(),
            self.since.clone(),
        ))
    }

    /// The proof's data, which start at [`from_ring`](Self::from_ring).
    pub fn certificate(&self) -> Certificate {
        let (ring, pieces) = self.since.clone();
        self.certificate.starting_at(ring, pieces).expect("the game has followed it from there")
    }

    fn covers(&self, index: u64) -> bool {
        (self.first_index()..=MAX_INDEX).contains(&index)
    }

    /// `[a, b]` for each ring of the first period, if a player has a + b t pieces on it t periods later.
    pub(super) fn ring_counts(&self, player: u8) -> Vec<[u64; 2]> {
        let sums = self.sums[usize::from(player) - 1].windows(2);
        sums.map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]).collect()
    }

    /// A player's pieces on the cells below a covered one.
    pub(crate) fn count(&self, player: u8, index: u64) -> u64 {
        let (ring, p) = (self.game.board.ring(index), usize::from(player) - 1);
        let since = ring - self.certificate.from_ring;
        let (t, j) = (since / self.period(), since % self.period());
        let [[a, b], [c, d]] = [self.period(), j].map(|rings| self.sums[p][rings as usize]);
        let before = self.certificate.pieces_before[p] + a * t + b * (t * t.saturating_sub(1) / 2);
        let earlier = self.ring(ring).take_while(|repeat| repeat.start < index);
        before + c + d * t + earlier.map(|repeat| repeat.count(player, index)).sum::<u64>()
    }

    /// The repeats from the one that holds a covered cell to the end of its ring.
    pub(crate) fn repeats(&self, index: u64) -> impl Iterator<Item = Repeat<'_>> {
        self.ring(self.game.board.ring(index)).skip_while(move |repeat| repeat.end <= index)
    }

    pub(super) fn ring(&self, ring: u64) -> impl Iterator<Item = Repeat<'_>> {
        let (t, sides) = self.certificate.locate(ring);
        sides.iter().flatten().scan(self.game.board.ring_start(ring), move |end, block| {
            let start = *end;
            *end += block.len(t)?;
            Some(Repeat { block, start, end: *end })
        })
    }
}
