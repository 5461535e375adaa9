//! A walk's steps in order, at one byte for most, to be looked up by move or by place.

use gambado_core::board::Cell;
use gambado_core::internal::{Move, StepCodec};
use gambado_core::{Step, StepKind};

use crate::plane::{Plane, Point, Window};

/// The moves in a chunk.
const CHUNK: u64 = 1024;

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    /// The count of moves once it is made. A walker's start has 0, and is from its cell to itself.
    pub(crate) time: u64,
    /// Counted from 0.
    pub(crate) walker: usize,
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) retreat: bool,
}

struct Chunk {
    /// The encoder as it was before the first of its moves.
    decoder: StepCodec,
    /// Round its own moves.
    window: Window,
    /// Round all earlier moves.
    before: Window,
    bytes: Vec<u8>,
}

pub(crate) struct Trail {
    plane: Plane,
    starts: Vec<Cell>,
    encoder: StepCodec,
    chunks: Vec<Chunk>,
    moves: u64,
    bytes: usize,
}

impl Trail {
    pub(crate) fn new(plane: Plane) -> Self {
        let (starts, encoder, chunks) = Default::default();
        Self { plane, starts, encoder, chunks, moves: 0, bytes: 0 }
    }

    pub(crate) fn memory(&self) -> u64 {
        let each = size_of::<Chunk>() + self.starts.len() * size_of::<Cell>();
        (self.bytes + self.chunks.capacity() * each) as u64
    }

    pub(crate) fn starts(&self) -> &[Cell] {
        &self.starts
    }

    pub(crate) fn record(&mut self, steps: &[Step]) {
        for step in steps {
            if step.kind == StepKind::Start {
                self.starts.push(step.cell);
                self.encoder.encode(step, &mut Vec::new());
                continue;
            }
            let from = self.encoder.cells()[usize::from(step.walker) - 1];
            if self.moves.is_multiple_of(CHUNK) {
                self.begin_chunk(from);
            }
            let chunk = self.chunks.last_mut().expect("a chunk has been begun");
            self.encoder.encode(step, &mut chunk.bytes);
            chunk.window =
                chunk.window.with(self.plane.centre(from)).with(self.plane.centre(step.cell));
            self.moves += 1;
        }
    }

    fn begin_chunk(&mut self, from: Cell) {
        let before = match self.chunks.last_mut() {
            Some(last) => {
                last.bytes.shrink_to_fit();
                self.bytes += last.bytes.len();
                last.before.union(last.window)
            }
            None => self.window(0),
        };
        let (decoder, window) = (self.encoder.clone(), Window::at(self.plane.centre(from)));
        let bytes = Vec::with_capacity(CHUNK as usize);
        self.chunks.push(Chunk { decoder, window, before, bytes });
    }

    fn hops_of(&self, chunk: usize) -> impl Iterator<Item = Hop> {
        let Chunk { decoder, bytes, .. } = &self.chunks[chunk];
        let (mut decoder, mut bytes) = (decoder.clone(), &bytes[..]);
        std::iter::from_fn(move || {
            let Move { from, to, time, walker, kind } = decoder.decode(&mut bytes)?;
            let (walker, retreat) = (usize::from(walker) - 1, kind == StepKind::Retreat);
            Some(Hop { time, walker, from, to, retreat })
        })
    }

    /// The moves after the first `time`.
    pub(crate) fn after(&self, time: u64) -> impl Iterator<Item = Hop> {
        let chunks = (time / CHUNK) as usize..self.chunks.len();
        chunks.flat_map(|chunk| self.hops_of(chunk)).skip((time % CHUNK) as usize)
    }

    /// The chunk that holds move `time`, and its moves up to that one.
    fn leading_to(&self, time: u64) -> Option<(&Chunk, impl Iterator<Item = Hop>)> {
        let chunk = (time.min(self.moves).checked_sub(1)? / CHUNK) as usize;
        Some((&self.chunks[chunk], self.hops_of(chunk).take_while(move |hop| hop.time <= time)))
    }

