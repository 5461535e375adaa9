//! From a tree to the code of another language.

use super::operators::{Operator, Rank};
use super::{Expr, Node};

/// A language that gambado writes programs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.9 or later, with its standard library alone.
    Python,
    /// PARI/GP 2.13 or later.
    Pari,
}

/// Code, and how tightly it binds.
type Code = (String, Rank);

/// The meaning of each name is its code, which must bind as tightly as a call. Functions keep their names.
impl Expr<&'static str> {
    /// The code of its value. In Python a test gives `True` or `False`, which count as 1 and 0.
    pub(crate) fn code(&self, language: Language) -> String {
        language.code(&self.root, false).0
    }

    /// Code that is true where its value is not 0.
    pub(crate) fn test_code(&self, language: Language) -> String {
        let parts = self.conjuncts();
        let least = if parts.len() > 1 { Rank::Not } else { Rank::Or };
        let parts = parts.iter().map(|part| bracket(language.code(&part.root, true), least));
        Vec::from_iter(parts).join(language.choose(" and ", " && "))
    }
}

impl Language {
    /// The first of two things in Python, and the second in PARI/GP.
    pub(crate) fn choose<T>(self, python: T, pari: T) -> T {
        if self == Self::Python { python } else { pari }
    }

    /// With `as_test`, all that counts is whether the value is 0.
    fn code(self, node: &Node<&'static str>, as_test: bool) -> Code {
        let value = |node| self.code(node, false).0;
        let call = |name: &str, arguments: &[Node<&'static str>]| {
            let arguments = Vec::from_iter(arguments.iter().map(|node| self.code(node, false).0));
            format!("{name}({})", arguments.join(", "))
        };
        let atom = match node {
            Node::Integer(integer) => integer.to_string(),
            Node::Variable(code) => (*code).to_owned(),
            Node::Lookup(name, arguments) => call(name, arguments),
            Node::CallInBase(function, _, parts) => call(function.name(), &parts[..]),
            Node::Call(function, _, arguments)
                if self == Self::Python && !function.name().starts_with("bit_") =>
            {
                call(function.name(), arguments)
            }
            // These take their arguments two at a time.
            Node::Call(function, _, arguments) => {
                let (name, (pair, rest)) =
                    (function.name(), arguments.split_at(arguments.len().min(2)));
                rest.iter().fold(call(name, pair), |a, b| format!("{name}({a}, {})", value(b)))
            }
            Node::If(parts) => {
                let (test, yes, no) =
                    (self.code(&parts[0], true).0, value(&parts[1]), value(&parts[2]));
                self.choose(
                    format!("({yes} if {test} else {no})"),
                    format!("if({test}, {yes}, {no})"),
                )
            }
            Node::Negate(_, operand) => {
                return (
                    format!("-{}", bracket(self.code(operand, false), Rank::Power)),
                    Rank::Sign,
                );
            }
            Node::Not(operand) => {
                let operand = bracket(self.code(operand, true), self.choose(Rank::Not, Rank::Atom));
                return (format!("{}{operand}", self.choose("not ", "!")), Rank::Not);
            }
            Node::Chain(first, rest) => {
                let logical = rest[0].0.rank() <= Rank::And;
                // Python's `and` and `or` give one of their operands.
                let operand = |node| match self.code(node, logical && as_test) {
                    code if logical && !as_test && self == Self::Python && !is_test(node) => {
                        (format!("bool({})", code.0), Rank::Atom)
                    }
                    code => code,
                };
                return rest.iter().fold(operand(first), |left, (operator, _, node)| {
                    let positive = matches!(node, Node::Integer(1..));
                    self.binary(left, *operator, operand(node), positive)
                });
            }
        };
        (atom, Rank::Atom)
    }

    /// PARI rounds a quotient down only if the divisor is `positive`.
    fn binary(self, left: Code, operator: Operator, right: Code, positive: bool) -> Code {
        let rank = operator.rank();
        let symbol = match (operator, self) {
            (Operator::Modulo, Self::Pari) if !positive => {
                return (format!("modulo({}, {})", left.0, right.0), Rank::Atom);
            }
            (Operator::Divide, Self::Pari) if !positive => {
                let (left, right) = (bracket(left, rank), bracket(right, Rank::Power));
                return (format!("floor({left} / {right})"), Rank::Atom);
            }
            (Operator::Divide, _) => self.choose("//", "\\"),
            (Operator::Power, _) => self.choose("**", "^"),
            (Operator::And, Self::Pari) => "&&",
            (Operator::Or, Self::Pari) => "||",
            _ => operator.symbol(),
        };
        let tighter = if rank <= Rank::And { Rank::Not } else { rank.tighter() };
        let joins = left.1 == rank && !matches!(rank, Rank::Power | Rank::Comparison);
        // PARI ignores spaces, and would read `a - -b` as `a-- b`.
        let clashes = operator == Operator::Subtract && right.0.starts_with('-');
        let right = if clashes { format!("({})", right.0) } else { bracket(right, tighter) };
        let space = if rank == Rank::Power { "" } else { " " };
        (
            format!(
                "{}{space}{symbol}{space}{right}",
                bracket(left, if joins { rank } else { tighter })
            ),
            rank,
        )
    }
}

/// Whether a node's value is sure to be 0 or 1.
fn is_test<V>(node: &Node<V>) -> bool {
    match node {
        Node::Not(_) => true,
        Node::Chain(_, rest) => rest[0].0.rank() <= Rank::Comparison,
        Node::Call(function, ..) => function.name().starts_with("is_"),
        _ => false,
    }
}

/// The code, in brackets if it binds less tightly than `least`.
fn bracket((code, rank): Code, least: Rank) -> String {
    if rank < least { format!("({code})") } else { code }
}
