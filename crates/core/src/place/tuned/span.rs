//! The attacks of one leap from a range of cells, as a shifted copy of their bits.

use std::array::from_fn;
use std::ops::Range;

use super::block::{BLOCK_CELLS, BLOCK_WORDS};
use super::row::Row;
use crate::base::cpu::Cpu;
use crate::base::vector::Vector;

/// Each source cell `s` from `start` up to `end` attacks the target `offset + s`, or `offset - s`.
#[derive(Clone, Copy)]
pub(super) struct AttackSpan {
    pub(super) start: i64,
    pub(super) end: i64,
    pub(super) offset: i64,
    /// Whether the targets fall as the sources rise.
    pub(super) reversed: bool,
    /// Bit `s % 64` is set for each source `s`. That is every bit, unless the board has several arms.
    pub(super) arm: u64,
}

impl AttackSpan {
    /// The span in which each of `sources` attacks the cell `offset` further on.
    #[inline(always)]
    pub(super) fn forward(sources: Range<i64>, offset: i64) -> Self {
        Self { start: sources.start, end: sources.end, offset, reversed: false, arm: u64::MAX }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    #[inline(always)]
    pub(super) fn target(&self, source: i64) -> i64 {
        if self.reversed { self.offset - source } else { self.offset + source }
    }

    #[inline(always)]
    pub(super) fn targets(&self) -> Range<i64> {
        match self.reversed {
            false => self.offset + self.start..self.offset + self.end,
            true => self.offset + 1 - self.end..self.offset + 1 - self.start,
        }
    }

    /// The part with these sources.
    #[inline(always)]
    pub(super) fn with_sources(self, sources: Range<i64>) -> Self {
        Self { start: self.start.max(sources.start), end: self.end.min(sources.end), ..self }
    }

    /// The part with these targets.
    #[inline(always)]
    pub(super) fn with_targets(self, targets: Range<i64>) -> Self {
        self.with_sources(match self.reversed {
            false => targets.start - self.offset..targets.end - self.offset,
            true => self.offset + 1 - targets.end..self.offset + 1 - targets.start,
        })
    }

    /// The same attacks, with sources and targets counted from these origins.
    #[inline(always)]
    pub(super) fn counted_from(self, sources: i64, targets: i64) -> Self {
        Self {
            start: self.start - sources,
            end: self.end - sources,
            offset: self.target(sources) - targets,
            reversed: self.reversed,
            arm: self.arm.rotate_right(sources as u32),
        }
    }

    /// Which of the 512 targets from `at` on the `pieces` attack, were the span endless. `at` is a
    /// multiple of 64.
    #[inline(always)]
    pub(super) fn attacks<C: Cpu>(&self, pieces: &Row, at: i64, cpu: C) -> C::Vector {
        if self.reversed {
            let source = self.offset + 1 - BLOCK_CELLS;
            let arm = cpu.vector([self.arm.rotate_right(source as u32); _]);
            let words = (pieces.block_at(source - at, cpu) & arm).words();
            return cpu.vector(from_fn(|i| words[BLOCK_WORDS - 1 - i].reverse_bits()));
        }
        let arm = cpu.vector([self.arm.rotate_left(self.offset as u32); _]);
        pieces.block_at(at - self.offset, cpu) & arm
    }

    /// The same for the 64 targets from any `at` on, if the span is not reversed.
    #[inline(always)]
    pub(super) fn word_of_attacks(&self, pieces: &Row, at: i64) -> u64 {
        let source = at - self.offset;
        pieces.word_at(source) & self.arm.rotate_right(source as u32)
    }

    /// Which of the 512 sources from `at` on attack one of `cells`, were the span endless. `at` is a
    /// multiple of 64.
    #[inline(always)]
    pub(super) fn attackers<C: Cpu>(&self, cells: &Row, at: i64, cpu: C) -> C::Vector {
        let offset = if self.reversed { self.offset } else { -self.offset };
        Self { offset, arm: u64::MAX, ..*self }.attacks(cells, at, cpu) & cpu.vector([self.arm; _])
    }
}
