//! The binary operators: how they are written, how tightly they bind, and what they give.

use super::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

/// How tightly a construct binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Rank {
    pub(super) fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Not,
            Self::Not => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Sign,
            Self::Sign => Self::Power,
            Self::Power | Self::Atom => Self::Atom,
        }
    }
}

/// Every spelling. An operator's first is its usual one.
pub(super) const SPELLINGS: &[(&str, Operator)] = &[
    ("or", Operator::Or),
    ("||", Operator::Or),
    ("and", Operator::And),
    ("&&", Operator::And),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("//", Operator::Divide),
    ("%", Operator::Modulo),
    ("mod", Operator::Modulo),
    ("^", Operator::Power),
    ("**", Operator::Power),
];

impl Operator {
    pub(super) fn symbol(self) -> &'static str {
        SPELLINGS.iter().find(|(_, operator)| *operator == self).map_or("", |(symbol, _)| symbol)
    }

    pub(super) fn rank(self) -> Rank {
        match self {
            Self::Or => Rank::Or,
            Self::And => Rank::And,
            Self::Add | Self::Subtract => Rank::Sum,
            Self::Multiply | Self::Divide | Self::Modulo => Rank::Product,
            Self::Power => Rank::Power,
            _ => Rank::Comparison,
        }
    }

    /// The result, if the left side alone decides it.
    #[inline]
    pub(super) fn settled_by(self, left: i64) -> Option<i64> {
        match self {
            Self::Or if left != 0 => Some(1),
            Self::And if left == 0 => Some(0),
            _ => None,
        }
    }

    /// Division rounds down, so a remainder has the divisor's sign.
    #[inline]
    pub(super) fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let rounds_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
        let value = match self {
            Self::Or => Some((a != 0 || b != 0).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Less => Some((a < b).into()),
            Self::Greater => Some((a > b).into()),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Modulo if b == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => a.checked_div(b).map(|quotient| quotient - i64::from(rounds_up())),
            Self::Modulo => Some(a.wrapping_rem(b) + if rounds_up() { b } else { 0 }),
            Self::Power if b < 0 => return Err(Fault::Needs("an exponent of 0 or more")),
            // Past 63 only the exponent's parity can matter.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
        };
        value.ok_or(Fault::Overflow)
    }
}
