//! The attacks of a draft's pieces, as shifted copies of the words that hold the pieces.

use super::State;
use super::draft::Draft;
use super::page::{CELLS, WORDS, below};
use super::window::{Window, plane};
use crate::Result;
use crate::place::snapshot::Layer;

/// What one leap attacks from the new pieces on one stretch.
#[derive(Clone, Copy)]
struct Stroke {
    player: usize,
    /// Where the pieces' words begin in [`Strokes::words`], and their count.
    source: usize,
    len: usize,
    /// The address that the lowest bit of those words attacks. It may lie below 0.
    address: i64,
}

#[derive(Default)]
pub(super) struct Strokes {
    list: Vec<Stroke>,
    /// The words of every stroke, each group between two zeros.
    words: Vec<u64>,
}

impl Strokes {
    /// Lists the attacks of a draft, but not those on cells that every victim has passed.
    #[inline(always)]
    pub(super) fn trace(&mut self, draft: &Draft, state: &mut State) {
        self.list.clear();
        self.words.clear();
        self.words.push(0);
        for (player, takes) in draft.takes.iter().enumerate() {
            let Some(floor) = state.victims_floor(player) else { continue };
            let stretch = &mut state.players[player].stretch;
            for take in takes {
                let base = take.number * CELLS;
                let last = crate::bits::last(&take.cells.0).unwrap_or(0);
                let mut done = 0;
                while let Some(low) = take.cells.next(done) {
                    stretch.seek(base + low);
                    let high = last.min(stretch.end - 1 - base);
                    done = high + 1;
                    let words = &take.cells.0[(low / 64) as usize..=(high / 64) as usize];
                    let source = self.copy(words, low % 64, high % 64);
                    let mut mirror = None;
                    for &target in &stretch.targets {
                        let [from, to] = [low, high].map(|at| target.at(base + at - stretch.start));
                        if from.max(to) < floor {
                            continue;
                        }
                        let (source, address) = if !target.reversed {
                            (source, from as i64 - (low % 64) as i64)
                        } else if let Some(mirror) = mirror {
                            (mirror, to as i64 - (63 - high % 64) as i64)
                        } else {
                            let source = *mirror.insert(self.mirror(source, words.len()));
                            (source, to as i64 - (63 - high % 64) as i64)
                        };
                        self.list.push(Stroke { player, source, len: words.len(), address });
                    }
                }
            }
        }
    }

    /// Keeps `words`, from bit `low` of the first to bit `high` of the last.
    #[inline(always)]
    fn copy(&mut self, words: &[u64], low: u64, high: u64) -> usize {
        let source = self.words.len();
        self.words.extend_from_slice(words);
        self.words[source] &= !below(low);
        self.words[source + words.len() - 1] &= u64::MAX >> (63 - high);
        self.words.push(0);
        source
    }

    /// Keeps some words again, with their bits in reverse order.
    #[inline(always)]
    fn mirror(&mut self, source: usize, len: usize) -> usize {
        let mirror = self.words.len();
        self.words.resize(mirror + len + 1, 0);
        let (old, new) = self.words.split_at_mut(mirror);
        for (new, old) in new.iter_mut().zip(old[source..source + len].iter().rev()) {
            *new = old.reverse_bits();
        }
        mirror
    }

    /// The earliest round in which the draft has a piece on a cell that a new enemy piece attacks.
    #[inline(always)]
    pub(super) fn first_conflict(&self, draft: &Draft, state: &State) -> Option<u64> {
        let mut first = draft.rounds;
        for (victim, takes) in draft.takes.iter().enumerate() {
            let Some(reach) = draft.reach(victim) else { continue };
            let (cursor, enemies) = (state.cursor(victim), state.players[victim].enemies);
            for stroke in &self.list {
                let clear = stroke.address >= reach as i64 || stroke.end() <= cursor as i64;
                if clear || enemies >> stroke.player & 1 == 0 {
                    continue;
                }
                for part in self.parts(stroke, cursor / CELLS) {
                    let Ok(at) = takes.binary_search_by_key(&part.number, |take| take.number)
                    else {
                        continue;
                    };
                    let take = &takes[at];
                    if take.before < first
                        && let Some(hit) = part.first_hit(&take.cells.0)
                    {
                        first = first.min(take.before + take.cells.rank(hit));
                    }
                }
            }
        }
        (first < draft.rounds).then_some(first)
    }

    /// Marks the attacked cells on the board.
    #[inline(always)]
    pub(super) fn paint(&self, window: &mut Window) -> Result<()> {
        for stroke in &self.list {
            for part in self.parts(stroke, window.floor() / CELLS) {
                let page = window.page(part.number, plane(stroke.player, Layer::Covered))?;
                for (word, attacked) in page.0[part.word..].iter_mut().zip(part.attacked()) {
                    *word |= attacked;
                }
            }
        }
        Ok(())
    }

    /// A stroke split at the page boundary, without the pages before `floor`.
    #[inline(always)]
    fn parts(&self, stroke: &Stroke, floor: u64) -> Parts<'_> {
        let (first, shift) = (stroke.address >> 6, stroke.address as u32 % 64);
        let word = first.max((floor * WORDS as u64) as i64);
        let padded = &self.words[stroke.source - 1..=stroke.source + stroke.len];
        Parts {
            word: word as u64,
            shift,
            words: padded.get((word - first) as usize..).unwrap_or(&[]),
        }
    }
}

impl Stroke {
    #[inline(always)]
    fn end(&self) -> i64 {
        self.address + 64 * self.len as i64
    }
}

/// What is left of a stroke, from the plane's word `word` on.
struct Parts<'a> {
    word: u64,
    shift: u32,
    words: &'a [u64],
}

/// The part of a stroke within one page.
struct Part<'a> {
    number: u64,
    /// Its first word in the page.
    word: usize,
    shift: u32,
    /// Each two neighbours make one word of attacks.
    words: &'a [u64],
}

impl<'a> Iterator for Parts<'a> {
    type Item = Part<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Part<'a>> {
        let (number, word) = (self.word / WORDS as u64, self.word as usize % WORDS);
        let len = self.words.len().checked_sub(2)?.min(WORDS - 1 - word) + 1;
        let part = Part { number, word, shift: self.shift, words: &self.words[..=len] };
        (self.word, self.words) = (self.word + len as u64, &self.words[len..]);
        Some(part)
    }
}

impl Part<'_> {
    #[inline(always)]
    fn attacked(&self) -> impl Iterator<Item = u64> {
        let shift = self.shift % 64;
        self.words
            .iter()
            .zip(&self.words[1..])
            .map(move |(low, high)| high << shift | low >> 1 >> (63 - shift))
    }

    /// The lowest attacked cell among a page's.
    #[inline(always)]
    fn first_hit(&self, cells: &[u64; WORDS]) -> Option<u64> {
        let hits = || {
            cells[self.word..].iter().zip(self.attacked()).map(|(cells, attacked)| cells & attacked)
        };
        if hits().fold(0, |any, hits| any | hits) == 0 {
            return None;
        }
        let (at, hits) = hits().enumerate().find(|&(_, hits)| hits != 0)?;
        Some((self.word + at) as u64 * 64 + u64::from(hits.trailing_zeros()))
    }
}
