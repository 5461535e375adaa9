//! Working out a graph's terms, each into a register of its own.

use std::hash::Hash;

use super::graph::{ONE, Op, Term};
use super::masks::{each_lane, lanes_where};
use super::{BLOCK, Graph, MAX_LANES, Operator, TermId, UNKNOWN, arithmetic};
use crate::expr::functions::{self, Function};
use crate::expr::memo::Memo;

/// The values of [`BLOCK`] lanes.
pub(crate) type Block = [i64; BLOCK];

/// The source of a graph's inputs.
pub(crate) trait Inputs<I> {
    /// Writes an input's value, or [`UNKNOWN`], to at least the lanes whose bits are set in `wanted`.
    /// No argument is [`UNKNOWN`] in those.
    fn read(&mut self, input: I, arguments: [&[i64]; 3], wanted: u64, out: &mut [i64]);
}

/// The steps that work out one term, less those of the routines that are run before it.
pub(crate) struct Routine<I> {
    steps: Vec<Step<I>>,
    result: usize,
    /// Whether a lane of the result can be [`UNKNOWN`].
    pub(crate) may_fail: bool,
}

impl<I> Routine<I> {
    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }
}

struct Step<I> {
    term: Term<I>,
    register: usize,
    /// Whether one lane will do for all.
    is_shared: bool,
    /// Whether some lanes may be unwanted by its guard, or may have an operand that failed.
    is_partial: bool,
    /// The place of its function or its memo.
    callee: usize,
}

/// Some blocks of `W` lanes for each term of a graph. With one lane, the machine does no work in vain.
pub(crate) struct Registers<const W: usize = BLOCK> {
    values: Vec<i64>,
    /// Where the values meet the edge of a cache line, and the first register starts.
    start: usize,
    /// The blocks in a register.
    blocks: usize,
}

impl<const W: usize> Registers<W> {
    /// The graph must be whole.
    pub(crate) fn new<I>(graph: &Graph<I>, blocks: usize) -> Self {
        let mut values = vec![0; graph.terms.len() * blocks * W + BLOCK];
        let start = values.as_ptr().addr().wrapping_neg() / size_of::<i64>() % BLOCK;
        let registers = values[start..].chunks_exact_mut(blocks * W);
        for (term, register) in graph.terms.iter().zip(registers) {
            if let Op::Constant(value) = term.op {
                register.fill(value);
            }
        }
        Self { values, start, blocks }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.values[..])
    }
}

/// Runs routines, and keeps what the functions remember from one graph to the next.
#[derive(Default)]
pub(crate) struct Machine {
    functions: Vec<&'static Function>,
    memos: Vec<Memo>,
    /// The count of calls of functions that have no memo.
    calls: u64,
}

impl Machine {
    /// The routines for some terms. They must be run in this order, each for no more lanes than the
    /// one before.
    pub(crate) fn compile<I: Copy + Eq + Hash>(
        &mut self,
        graph: &Graph<I>,
        results: impl IntoIterator<Item = TermId>,
    ) -> Vec<Routine<I>> {
        let is_constant = |term: &Term<I>| matches!(term.op, Op::Constant(_));
        let mut done: Vec<bool> = graph.terms.iter().map(is_constant).collect();
        let routine = |result: TermId| {
            let (mut needed, mut pending) = (Vec::new(), vec![result]);
            while let Some(id) = pending.pop() {
                if !std::mem::replace(&mut done[id as usize], true) {
                    let term = &graph.terms[id as usize];
                    needed.push(id);
                    pending.extend(term.operands.into_iter().chain([term.guard]));
                }
            }
            needed.sort_unstable();
            let steps = needed.into_iter().map(|id| self.step(graph, id)).collect();
            Routine { steps, result: result as usize, may_fail: graph.interval(result).may_fail }
        };
        results.into_iter().map(routine).collect()
    }

