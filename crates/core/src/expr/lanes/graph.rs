//! Terms, and how each operation is to be done given what is known of its operands.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::arithmetic::{DigitFold, MAX_EXACT};
use super::{Interval, Operator, UNKNOWN};

/// A term's place in its graph. A term comes after all that it needs.
pub(crate) type TermId = u32;

/// The term that is always 0. It also stands for an operand that is not there.
pub(super) const ZERO: TermId = 0;
/// The term that is always 1, and so the guard of a term that is always worked out.
pub(super) const ONE: TermId = 1;

/// How a term comes from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Op<I> {
    Constant(i64),
    // These are done in vectors, on every lane.
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Equal,
    Unequal,
    Less,
    AtMost,
    Min,
    Max,
    BitAnd,
    BitOr,
    BitXor,
    Root,
    /// With the most digits that the first operand has, in the base that the second gives.
    Digits(DigitFold, u8),
    /// The second operand where the first holds, and else the third.
    Select,
    /// The first operand, unless one of the others has failed.
    Unless,
    // These are done on the lanes that are wanted, and may take long.
    Input(I),
    /// An input that has arguments.
    Lookup(I),
    Checked(Operator),
    Gcd,
    /// A function by its name.
    Call(&'static str),
    CallInBase(&'static str),
    /// A function with a constant for any second operand.
    Remembered(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term<I> {
    pub(super) op: Op<I>,
    pub(super) operands: [TermId; 3],
    /// It is wanted only in the lanes where this holds. Other lanes may be left with any value.
    pub(super) guard: TermId,
    pub(super) interval: Interval,
    reads: u8,
    /// Whether it calls a function that has no memo, itself or through an operand.
    is_slow: bool,
}

/// Expressions over inputs of type `I`.
pub(crate) struct Graph<I> {
    pub(super) terms: Vec<Term<I>>,
    known: FxHashMap<(Op<I>, [TermId; 3], TermId), TermId>,
    /// Those of the caller's [`reads`](Self::reads) bits whose inputs are the same in every lane.
    shared: u8,
    /// What holds in the branch that is being added.
    pub(super) guard: TermId,
}

impl<I: Copy + Eq + Hash> Graph<I> {
    pub(crate) fn new(shared: u8) -> Self {
        let mut graph = Self { terms: Vec::new(), known: FxHashMap::default(), shared, guard: ONE };
        assert_eq!([0, 1].map(|value| graph.constant(value)), [ZERO, ONE]);
        graph
    }

    pub(crate) fn interval(&self, term: TermId) -> Interval {
        self.terms[term as usize].interval
    }

    /// The union of the bits that came with its inputs.
    pub(crate) fn reads(&self, term: TermId) -> u8 {
        self.terms[term as usize].reads
    }

    /// Whether it takes longer the more lanes are wanted.
    pub(crate) fn is_slow(&self, term: TermId) -> bool {
        self.terms[term as usize].is_slow
    }

    /// Whether it is the same in every lane.
    pub(super) fn is_shared(&self, term: TermId) -> bool {
        self.reads(term) & !self.shared == 0
    }

    pub(crate) fn constant(&mut self, value: i64) -> TermId {
        let (op, interval) = (Op::Constant(value), Interval::new(value, value));
        self.intern(Term {
            op,
            operands: [ZERO; 3],
            guard: ONE,
            interval,
            reads: 0,
            is_slow: false,
        })
    }

    /// A value that the caller gives, within `interval`. `reads` is bits of the caller's own, which
    /// tell what it depends on.
    pub(crate) fn input(
        &mut self,
        input: I,
        arguments: &[TermId],
        interval: Interval,
        reads: u8,
    ) -> TermId {
        let op = if arguments.is_empty() { Op::Input(input) } else { Op::Lookup(input) };
        self.add_lanewise(op, arguments, interval, reads)
    }

    pub(crate) fn operate(&mut self, operator: Operator, a: TermId, b: TermId) -> TermId {
        let (left, right) = (self.interval(a), self.interval(b));
        if let (Some(a), Some(b)) = (left.constant(), right.constant()) {
            return self.constant(operator.apply(a, b).unwrap_or(UNKNOWN));
        }
        let mut interval = left.operate(operator, right);
        let exact = left.magnitude().max(right.magnitude()) <= MAX_EXACT;
        let (op, operands) = match (operator, right.constant()) {
            (Operator::Add | Operator::Subtract, Some(0)) => return a,
            (Operator::Multiply | Operator::Divide | Operator::Power, Some(1)) => return a,
            (Operator::Power, Some(exponent @ 2..=8)) => {
                let half = self.constant(exponent / 2);
                let root = self.operate(Operator::Power, a, half);
                let square = self.operate(Operator::Multiply, root, root);
                return self.operate(Operator::Multiply, square, [ONE, a][exponent as usize % 2]);
            }
            _ if interval.may_fail => (Op::Checked(operator), [a, b]),
            (Operator::Modulo, Some(divisor @ 1..)) if divisor.count_ones() == 1 => {
                (Op::BitAnd, [a, self.constant(divisor - 1)])
            }
            (Operator::Add, _) => (Op::Add, [a, b]),
            (Operator::Subtract, _) => (Op::Subtract, [a, b]),
            (Operator::Multiply, _) => (Op::Multiply, [a, b]),
            (Operator::Divide, _) if exact => (Op::Divide, [a, b]),
            (Operator::Modulo, _) if exact => (Op::Modulo, [a, b]),
            (Operator::Equal, _) => (Op::Equal, [a, b]),
            (Operator::Unequal, _) => (Op::Unequal, [a, b]),
            (Operator::Less, _) => (Op::Less, [a, b]),
            (Operator::Greater, _) => (Op::Less, [b, a]),
            (Operator::AtMost, _) => (Op::AtMost, [a, b]),
            (Operator::AtLeast, _) => (Op::AtMost, [b, a]),
            _ => (Op::Checked(operator), [a, b]),
        };
        if operator == Operator::Multiply && a == b {
            interval.low = interval.low.max(0);
        }
        match op {
            Op::Checked(_) => self.add_lanewise(op, &operands, interval, 0),
            _ => self.add_vector(op, operands, interval),
        }
    }

    /// `then` where `test` holds, and else `otherwise`.
    pub(crate) fn select(&mut self, test: TermId, then: TermId, otherwise: TermId) -> TermId {
        if let Some(holds) = self.truth(test) {
            return if holds { then } else { otherwise };
        }
        let [a, b, c] = [test, then, otherwise].map(|term| self.interval(term));
        let interval = Interval::around([b.low, b.high, c.low, c.high]);
        let interval = interval.failing_if(a.may_fail || b.may_fail || c.may_fail);
        self.add(Op::Select, [test, then, otherwise], ONE, interval, 0)
    }

    /// Whether a test always holds or never does, if either is so.
    pub(crate) fn truth(&self, test: TermId) -> Option<bool> {
        let interval = self.interval(test);
        let settled = !interval.may_fail && (!interval.holds(0) || interval.low == interval.high);
        settled.then_some(interval.low != 0)
    }

    /// Adds an operation that cannot fail itself, and does not notice when an operand has.
    pub(super) fn add_vector(
        &mut self,
        op: Op<I>,
        [a, b]: [TermId; 2],
        within: Interval,
    ) -> TermId {
        let term = self.add(op, [a, b, ZERO], ONE, within, 0);
        match self.interval(a).may_fail || self.interval(b).may_fail {
            true => self.add(Op::Unless, [term, a, b], ONE, within.failing_if(true), 0),
            false => term,
        }
    }

    /// Adds an operation that is done only where it is wanted and no operand has failed.
    pub(super) fn add_lanewise(
        &mut self,
        op: Op<I>,
        given: &[TermId],
        interval: Interval,
        reads: u8,
    ) -> TermId {
        let operands = std::array::from_fn(|i| given.get(i).copied().unwrap_or(ZERO));
        let fails = given.iter().any(|&term| self.interval(term).may_fail);
        let shared = reads & !self.shared == 0 && given.iter().all(|&term| self.is_shared(term));
        let guard = if shared || given.is_empty() { ONE } else { self.guard };
        self.add(op, operands, guard, interval.failing_if(fails), reads)
    }

    fn add(
        &mut self,
        op: Op<I>,
        operands: [TermId; 3],
        guard: TermId,
        interval: Interval,
        reads: u8,
    ) -> TermId {
        if let Some(value) = interval.constant() {
            return self.constant(value);
        }
        let reads = operands.iter().fold(reads, |all, &term| all | self.reads(term));
        let is_call = matches!(op, Op::Gcd | Op::Call(_) | Op::CallInBase(_));
        let is_slow =
            is_call && reads & !self.shared != 0 || operands.iter().any(|&term| self.is_slow(term));
        self.intern(Term { op, operands, guard, interval, reads, is_slow })
    }

    fn intern(&mut self, term: Term<I>) -> TermId {
        *self.known.entry((term.op, term.operands, term.guard)).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() as TermId - 1
        })
    }
}
