//! A run, recorded to be painted later.
//!
//! A walk's extent and length, and the largest mex value, are known only at the end, yet every
//! pixel depends on them. The recording is compressed and spills to disk, so memory stays bounded.

pub(crate) use gambado_core::internal::Move;
use gambado_core::internal::StepCodec;
use gambado_core::{Owners, Result, Step};
use gambado_store::{SpillBuffer, Spilled};

/// The bytes of steps or values that are compressed together.
const BLOCK_BYTES: usize = 1 << 18;

/// Consecutive steps or cells of a run.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Moves(&'a [Move]),
    Owners(&'a Owners),
    /// The values from a cell's index on.
    Values(u64, &'a [u32]),
}

impl Part<'_> {
    pub(crate) fn len(self) -> u64 {
        match self {
            Self::Moves(moves) => moves.len() as u64,
            Self::Owners(owners) => owners.len,
            Self::Values(_, values) => values.len() as u64,
        }
    }
}

#[derive(Clone, Copy)]
enum Content {
    Moves,
    /// This many cells, on this many planes.
    Owners(u64, usize),
    Values,
}

pub(crate) struct Recording {
    spill: SpillBuffer,
    blocks: Vec<(Content, Spilled)>,
    /// Bytes that are not yet a block.
    pending: (Content, Vec<u8>),
    codec: StepCodec,
    /// The time of each step, if they are only some of a walk's.
    times: Vec<u64>,
    /// The count of steps or cells.
    pub(crate) len: u64,
    /// The length of a walk's path, with each move measured along its longest axis.
    pub(crate) path_length: f64,
}

impl Recording {
    pub(crate) fn new() -> Self {
        let (spill, blocks, codec, times) = Default::default();
        let pending = (Content::Moves, Vec::new());
        Self { spill, blocks, pending, codec, times, len: 0, path_length: 0.0 }
    }

    pub(crate) fn push_steps(&mut self, steps: &[Step]) -> Result<()> {
        let mut length = 0;
        for step in steps {
            let Move { from, to, .. } = self.codec.encode(step, &mut self.pending.1);
            let leap = to - from;
            length += leap.x.abs().max(leap.y.abs()).max(leap.z.abs());
        }
        self.len += steps.len() as u64;
        self.path_length += length as f64;
        self.flush(BLOCK_BYTES)
    }

    /// Takes a step of a path that leaves some out. Where it goes on after a gap, it starts again.
    #[cfg(feature = "file")]
    pub(crate) fn push_timed(&mut self, step: Step, time: u64) -> Result<()> {
        self.times.push(time);
        self.push_steps(&[step])
    }

    /// Takes the cells that follow the last ones.
    pub(crate) fn push_owners(&mut self, owners: &Owners) -> Result<()> {
        self.pending.0 = Content::Owners(owners.len, owners.planes.len());
        for plane in &owners.planes {
            self.pending.1.extend(plane.iter().flat_map(|word| word.to_le_bytes()));
        }
        self.len += owners.len;
        self.flush(1)
    }

    /// Takes the cells that follow the last ones.
    pub(crate) fn push_values(&mut self, values: &[u32]) -> Result<()> {
        self.pending.0 = Content::Values;
        self.pending.1.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self.len += values.len() as u64;
        self.flush(BLOCK_BYTES)
    }

    /// Makes a block of the pending bytes, if there are at least `least`.
    fn flush(&mut self, least: usize) -> Result<()> {
        let (content, bytes) = &mut self.pending;
        if bytes.len() >= least {
            self.blocks.push((*content, self.spill.put(bytes)?));
            bytes.clear();
        }
        Ok(())
    }

    /// Calls `each` with all that was recorded, in order, and with the steps or cells before it.
    pub(crate) fn replay(&mut self, each: &mut dyn FnMut(Part, u64) -> Result<()>) -> Result<()> {
        self.flush(1)?;
        let (mut moves, mut owners) = (Vec::new(), Owners::default());
        let (mut codec, mut done) = (StepCodec::default(), 0);
        let mut hand_out = |part: Part, done: &mut u64| {
            *done += part.len();
            each(part, *done - part.len())
        };
        for &(content, block) in &self.blocks {
            let bytes = self.spill.get(block)?;
            match content {
                Content::Moves => {
                    let mut bytes = &bytes[..];
                    while !bytes.is_empty() {
                        moves.clear();
                        let next = || codec.decode(&mut bytes);
                        moves.extend(std::iter::from_fn(next).take(1024));
                        let times = self.times.iter().skip(done as usize);
                        moves.iter_mut().zip(times).for_each(|(step, &time)| step.time = time);
                        hand_out(Part::Moves(&moves), &mut done)?;
                    }
                }
                Content::Owners(len, players) => {
                    let words = |plane: &[u8]| {
                        plane.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
                    };
                    (owners.start, owners.len) = (done, len);
                    owners.planes = bytes.chunks(bytes.len() / players).map(words).collect();
                    hand_out(Part::Owners(&owners), &mut done)?;
                }
                Content::Values => {
                    let values = bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value));
                    hand_out(Part::Values(done, &values.collect::<Vec<_>>()), &mut done)?;
                }
            }
        }
        Ok(())
    }
}
