//! Putting a batch's pieces, and all that they attack, on the planes.

use std::ops::Range;

use super::block::{BLOCK_CELLS, PAGE_BLOCKS, PAGE_CELLS, PAGE_WORDS, Page};
use super::lookahead::Lookahead;
use super::row::Row;
use super::span::AttackSpan;
use super::targets::Targets;
use super::window::{Window, plane};
use crate::base::cpu::Cpu;
use crate::base::vector::Vector;
use crate::place::snapshot::Layer;

/// Writes the pieces of `ahead`, and their attacks from the index `floor` on.
#[inline(always)]
pub(super) fn commit(
    window: &mut Window,
    player: usize,
    (ahead, targets): (&Lookahead, &Targets),
    floor: i64,
    cpu: impl Cpu,
) {
    let (pieces, covered) = (ahead.first..ahead.cursor, plane(player, Layer::Covered));
    let mut pages = ahead.cells.occupied.pages_within(pieces.clone());
    while pages != 0 {
        let start = PAGE_CELLS * i64::from(pages.trailing_zeros());
        pages &= pages - 1;
        let mut blocks = [cpu.vector([0; _]); PAGE_BLOCKS];
        for (block, at) in blocks.iter_mut().zip((start..).step_by(BLOCK_CELLS as usize)) {
            *block = ahead.cells.block(at, cpu);
        }
        if start + PAGE_CELLS > pieces.end {
            for (block, at) in blocks.iter_mut().zip((start..).step_by(BLOCK_CELLS as usize)) {
                *block = block.without(block.starting_at(pieces.end - at));
            }
        }
        let number = window.locate(ahead.origin + start).0;
        for plane in [plane(player, Layer::Owned), covered] {
            let page = window.page(number, plane).expect("the player has come to it");
            for (at, &block) in blocks.iter().enumerate() {
                *page.block_mut(at) = (cpu.vector(*page.block(at)) | block).words();
            }
        }
    }
    let page_zero = window.page_start(0);
    for span in &targets.spans {
        let span = span.with_targets(floor..i64::MAX / 2).counted_from(ahead.origin, page_zero);
        let span = span.with_sources(pieces.clone());
        if !span.is_empty() {
            let mut pages = ahead.cells.occupied.pages_within(span.start..span.end);
            while pages != 0 {
                let span = span.with_sources(ahead.cells.occupied.take_run(&mut pages));
                if !span.is_empty() {
                    paint(window, covered, span, ahead, cpu);
                }
            }
        }
    }
    for point in &targets.points {
        let place = point.source - ahead.origin;
        if place < pieces.end && point.target >= floor && ahead.cells.get(place) {
            window.set(covered, point.target);
        }
    }
}

/// Marks the cells that the pieces attack. The span's targets count from the start of page 0.
#[inline(always)]
fn paint(window: &mut Window, plane: usize, span: AttackSpan, ahead: &Lookahead, cpu: impl Cpu) {
    let Range { start, end } = span.targets();
    for number in start >> PAGE_CELLS.ilog2()..(end + PAGE_CELLS - 1) >> PAGE_CELLS.ilog2() {
        let mut far = None;
        let page = match window.page(number, plane) {
            Some(page) => page,
            None => far.insert(Page::EMPTY),
        };
        let base = number * PAGE_CELLS;
        if start <= base && base + PAGE_CELLS <= end && !span.reversed {
            paint_whole(page, base - span.offset, span.arm, ahead, cpu);
        } else {
            let places = (start - base).max(0)..(end - base).min(PAGE_CELLS);
            paint_part(page, span.counted_from(0, base), places, &ahead.cells, cpu);
        }
        if let Some(far) = &far {
            window.add_far(number, plane, far);
        }
    }
}

/// Adds to `page` the pieces from the place `source` on that lie on an arm.
#[inline(always)]
fn paint_whole(page: &mut Page, source: i64, arm: u64, ahead: &Lookahead, cpu: impl Cpu) {
    let arm = cpu.vector([arm.rotate_right(source as u32); _]);
    let words = ahead.cells.words::<{ PAGE_WORDS + 1 }>(source);
    let (lows, highs) = (words.as_chunks().0, words[1..].as_chunks().0);
    if ahead.is_solid(source) {
        for at in 0..PAGE_BLOCKS {
            *page.block_mut(at) = (cpu.vector(*page.block(at)) | arm).words();
        }
        return;
    }
    for at in 0..PAGE_BLOCKS {
        let attacked = cpu.vector(lows[at]).shifted(cpu.vector(highs[at]), source as u32 % 64);
        *page.block_mut(at) = (cpu.vector(*page.block(at)) | attacked & arm).words();
    }
}

/// Adds to some `places` of `page` what `pieces` attack. The span's targets count from the page's start.
#[inline(always)]
fn paint_part(page: &mut Page, span: AttackSpan, places: Range<i64>, pieces: &Row, cpu: impl Cpu) {
    let [first, last] = [places.start, places.end - 1].map(|place| (place / BLOCK_CELLS) as usize);
    let (old_first, old_last) = (cpu.vector(*page.block(first)), cpu.vector(*page.block(last)));
    // Whole blocks are painted, and then the two ends are put right.
    if span.reversed {
        for at in first..last + 1 {
            let attacked = span.attacks(pieces, BLOCK_CELLS * at as i64, cpu);
            *page.block_mut(at) = (cpu.vector(*page.block(at)) | attacked).words();
        }
    } else {
        let source = BLOCK_CELLS * first as i64 - span.offset;
        let (words, arm) =
            (pieces.rest(source), cpu.vector([span.arm.rotate_right(source as u32); _]));
        let sources = words.as_chunks().0.iter().zip(words[1..].as_chunks().0);
        for (block, (&low, &high)) in page.0.as_chunks_mut().0[first..=last].iter_mut().zip(sources)
        {
            let attacked = cpu.vector(low).shifted(cpu.vector(high), source as u32 % 64);
            *block = (cpu.vector(*block) | attacked & arm).words();
        }
    }
    let new = cpu.vector(*page.block(first)).starting_at(places.start % BLOCK_CELLS);
    *page.block_mut(first) = (old_first | new).words();
    let new = cpu.vector(*page.block(last));
    let past = new.starting_at(places.end - BLOCK_CELLS * last as i64);
    *page.block_mut(last) = (old_last | new.without(past)).words();
}
