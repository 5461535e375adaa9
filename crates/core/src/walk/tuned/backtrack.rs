//! The stack of earlier points, for a walk that backtracks.
//!
//! Retreats are short: a knight makes at most 10 in a row in 10¹⁰ moves. So the stack keeps its last
//! points and forgets the rest, which costs no time and no memory. Should a retreat ever use up
//! what is kept, the walk is played again from its start with a stack that forgets nothing: it
//! keeps the number of each old leap, deflated.

use std::io;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rustc_hash::FxHashMap;

use super::geometry::Point;
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::tuning::walk::MAX_BACKTRACK_CHUNK;

/// The low 16 bits of a point's or a leap's two parts. No leap reaches 2¹⁵, so two marks tell the
/// leap between their points.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Mark(pub(super) u32);

impl Mark {
    #[inline(always)]
    pub(super) fn of(point: Point) -> Self {
        Self(u32::from(point.x as u16) | (point.y as u32) << 16)
    }

    /// The leap from here to `other`.
    #[inline]
    pub(super) fn to(self, other: Self) -> Point {
        let part = |shift: u32| i64::from((other.0 >> shift).wrapping_sub(self.0 >> shift) as i16);
        Point::new(part(0), part(16))
    }

    /// The mark of the point that is `offset` further.
    #[inline(always)]
    pub(super) fn plus(self, offset: Self) -> Self {
        let x = self.0.wrapping_add(offset.0) & 0xffff;
        Self(x | (self.0 & !0xffff).wrapping_add(offset.0 & !0xffff))
    }
}

pub(super) struct BacktrackStack {
    /// The marks of the last points, ending with the piece's own.
    recent: Vec<Mark>,
    /// The leaps before those, in chunks, unless they are forgotten.
    archive: Option<Vec<Box<[u8]>>>,
    archived_bytes: usize,
    /// Whether it has forgotten anything.
    cut: bool,
    chunk: usize,
    leaps: Vec<Point>,
    numbers: FxHashMap<Point, u16>,
}

impl BacktrackStack {
    pub(super) fn new(start: Point, leaps: &[Point], chunk: usize) -> Self {
        let leaps = leaps.to_vec();
        let numbers = leaps.iter().copied().zip(0..).collect();
        Self {
            recent: vec![Mark::of(start)],
            archive: None,
            archived_bytes: 0,
            cut: false,
            chunk,
            leaps,
            numbers,
        }
    }

    /// From now on it forgets nothing.
    pub(super) fn keep_all(&mut self) {
        self.archive.get_or_insert_default();
    }

    /// Whether the piece is back on its start.
    pub(super) fn is_empty(&self) -> bool {
        self.recent.len() == 1 && !self.cut && self.archive.as_ref().is_none_or(Vec::is_empty)
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, marks: &[Mark]) {
        self.recent.extend_from_slice(marks);
        if self.recent.len() > 2 * self.chunk {
            self.drop_or_archive_oldest();
        }
    }

    #[inline(never)]
    fn drop_or_archive_oldest(&mut self) {
        let count = (self.recent.len() - self.chunk).min(MAX_BACKTRACK_CHUNK);
        let width = self.width();
        if let Some(archive) = &mut self.archive {
            let mut bytes = Vec::with_capacity(count * width);
            for [from, to] in self.recent[..=count].array_windows() {
                let number = self.numbers.get(&from.to(*to)).copied().unwrap_or(0);
                bytes.extend(number.to_le_bytes().into_iter().take(width));
            }
            let chunk = Box::<[u8]>::from(&compress_to_vec(&bytes, 2)[..]);
            self.archived_bytes += chunk.len();
            archive.push(chunk);
        } else {
            self.cut = true;
        }
        self.recent.drain(..count);
    }

    /// The bytes in a leap's number.
    fn width(&self) -> usize {
        if self.leaps.len() <= 256 { 1 } else { 2 }
    }

    /// Takes the last point off. Returns the leap that came to it, unless that is forgotten.
    pub(super) fn pop(&mut self) -> Option<Point> {
        if let [oldest] = self.recent[..] {
            let chunk = self.archive.as_mut()?.pop()?;
            self.archived_bytes -= chunk.len();
            let mut at = oldest;
            for leap in self.inflate(&chunk)?.into_iter().rev() {
                at = at.plus(Mark::of(Point::default() - leap));
                self.recent.push(at);
            }
            self.recent.reverse();
        }
        let &[from, to] = self.recent.last_chunk()?;
        self.recent.pop();
        Some(from.to(to))
    }

    fn inflate(&self, chunk: &[u8]) -> Option<Vec<Point>> {
        let bytes = decompress_to_vec_with_limit(chunk, 2 * MAX_BACKTRACK_CHUNK + 1).ok()?;
        let number =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 8 | usize::from(byte));
        bytes.chunks(self.width()).map(|bytes| self.leaps.get(number(bytes)).copied()).collect()
    }

    pub(super) fn memory(&self) -> usize {
        let chunks = self.archive.as_ref().map_or(0, Vec::capacity);
        self.recent.capacity() * size_of::<Mark>() + chunks * 32 + self.archived_bytes
    }

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.bytes(&self.recent.iter().flat_map(|mark| mark.0.to_le_bytes()).collect::<Vec<_>>())?;
        out.word(if self.archive.is_some() { 2 } else { u64::from(self.cut) })?;
        let Some(archive) = &self.archive else { return Ok(()) };
        out.word(archive.len() as u64)?;
        archive.iter().try_for_each(|chunk| out.bytes(chunk))
    }

    /// Reads what [`save`](Self::save) wrote, into the new stack of a piece that stands on `at`.
    pub(super) fn restore(&mut self, at: Point, input: &mut Reader) -> Result<()> {
        self.recent = input
            .bytes()?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .map(Mark)
            .collect();
        let is_leap = |[from, to]: &[Mark; 2]| self.numbers.contains_key(&from.to(*to));
        if self.recent.last() != Some(&Mark::of(at)) || !self.recent.array_windows().all(is_leap) {
            return Err(damaged());
        }
        let older = input.at_most(2)?;
        self.cut = older == 1;
        if older == 2 {
            let chunks = (0..input.word()?).map(|_| Ok(input.bytes()?.into_boxed_slice()));
            let archive = chunks.collect::<Result<Vec<_>>>()?;
            self.archived_bytes = archive.iter().map(|chunk| chunk.len()).sum();
            self.archive = Some(archive);
        }
        Ok(())
    }
}