    /// Where each walker stands after `time` moves.
    pub(crate) fn stands(&self, time: u64) -> Vec<Cell> {
        let Some((chunk, hops)) = self.leading_to(time) else { return self.starts.clone() };
        let mut stands = chunk.decoder.cells().to_vec();
        hops.for_each(|hop| stands[hop.walker] = hop.to);
        stands
    }

    /// The cell that move `time` went to.
    pub(crate) fn last(&self, time: u64) -> Option<Cell> {
        let hop = self.leading_to(time).and_then(|(_, hops)| hops.last());
        hop.map(|hop| hop.to).or(self.starts.first().copied())
    }

    /// The window round the first `time` moves.
    pub(crate) fn window(&self, time: u64) -> Window {
        let centre = |cell| self.plane.centre(cell);
        match self.leading_to(time) {
            Some((chunk, hops)) => {
                hops.fold(chunk.before, |window, hop| window.with(centre(hop.to)))
            }
            None => {
                let starts = self.starts.iter().map(|&cell| Window::at(centre(cell)));
                starts.reduce(Window::union).unwrap_or(Window::at([0.0; 2]))
            }
        }
    }

    /// The starts, and those of the first `time` moves that may touch `window`, with some that do not.
    pub(crate) fn near(&self, window: Window, time: u64) -> impl Iterator<Item = Hop> {
        let start = |(walker, &to)| Hop { time: 0, walker, from: to, to, retreat: false };
        let chunks = self.chunks.iter().enumerate().take(time.div_ceil(CHUNK) as usize);
        let near = chunks.filter(move |(_, chunk)| chunk.window.touches(window));
        let hops = near.flat_map(|(chunk, _)| self.hops_of(chunk));
        let starts = self.starts.iter().enumerate().map(start);
        starts.chain(hops.take_while(move |hop| hop.time <= time))
    }

    /// The visited cell whose centre is nearest to a point, if one is within a cell's width.
    pub(crate) fn nearest(&self, point: Point, time: u64) -> Option<Cell> {
        let distance = |cell: &Cell| {
            let [x, y] = self.plane.centre(*cell);
            (x - point[0]).hypot(y - point[1])
        };
        let cells = self.near(Window::at(point).grown(1.0), time).map(|hop| hop.to);
        cells.filter(|cell| distance(cell) < 1.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

#[cfg(test)]
mod tests {
    use gambado_core::{Goal, Run, Slice, Status, Wants};

    use super::*;

    #[test]
    fn a_trail_gives_back_its_steps() {
        for rules in [
            "walk --when-trapped backtrack",
            "walk --board cubic",
            "walk --piece 700,9001 --board hex --start 1e9",
        ] {
            let mut run = Run::new(&rules.parse().unwrap()).unwrap();
            let plane = Plane::of(run.rules());
            let (mut trail, mut steps) = (Trail::new(plane), Vec::new());
            let (mut slice, mut status) = (Slice::new(Wants::EVENTS), Status::Running);
            while status == Status::Running {
                status = run.advance(Goal::Moves(3 * CHUNK), &mut slice).unwrap();
                trail.record(&slice.steps);
                steps.extend_from_slice(&slice.steps);
            }
            let mut window = Window::at(plane.centre(steps[0].cell));
            for (time, step) in (0..).zip(&steps) {
                let centre = plane.centre(step.cell);
                window = window.with(centre);
                if time % 97 == 0 || (time + 1) % CHUNK < 3 {
                    assert_eq!((trail.last(time), trail.window(time)), (Some(step.cell), window));
                    assert_eq!(trail.stands(time), [step.cell]);
                    assert_eq!(trail.nearest(centre, time), Some(step.cell));
                    let next = steps.get(time as usize + 1);
                    assert_eq!(
                        trail.after(time).next().map(|hop| (hop.time, hop.to, hop.retreat)),
                        next.map(|next| (time + 1, next.cell, next.kind == StepKind::Retreat))
                    );
                }
            }
        }
    }
}
