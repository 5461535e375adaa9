//! A walk's steps in order, at one byte for most, to be looked up by move or by place.

use gambado_core::board::Cell;
use gambado_core::internal::{Move, StepCodec};
use gambado_core::{Step, StepKind};

use super::plane::{Plane, Point, Window};

/// The moves in a chunk.
const CHUNK: u64 = 1024;

struct Chunk {
    /// The encoder as it was before the first of its moves.
    decoder: StepCodec,
    /// Round its own moves.
    window: Window,
    /// Round all earlier moves.
    before: Window,
    bytes: Vec<u8>,
}

pub(crate) struct StepLog {
    plane: Plane,
    starts: Vec<Cell>,
    encoder: StepCodec,
    chunks: Vec<Chunk>,
    moves: u64,
    bytes: usize,
}

impl StepLog {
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

    fn moves_of(&self, chunk: usize) -> impl Iterator<Item = Move> {
        let Chunk { decoder, bytes, .. } = &self.chunks[chunk];
        let (mut decoder, mut bytes) = (decoder.clone(), &bytes[..]);
        std::iter::from_fn(move || decoder.decode(&mut bytes))
    }

    /// The moves after the first `time`.
    pub(crate) fn after(&self, time: u64) -> impl Iterator<Item = Move> {
        let chunks = (time / CHUNK) as usize..self.chunks.len();
        chunks.flat_map(|chunk| self.moves_of(chunk)).skip((time % CHUNK) as usize)
    }

    /// The chunk that holds move `time`, and its moves up to that one.
    fn leading_to(&self, time: u64) -> Option<(&Chunk, impl Iterator<Item = Move>)> {
        let chunk = (time.min(self.moves).checked_sub(1)? / CHUNK) as usize;
        Some((&self.chunks[chunk], self.moves_of(chunk).take_while(move |step| step.time <= time)))
    }

    /// Where each walker stands after `time` moves.
    pub(crate) fn positions(&self, time: u64) -> Vec<Cell> {
        let Some((chunk, moves)) = self.leading_to(time) else { return self.starts.clone() };
        let mut positions = chunk.decoder.cells().to_vec();
        moves.for_each(|step| positions[usize::from(step.walker) - 1] = step.to);
        positions
    }

    /// The cell that move `time` went to.
    pub(crate) fn last(&self, time: u64) -> Option<Cell> {
        let step = self.leading_to(time).and_then(|(_, moves)| moves.last());
        step.map(|step| step.to).or(self.starts.first().copied())
    }

    /// The window round the first `time` moves.
    pub(crate) fn window(&self, time: u64) -> Window {
        let centre = |cell| self.plane.centre(cell);
        match self.leading_to(time) {
            Some((chunk, moves)) => {
                moves.fold(chunk.before, |window, step| window.with(centre(step.to)))
            }
            None => {
                let starts = self.starts.iter().map(|&cell| Window::at(centre(cell)));
                starts.reduce(Window::union).unwrap_or(Window::at([0.0; 2]))
            }
        }
    }

    /// The starts, and those of the first `time` moves that may touch `window`, with some that do not.
    pub(crate) fn near(&self, window: Window, time: u64) -> impl Iterator<Item = Move> {
        let start = |(walker, &to)| Move { time: 0, walker, from: to, to, kind: StepKind::Start };
        let chunks = self.chunks.iter().enumerate().take(time.div_ceil(CHUNK) as usize);
        let near = chunks.filter(move |(_, chunk)| chunk.window.touches(window));
        let moves = near.flat_map(|(chunk, _)| self.moves_of(chunk));
        let starts = (1..).zip(&self.starts).map(start);
        starts.chain(moves.take_while(move |step| step.time <= time))
    }

    /// The visited cell whose centre is nearest to a point, if one is within a cell's width.
    pub(crate) fn nearest(&self, point: Point, time: u64) -> Option<Cell> {
        let distance = |cell: &Cell| {
            let [x, y] = self.plane.centre(*cell);
            (x - point[0]).hypot(y - point[1])
        };
        let cells = self.near(Window::at(point).grown(1.0), time).map(|step| step.to);
        cells.filter(|cell| distance(cell) < 1.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

#[cfg(test)]
mod tests {
    use gambado_core::{Goal, Run, Slice};

    use super::*;

    #[test]
    fn a_log_gives_back_its_steps() {
        for rules in [
            "walk --when-trapped backtrack",
            "walk --board cubic",
            "walk --piece 700,9001 --board hex --start 1e9",
        ] {
            let mut run = Run::new(&rules.parse().unwrap()).unwrap();
            let plane = Plane::of(run.rules());
            let (mut log, mut steps) = (StepLog::new(plane), Vec::new());
            let mut keep = |slice: &Slice| {
                log.record(&slice.steps);
                steps.extend_from_slice(&slice.steps);
                Ok(())
            };
            run.drive(Goal::Moves(3 * CHUNK), &mut [&mut keep], &mut ()).unwrap();
            let mut window = Window::at(plane.centre(steps[0].cell));
            for (time, step) in (0..).zip(&steps) {
                let centre = plane.centre(step.cell);
                window = window.with(centre);
                if time % 97 == 0 || (time + 1) % CHUNK < 3 {
                    assert_eq!((log.last(time), log.window(time)), (Some(step.cell), window));
                    assert_eq!(log.positions(time), [step.cell]);
                    assert_eq!(log.nearest(centre, time), Some(step.cell));
                    let next = steps.get(time as usize + 1);
                    assert_eq!(
                        log.after(time).next().map(|step| (step.time, step.to, step.kind)),
                        next.map(|next| (time + 1, next.cell, next.kind))
                    );
                }
            }
        }
    }
}
