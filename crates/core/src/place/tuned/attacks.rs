//! What the pieces of one take attack: shifted copies of the words that hold the pieces.

use std::ops::Range;

use super::page::{CELLS, Page, WORDS, keep_only};
use super::stretch::Stretch;
use super::window::Window;
use crate::Result;

/// Strokes are laid this many words at a time, so that their loops have no scalar tail.
const BLOCK: usize = 8;
const BLOCK_CELLS: u64 = 64 * BLOCK as u64;

/// The pieces on one stretch, with a margin of zeros on each side.
struct Sprite([u64; BLOCK + WORDS + BLOCK]);

/// What one leap attacks from the pieces on one stretch.
pub(super) struct Stroke {
    sprite: usize,
    /// The address that the sprite's first cell attacks. It may lie below 0.
    origin: i64,
    /// Whether the sprite holds its page back to front.
    mirrored: bool,
    /// The addresses that matter.
    pub(super) span: Range<u64>,
}

impl Stroke {
    /// The place, in its page, of the piece that attacks `address`.
    #[inline(always)]
    pub(super) fn attacker(&self, address: u64) -> u64 {
        let place = address.wrapping_sub_signed(self.origin);
        if self.mirrored { CELLS - 1 - place } else { place }
    }

    /// The blocks of page `number` that the stroke touches.
    #[inline(always)]
    fn blocks(&self, number: u64) -> Range<usize> {
        let within = |address: u64| address.saturating_sub(number * CELLS).min(CELLS);
        let (start, end) = (within(self.span.start), within(self.span.end));
        (start / BLOCK_CELLS) as usize..end.div_ceil(BLOCK_CELLS) as usize
    }
}

/// One attack by a piece that is near a corner.
pub(super) struct Point {
    /// The place of the piece in its page.
    pub(super) attacker: u64,
    pub(super) address: u64,
}

#[derive(Default)]
pub(super) struct Attacks {
    sprites: Vec<Sprite>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) points: Vec<Point>,
    /// The lowest address attacked.
    pub(super) lowest: u64,
}

impl Attacks {
    /// Lists the attacks of the pieces on page `number`, apart from those below `floor`.
    #[inline(always)]
    pub(super) fn trace(&mut self, number: u64, pieces: &Page, stretch: &mut Stretch, floor: u64) {
        self.sprites.clear();
        self.strokes.clear();
        self.points.clear();
        self.lowest = u64::MAX;
        let base = number * CELLS;
        let end = pieces.end();
        let mut done = 0;
        while let Some(low) = pieces.next(done) {
            stretch.seek(base + low);
            let whole = done == 0 && base + end <= stretch.end;
            done = end.min(stretch.end - base);
            let along = base + low - stretch.start;
            if done == low + 1 {
                let addresses = stretch.targets.iter().map(|target| target.at(along));
                for address in addresses.filter(|&address| address >= floor) {
                    self.lowest = self.lowest.min(address);
                    self.points.push(Point { attacker: low, address });
                }
                continue;
            }
            let plain = self.sprites.len();
            self.sprites.push(Sprite([0; _]));
            let words = self.sprites[plain].page();
            *words = pieces.0;
            if !whole {
                keep_only(words, low..done);
            }
            for target in &stretch.targets {
                let (first, mirrored) = (target.at(along), target.reversed);
                let (start, lead) = match mirrored {
                    false => (first, low),
                    true => (first + 1 - (done - low), CELLS - done),
                };
                let span = start.max(floor)..start + (done - low);
                if span.is_empty() {
                    continue;
                }
                let sprite = plain + usize::from(mirrored);
                if sprite == self.sprites.len() {
                    let mirror = self.sprites[plain].mirror();
                    self.sprites.push(mirror);
                }
                self.lowest = self.lowest.min(span.start);
                self.strokes.push(Stroke {
                    sprite,
                    origin: start as i64 - lead as i64,
                    mirrored,
                    span,
                });
            }
        }
    }

    /// Marks the attacked cells on a plane.
    #[inline(always)]
    pub(super) fn paint(&self, window: &mut Window, plane: usize) -> Result<()> {
        for stroke in &self.strokes {
            for number in stroke.span.start / CELLS..stroke.span.end.div_ceil(CELLS) {
                self.lay(stroke, number, window.page(number, plane)?);
            }
        }
        self.points.iter().try_for_each(|point| window.set(plane, point.address))
    }

    /// Adds to `page` the cells that a stroke attacks on page `number`, which it must touch.
    #[inline(always)]
    pub(super) fn lay(&self, stroke: &Stroke, number: u64, page: &mut Page) {
        let blocks = stroke.blocks(number);
        let from = (number * CELLS + blocks.start as u64 * BLOCK_CELLS) as i64 - stroke.origin;
        let (first, shift) = (((from >> 6) + BLOCK as i64) as usize, from as u32 % 64);
        let words = &self.sprites[stroke.sprite].0[first..];
        let (lows, highs) = (words.as_chunks::<BLOCK>().0, words[1..].as_chunks::<BLOCK>().0);
        let targets = &mut page.0.as_chunks_mut::<BLOCK>().0[blocks];
        for (target, (low, high)) in targets.iter_mut().zip(lows.iter().zip(highs)) {
            let attacked: [u64; BLOCK] =
                std::array::from_fn(|i| target[i] | low[i] >> shift | high[i] << 1 << (63 - shift));
            *target = attacked;
        }
    }
}

impl Sprite {
    #[inline(always)]
    fn page(&mut self) -> &mut [u64; WORDS] {
        self.0[BLOCK..].first_chunk_mut().expect("a sprite is longer than a page")
    }

    #[inline(always)]
    fn mirror(&self) -> Self {
        let mut mirror = Self([0; _]);
        for (new, old) in mirror.0.iter_mut().zip(self.0.iter().rev()) {
            *new = old.reverse_bits();
        }
        mirror
    }
}
