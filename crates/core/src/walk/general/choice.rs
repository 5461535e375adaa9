//! Choosing a move by words and by the rest of the rules.

use super::inputs::Cells;
use super::plan::Remainder;
use super::word::{ABSENT, BARRED, DOUBTFUL};
use crate::base::cpu::Cpu;
use crate::expr::lanes::{BLOCK, Block, Machine, Registers, Routine, UNKNOWN, lanes_where};

use super::terms::Input;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Lane(usize),
    Trapped,
    /// A word is missing, or an expression may fail.
    Doubt,
}

/// The best of the moves that have these words. `BLOCKS` is their count, or 0 for any.
#[inline(always)]
pub(super) fn choose<const BLOCKS: usize>(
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