    fn step<I: Copy + Eq + Hash>(&mut self, graph: &Graph<I>, id: TermId) -> Step<I> {
        let term = graph.terms[id as usize];
        let find = |name| functions::find(name).expect("the name is a function's");
        let callee = match term.op {
            Op::Call(name) | Op::CallInBase(name) => {
                place(&mut self.functions, |known| known.name() == name, || find(name))
            }
            Op::Remembered(name) => {
                let (function, second) = (find(name), graph.interval(term.operands[1]).low);
                let is_it = |memo: &Memo| memo.is_of(function, second);
                place(&mut self.memos, is_it, || Memo::new(function, second))
            }
            _ => 0,
        };
        let fails = term.operands.iter().any(|&operand| graph.interval(operand).may_fail);
        let is_partial = term.guard != ONE || fails;
        Step { term, register: id as usize, is_shared: graph.is_shared(id), is_partial, callee }
    }

    /// Runs a routine for the lanes whose bits are set in `wanted`. Others are left with any value.
    /// `BLOCKS` is the count in a register, or 0 for any.
    #[inline(always)]
    pub(crate) fn run<'a, I: Copy, const BLOCKS: usize, const W: usize>(
        &mut self,
        routine: &Routine<I>,
        registers: &'a mut Registers<W>,
        wanted: u64,
        inputs: &mut impl Inputs<I>,
    ) -> &'a [[i64; W]] {
        let blocks = if BLOCKS == 0 { registers.blocks } else { BLOCKS };
        let registers = registers.values[registers.start..].as_chunks_mut::<W>().0;
        for step in &routine.steps {
            let (before, rest) = registers.split_at_mut(step.register * blocks);
            let register = |term: TermId| match BLOCKS {
                1 => std::slice::from_ref(&before[term as usize]),
                _ => &before[term as usize * blocks..][..blocks],
            };
            let Term { ref op, operands: [a, b, ref c], ref guard, .. } = step.term;
            let (a, b, out) = (register(a), register(b), &mut rest[..blocks]);
            match *op {
                Op::Add => zip(out, a, b, i64::wrapping_add),
                Op::Subtract => zip(out, a, b, i64::wrapping_sub),
                Op::Multiply => zip(out, a, b, i64::wrapping_mul),
                Op::Divide if W == 1 => zip(out, a, b, |a, b| arithmetic::divide_one(a, b).0),
                Op::Modulo if W == 1 => zip(out, a, b, |a, b| arithmetic::divide_one(a, b).1),
                Op::Divide => zip(out, a, b, |a, b| arithmetic::divide(a, b).0),
                Op::Modulo => zip(out, a, b, |a, b| arithmetic::divide(a, b).1),
                Op::Equal => zip(out, a, b, |a, b| (a == b).into()),
                Op::Unequal => zip(out, a, b, |a, b| (a != b).into()),
                Op::Less => zip(out, a, b, |a, b| (a < b).into()),
                Op::AtMost => zip(out, a, b, |a, b| (a <= b).into()),
                Op::Min => zip(out, a, b, i64::min),
                Op::Max => zip(out, a, b, i64::max),
                Op::BitAnd => zip(out, a, b, |a, b| a & b),
                Op::BitOr => zip(out, a, b, |a, b| a | b),
                Op::BitXor => zip(out, a, b, |a, b| a ^ b),
                Op::Root => zip(out, a, b, |a, _| arithmetic::root(a)),
                Op::Digits(fold, places) => {
                    for (out, numbers) in out.iter_mut().zip(a) {
                        *out = fold.of(numbers, b[0][0], places);
                    }
                }
                Op::Select => zip3(out, [a, b, register(*c)], |test, then, otherwise| {
                    let chosen = if test == 0 { otherwise } else { then };
                    if test == UNKNOWN { UNKNOWN } else { chosen }
                }),
                Op::Unless => zip3(out, [a, b, register(*c)], |value, a, b| {
                    if a.min(b) == UNKNOWN { UNKNOWN } else { value }
                }),
                Op::Input(input) => {
                    let (is_shared, out) = (W > 1 && step.is_shared, out.as_flattened_mut());
                    inputs.read(
                        input,
                        [&[0; MAX_LANES]; 3],
                        if is_shared { 1 } else { wanted },
                        out,
                    );
                    if is_shared {
                        out.fill(out[0]);
                    }
                }
                _ => {
                    let operands = [a, b, register(*c)];
                    let mut wanted = if step.is_shared { 1 } else { wanted };
                    let mut failed = 0;
                    if step.is_partial {
                        wanted &=
                            lanes_where(register(*guard), |test| test != 0 && test != UNKNOWN);
                        for operand in operands {
                            failed |= lanes_where(operand, |value| value == UNKNOWN);
                        }
                        wanted &= !failed;
                    }
                    let (operands @ [a, b, _], out) = (
                        [a.as_flattened(), b.as_flattened(), operands[2].as_flattened()],
                        out.as_flattened_mut(),
                    );
                    match *op {
                        Op::Lookup(input) => look_up(inputs, input, operands, wanted, out),
                        Op::Remembered(_) => self.memos[step.callee].get_lanes(a, wanted, out),
                        Op::Checked(operator) => check(operator, a, b, wanted, out),
                        Op::Gcd => each_lane(wanted, |i| out[i] = arithmetic::gcd(a[i], b[i])),
                        _ => {
                            self.calls += u64::from(wanted.count_ones());
                            let in_base = matches!(op, Op::CallInBase(_));
                            call(self.functions[step.callee], operands, in_base, wanted, out);
                        }
                    }
                    each_lane(failed, |lane| out[lane] = UNKNOWN);
                    if W > 1 && step.is_shared {
                        out.fill(out[0]);
                    }
                }
            }
        }
        &registers[routine.result * blocks..][..blocks]
    }

    /// The count of calls so far of functions that may take long.
    pub(crate) fn calls(&self) -> u64 {
        self.calls + self.memos.iter().map(|memo| memo.calls).sum::<u64>()
    }

    pub(crate) fn memory(&self) -> usize {
        self.memos.iter().map(Memo::memory).sum()
    }
}

