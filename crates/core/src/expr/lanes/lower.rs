//! Putting an expression into a graph, and functions into the terms that vectors can do.

use std::hash::Hash;

use super::arithmetic::{DigitFold, MAX_EXACT};
use super::graph::{ONE, Op, ZERO};
use super::{Graph, Interval, Operator, TermId, UNKNOWN};
use crate::expr::functions::{self, DEFAULT_BASE};
use crate::expr::{Expr, Node};

/// Gives the term for one of the caller's names, from the terms of its arguments.
type Resolver<'a, V, I> = dyn FnMut(&mut Graph<I>, V, &[TermId]) -> TermId + 'a;

impl<I: Copy + Eq + Hash> Graph<I> {
    /// Adds an expression. Its term fails in every lane where [`Expr::eval`] would.
    pub(crate) fn lower<V: Copy>(&mut self, expr: &Expr<V>, names: &mut Resolver<V, I>) -> TermId {
        self.node(&expr.root, names)
    }

    fn node<V: Copy>(&mut self, node: &Node<V>, names: &mut Resolver<V, I>) -> TermId {
        match node {
            Node::Integer(value) => self.constant(*value),
            Node::Variable(name) => names(self, *name, &[]),
            Node::Lookup(name, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|a| self.node(a, names)).collect();
                names(self, *name, &arguments)
            }
            Node::Call(function, _, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|a| self.node(a, names)).collect();
                let base = [self.constant(DEFAULT_BASE)];
                let rest = if arguments.len() == 1 { &base } else { &arguments[1..] };
                rest.iter().fold(arguments[0], |a, &b| self.call(function.name(), a, b))
            }
            Node::CallInBase(function, _, parts) => {
                let parts = parts.each_ref().map(|part| self.node(part, names));
                self.add_lanewise(Op::CallInBase(function.name()), &parts, Interval::ANY, 0)
            }
            Node::Negate(_, operand) => {
                let operand = self.node(operand, names);
                self.operate(Operator::Subtract, ZERO, operand)
            }
            Node::Not(operand) => {
                let operand = self.node(operand, names);
                self.operate(Operator::Equal, operand, ZERO)
            }
            Node::Chain(first, rest) => {
                let first = self.node(first, names);
                rest.iter().fold(first, |a, (operator, _, b)| self.link(a, *operator, b, names))
            }
            Node::If(parts) => {
                let test = self.node(&parts[0], names);
                let then = self.branch(test, true, &parts[1], names);
                let otherwise = self.branch(test, false, &parts[2], names);
                self.select(test, then, otherwise)
            }
        }
    }

    /// One more operator of a chain.
    fn link<V: Copy>(
        &mut self,
        a: TermId,
        operator: Operator,
        b: &Node<V>,
        names: &mut Resolver<V, I>,
    ) -> TermId {
        if !matches!(operator, Operator::And | Operator::Or) {
            let b = self.node(b, names);
            return self.operate(operator, a, b);
        }
        let mut b = self.branch(a, operator == Operator::And, b, names);
        if self.interval(b).low < 0 || self.interval(b).high > 1 {
            b = self.operate(Operator::Unequal, b, ZERO);
        }
        if operator == Operator::And { self.select(a, b, ZERO) } else { self.select(a, ONE, b) }
    }

    /// Adds a part that is wanted only where the truth of `test` is `holds`.
    fn branch<V: Copy>(
        &mut self,
        test: TermId,
        holds: bool,
        node: &Node<V>,
        names: &mut Resolver<V, I>,
    ) -> TermId {
        if self.truth(test) == Some(!holds) {
            return ZERO;
        }
        let outer = self.guard;
        let taken = if holds { test } else { self.operate(Operator::Equal, test, ZERO) };
        self.guard = self.select(outer, taken, ZERO);
        let term = self.node(node, names);
        self.guard = outer;
        term
    }

    /// Adds a call of one of the language's functions, by its usual name. A function of one argument
    /// ignores `b`.
    pub(crate) fn call(&mut self, name: &'static str, a: TermId, b: TermId) -> TermId {
        let (first, second) = (self.interval(a), self.interval(b));
        if let (Some(a), Some(b)) = (first.constant(), second.constant()) {
            let function = functions::find(name).expect("the name is a function's");
            return self.constant((function.apply)(a, b).unwrap_or(UNKNOWN));
        }
        if let Some(term) = self.expand(name, a, b) {
            return term;
        }
        let interval = first.call(name, second);
        let op = match name {
            _ if interval.may_fail => None,
            "min" => Some(Op::Min),
            "max" => Some(Op::Max),
            "bit_and" => Some(Op::BitAnd),
            "bit_or" => Some(Op::BitOr),
            "bit_xor" => Some(Op::BitXor),
            "sqrt" if first.high <= MAX_EXACT => Some(Op::Root),
            _ => None,
        };
        match (op, second.constant()) {
            (Some(op), _) => self.add_vector(op, [a, b], interval),
            _ if name == "gcd" => self.add_lanewise(Op::Gcd, &[a, b], interval, 0),
            (_, Some(_)) => self.add_lanewise(Op::Remembered(name), &[a, b], interval, 0),
            (_, None) => self.add_lanewise(Op::Call(name), &[a, b], interval, 0),
        }
    }

    /// A function in terms of others, if it can be put so for these operands.
    fn expand(&mut self, name: &str, a: TermId, b: TermId) -> Option<TermId> {
        let (first, second) = (self.interval(a), self.interval(b));
        let is_small = |factor: i64| first.magnitude() < MAX_EXACT / factor;
        let base = second.constant().filter(|&base| base >= 2 && is_small(base));
        Some(match (name, base) {
            ("abs", _) => self.magnitude(a),
            ("sign", _) => {
                let [above, below] =
                    [Operator::Greater, Operator::Less].map(|test| self.operate(test, a, ZERO));
                self.operate(Operator::Subtract, above, below)
            }
            ("is_square", _) if is_small(1) => {
                let magnitude = self.magnitude(a);
                let root = self.call("sqrt", magnitude, ZERO);
                let square = self.operate(Operator::Multiply, root, root);
                self.operate(Operator::Equal, square, a)
            }
            ("is_triangular", _) if is_small(16) => {
                let eight = self.constant(8);
                let product = self.operate(Operator::Multiply, a, eight);
                let sum = self.operate(Operator::Add, product, ONE);
                self.call("is_square", sum, ZERO)
            }
            ("digit_count", Some(base)) => self.digits(DigitFold::Count, name, a, base),
            ("digit_sum", Some(base)) => self.digits(DigitFold::Sum, name, a, base),
            ("digit_product", Some(base)) => self.digits(DigitFold::Product, name, a, base),
            ("digit_reverse", Some(base)) => self.digits(DigitFold::Reverse, name, a, base),
            ("is_palindrome", Some(_)) => {
                let (reverse, magnitude) = (self.call("digit_reverse", a, b), self.magnitude(a));
                self.operate(Operator::Equal, reverse, magnitude)
            }
            ("digital_root", Some(base)) => {
                let (magnitude, modulus) = (self.magnitude(a), self.constant(base - 1));
                let less = self.operate(Operator::Subtract, magnitude, ONE);
                let rest = self.operate(Operator::Modulo, less, modulus);
                let root = self.operate(Operator::Add, rest, ONE);
                self.select(a, root, ZERO)
            }
            _ => return None,
        })
    }

    fn magnitude(&mut self, a: TermId) -> TermId {
        let interval = self.interval(a);
        if interval.low >= 0 {
            return a;
        }
        let negative = self.operate(Operator::Subtract, ZERO, a);
        self.add_vector(Op::Max, [a, negative], Interval::new(0, interval.magnitude()))
    }

    fn digits(&mut self, fold: DigitFold, name: &str, a: TermId, base: i64) -> TermId {
        let operands = [self.magnitude(a), self.constant(base)];
        let [number, radix] = operands.map(|term| self.interval(term));
        let places = number.high.max(1).ilog(base) as u8 + 1;
        self.add_vector(Op::Digits(fold, places), operands, number.call(name, radix))
    }
}
