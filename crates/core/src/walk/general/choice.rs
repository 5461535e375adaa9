//! Choosing a move by words and by the rest of the rules.

use super::inputs::{Cells, Lanes, Sources};
use super::kernel::{Halt, Least};
use super::plan::{Parts, Remainder};
use super::state::State;
use super::terms::Input;
use super::word::{ABSENT, BARRED, DOUBTFUL};
use crate::base::cpu::Cpu;
use crate::expr::lanes::{BLOCK, Block, Machine, Registers, Routine, UNKNOWN, lanes_where};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Lane(usize),
    Trapped,
    /// A word is missing, or an expression may fail.
    Doubt,
}

/// Applies the [`Remainder`] of the rules to a move. `N` is as the kernel has it, and `BLOCKS` as the
/// machine does.
pub(super) struct Judge<'a, const N: usize, const BLOCKS: usize> {
    pub(super) sources: Sources<'a>,
    pub(super) parts: &'a Parts,
    pub(super) remainder: &'a mut Remainder,
    pub(super) machine: &'a mut Machine,
    /// The steps of routines that it has run.
    pub(super) steps: usize,
}

impl<const N: usize, const BLOCKS: usize> Judge<'_, N, BLOCKS> {
    /// Fills in the keys that are worked out for each move.
    #[inline(always)]
    fn add_keys(&mut self, state: &State, lanes: &Lanes, words: &mut [[u64; BLOCK]]) {
        let Self { sources, remainder: Remainder { by_move, move_registers, .. }, machine, .. } =
            self;
        let words = if N == 1 { &mut words[..1] } else { words };
        let wanted = lanes_where(words, |word| word < DOUBTFUL);
        for (key, field) in by_move.keys() {
            self.steps += key.steps();
            let cells = &mut Cells { sources, state, lanes, words: words.as_flattened(), first: 0 };
            let values = machine.run::<_, BLOCKS, _>(key, move_registers, wanted, cells);
            for (words, values) in words.iter_mut().zip(values) {
                *words = std::array::from_fn(|i| words[i] | field.pack(values[i]));
            }
        }
    }

    /// The lane of the best move, where words put the moves in order and no test can fail. The moves
    /// are tried from the best. `least` is that of the `words`.
    #[inline(always)]
    pub(super) fn first_passing(
        &mut self,
        cpu: impl Cpu,
        state: &State,
        lanes: &Lanes,
        words: &mut [[u64; BLOCK]],
        mut least: Least,
    ) -> Result<usize, Halt> {
        if !self.remainder.by_move.is_empty() {
            least = self.with_keys(cpu, state, lanes, words);
        }
        'moves: loop {
            let lane = least.lane(words, self.parts)?;
            let Self { sources, remainder, machine, steps, .. } = self;
            let cells =
                &mut Cells { sources, state, lanes, words: words.as_flattened(), first: lane };
            for test in &remainder.lone_tests {
                *steps += 2 + test.steps();
                if machine.run::<_, 1, 1>(test, &mut remainder.lone_registers, 1, cells)[0] == [0] {
                    words.as_flattened_mut()[lane] = BARRED;
                    least = Least::of(if N == 1 { &words[..1] } else { words });
                    continue 'moves;
                }
            }
            return Ok(lane);
        }
    }

    #[inline(always)]
    fn with_keys(
        &mut self,
        cpu: impl Cpu,
        state: &State,
        lanes: &Lanes,
        words: &mut [[u64; BLOCK]],
    ) -> Least {
        cpu.enter(
            #[inline(always)]
            || {
                self.add_keys(state, lanes, words);
                Least::of(if N == 1 { &words[..1] } else { words })
            },
        )
    }

    /// The best move under any rules.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        cpu: impl Cpu,
        state: &State,
        lanes: &Lanes,
        words: &mut [[u64; BLOCK]],
    ) -> Verdict {
        if !self.remainder.by_move.is_empty() {
            self.with_keys(cpu, state, lanes, words);
        }
        let Self { sources, parts, remainder, machine, .. } = self;
        let cells = &mut Cells { sources, state, lanes, words: words.as_flattened(), first: 0 };
        choose::<BLOCKS>(cpu, words, parts.lane_mask, remainder, machine, cells)
    }
}

#[inline(always)]
fn choose<const BLOCKS: usize>(
    cpu: impl Cpu,
    words: &[[u64; BLOCK]],
    lane_mask: u64,
    Remainder { tests, keys, sure_keys, tests_last, registers, .. }: &mut Remainder,
    machine: &mut Machine,
    cells: &mut Cells,
) -> Verdict {
    if lanes_where(words, |word| word & (DOUBTFUL | ABSENT) == DOUBTFUL) != 0 {
        return Verdict::Doubt;
    }
    let mut allowed = lanes_where(words, |word| word & BARRED == 0);
    if !*tests_last {
        for test in tests.iter() {
            let Some(values) = run::<BLOCKS>(cpu, machine, test, registers, allowed, cells) else {
                return Verdict::Doubt;
            };
            allowed &= lanes_where(values, |value| value != 0);
        }
    }
    'candidates: while allowed != 0 {
        let mut best = least(words, allowed, |word| (word | lane_mask) as i64);
        for (place, key) in keys.iter().enumerate() {
            let wanted = if place < *sure_keys { allowed } else { best };
            if place >= *sure_keys && best.is_power_of_two() {
                break;
            }
            let Some(values) = run::<BLOCKS>(cpu, machine, key, registers, wanted, cells) else {
                return Verdict::Doubt;
            };
            best = least(values, best, |value| value);
        }
        let lane = best.trailing_zeros() as usize;
        for test in tests.iter().filter(|_| *tests_last) {
            let values = run::<BLOCKS>(cpu, machine, test, registers, best, cells);
            if values.is_some_and(|values| values.as_flattened()[lane] == 0) {
                allowed ^= best;
                continue 'candidates;
            }
        }
        return Verdict::Lane(lane);
    }
    Verdict::Trapped
}

/// A routine's values, unless it fails in a lane that is wanted.
#[inline(always)]
fn run<'a, const BLOCKS: usize>(
    cpu: impl Cpu,
    machine: &mut Machine,
    routine: &Routine<Input>,
    registers: &'a mut Registers,
    wanted: u64,
    cells: &mut Cells,
) -> Option<&'a [Block]> {
    let values = cpu.enter(
        #[inline(always)]
        move || machine.run::<_, BLOCKS, _>(routine, registers, wanted, cells),
    );
    let values = if BLOCKS == 0 { values } else { &values[..BLOCKS] };
    let failed = routine.may_fail && wanted & lanes_where(values, |value| value == UNKNOWN) != 0;
    (!failed).then_some(values)
}

/// Those of `lanes` that have the least key.
#[inline(always)]
fn least<T: Copy>(blocks: &[[T; BLOCK]], lanes: u64, key: impl Fn(T) -> i64) -> u64 {
    let mut leasts = [i64::MAX; BLOCK];
    for (place, block) in blocks.iter().enumerate() {
        let lanes = lanes >> (place * BLOCK);
        for i in 0..BLOCK {
            leasts[i] = leasts[i].min(if lanes & 1 << i != 0 { key(block[i]) } else { i64::MAX });
        }
    }
    let least = leasts.into_iter().fold(i64::MAX, i64::min);
    lanes & lanes_where(blocks, |value| key(value) == least)
}