/// The place of the item that passes `test`, which is added if there is none.
fn place<T>(list: &mut Vec<T>, test: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> usize {
    list.iter().position(test).unwrap_or_else(|| {
        list.push(make());
        list.len() - 1
    })
}

#[inline(always)]
fn zip<const W: usize>(
    out: &mut [[i64; W]],
    a: &[[i64; W]],
    b: &[[i64; W]],
    combine: impl Fn(i64, i64) -> i64,
) {
    zip3(out, [a, b, b], |a, b, _| combine(a, b));
}

#[inline(always)]
fn zip3<const W: usize>(
    out: &mut [[i64; W]],
    [a, b, c]: [&[[i64; W]]; 3],
    combine: impl Fn(i64, i64, i64) -> i64,
) {
    for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
        let mut block = [0; W];
        for i in 0..W {
            block[i] = combine(a[i], b[i], c[i]);
        }
        *out = block;
    }
}

#[inline(never)]
fn look_up<I>(
    from: &mut impl Inputs<I>,
    input: I,
    given: [&[i64]; 3],
    wanted: u64,
    out: &mut [i64],
) {
    from.read(input, given, wanted, out);
}

#[inline(never)]
fn check(operator: Operator, a: &[i64], b: &[i64], wanted: u64, out: &mut [i64]) {
    each_lane(wanted, |lane| out[lane] = operator.apply(a[lane], b[lane]).unwrap_or(UNKNOWN));
}

#[inline(never)]
fn call(function: &Function, operands: [&[i64]; 3], in_base: bool, wanted: u64, out: &mut [i64]) {
    each_lane(wanted, |lane| {
        let [a, b, base] = operands.map(|operand| operand[lane]);
        let value =
            if in_base { function.apply_in_base(a, b, base) } else { (function.apply)(a, b) };
        out[lane] = value.unwrap_or(UNKNOWN);
    });
}
