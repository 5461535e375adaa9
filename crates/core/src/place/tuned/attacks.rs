//! What the pieces of one take attack: shifted copies of the words that hold the pieces.

use std::ops::Range;

use super::page::{CELLS, Page, WORDS, keep_only};
use super::stretch::Stretch;
use super::window::Window;
use crate::Result;
use crate::base::cpu::Cpu;

/// Strokes are laid this many words at a time, so that their loops have no scalar tail.
const BLOCK: usize = 8;
const BLOCK_CELLS: u64 = 64 * BLOCK as u64;

/// The pieces on one stretch, with a margin of zeros on each side.
struct Sprite([u64; BLOCK + WORDS + BLOCK]);

/// What one leap attacks from the pieces on one stretch.
pub(super) struct Stroke {
    /// None if the pieces are one unbroken row, and so attack the whole span.
    sprite: Option<usize>,
    /// The address that the sprite's first cell attacks. It may lie below 0.
    origin: i64,
    /// Whether the sprite holds its page back to front.
    pub(super) mirrored: bool,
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
}

/// One attack by a piece that is near a corner.
pub(super) struct Point {
    /// The place of the piece in its page.
    pub(super) attacker: u64,
    pub(super) address: u64,
}

#[derive(Default)]
pub(super) struct Attacks {
    /// Kept from one take to the next, margins and all.
    sprites: Vec<Sprite>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) points: Vec<Point>,
    /// The lowest address attacked.
    pub(super) lowest: u64,
}

impl Attacks {
    /// Lists the attacks of the `count` pieces on page `number`, apart from those below `floor`.
    #[inline(always)]
    pub(super) fn trace(
        &mut self,
        number: u64,
        pieces: &Page,
        count: u64,
        stretch: &mut Stretch,
        floor: u64,
        cpu: impl Cpu,
    ) {
        cpu.enter(
            #[inline(always)]
            || {
                self.strokes.clear();
                self.points.clear();
                self.lowest = u64::MAX;
                let (base, start, end) =
                    (number * CELLS, pieces.next(0).unwrap_or(0), pieces.end());
                let (mut next, mut sprites) = (Some(start), 0);
                while let Some(low) = next {
                    stretch.seek(base + low);
                    let places = low..end.min(stretch.end - base);
                    next = if places.end < end { pieces.next(places.end) } else { None };
                    if places.end == low + 1 {
                        self.add_points(stretch, base, low, floor);
                    } else if count == end - start {
                        self.add_strokes(stretch, base, places, floor, None);
                    } else {
                        self.draw(
                            sprites,
                            pieces,
                            (places != (start..end)).then(|| places.clone()),
                        );
                        if stretch.targets.iter().any(|target| target.reversed) {
                            self.mirror(sprites);
                        }
                        self.add_strokes(stretch, base, places, floor, Some(sprites));
                        sprites += 2;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_points(&mut self, stretch: &Stretch, base: u64, attacker: u64, floor: u64) {
        let along = base + attacker - stretch.start;
        let addresses = stretch.targets.iter().map(|target| target.at(along));
        for address in addresses.filter(|&address| address >= floor) {
            self.lowest = self.lowest.min(address);
            self.points.push(Point { attacker, address });
        }
    }

    #[inline(always)]
    fn add_strokes(
        &mut self,
        stretch: &Stretch,
        base: u64,
        places: Range<u64>,
        floor: u64,
        sprite: Option<usize>,
    ) {
        let len = places.end - places.start;
        for target in &stretch.targets {
            let (first, mirrored) =
                (target.at(base + places.start - stretch.start), target.reversed);
            let (start, lead) = match mirrored {
                false => (first, places.start),
                true => (first + 1 - len, CELLS - places.end),
            };
            let span = start.max(floor)..start + len;
            if !span.is_empty() {
                self.lowest = self.lowest.min(span.start);
                let sprite = sprite.map(|plain| plain + usize::from(mirrored));
                self.strokes.push(Stroke {
                    sprite,
                    origin: start as i64 - lead as i64,
                    mirrored,
                    span,
                });
            }
        }
    }

    /// Copies the pieces, or those at some places, to a sprite.
    #[inline(always)]
    fn draw(&mut self, sprite: usize, pieces: &Page, only: Option<Range<u64>>) {
        if sprite == self.sprites.len() {
            self.sprites.resize_with(sprite + 2, || Sprite([0; _]));
        }
        let words = self.sprites[sprite].0[BLOCK..].first_chunk_mut().expect("a page fits");
        *words = pieces.0;
        if let Some(places) = only {
            keep_only(words, places);
        }
    }

    /// Makes the next sprite this one's mirror image.
    #[inline(always)]
    fn mirror(&mut self, sprite: usize) {
        let [plain, mirror, ..] = &mut self.sprites[sprite..] else { return };
        for (new, old) in mirror.0.iter_mut().zip(plain.0.iter().rev()) {
            *new = old.reverse_bits();
        }
    }

    /// Marks the attacked cells on a plane.
    #[inline(always)]
    pub(super) fn paint(&self, window: &mut Window, plane: usize, cpu: impl Cpu) -> Result<()> {
        cpu.enter(
            #[inline(always)]
            || {
                let mut strokes = self.strokes.iter().peekable();
                while let Some(stroke) = strokes.next() {
                    // The solid strokes that land on one ring overlap, and are painted as one.
                    let mut span = stroke.span.clone();
                    while stroke.sprite.is_none()
                        && let Some(next) = strokes.next_if(|next| span.contains(&next.span.start))
                    {
                        span.end = span.end.max(next.span.end);
                    }
                    for number in span.start / CELLS..span.end.div_ceil(CELLS) {
                        self.lay(stroke, &span, number, window.page(number, plane)?);
                    }
                }
                for point in &self.points {
                    window.set(plane, point.address)?;
                }
                Ok(())
            },
        )
    }

    /// Adds to `page` the cells that a stroke attacks on page `number`, which `span` must touch.
    #[inline(always)]
    pub(super) fn lay(&self, stroke: &Stroke, span: &Range<u64>, number: u64, page: &mut Page) {
        let base = number * CELLS;
        let places = span.start.saturating_sub(base)..CELLS.min(span.end - base);
        let Some(sprite) = stroke.sprite else { return page.fill(places) };
        let blocks = places.start / BLOCK_CELLS..places.end.div_ceil(BLOCK_CELLS);
        let from = (base + blocks.start * BLOCK_CELLS) as i64 - stroke.origin;
        let (first, shift) = (((from >> 6) + BLOCK as i64) as usize, from as u32 % 64);
        let words = &self.sprites[sprite].0[first..];
        let (lows, highs) = (words.as_chunks::<BLOCK>().0, words[1..].as_chunks::<BLOCK>().0);
        let targets =
            &mut page.0.as_chunks_mut::<BLOCK>().0[blocks.start as usize..blocks.end as usize];
        for (target, (&low, &high)) in targets.iter_mut().zip(lows.iter().zip(highs)) {
            for i in 0..BLOCK {
                target[i] |= low[i] >> shift | high[i] << 1 << (63 - shift);
            }
        }
    }
}
