//! The integer expression language of `--prefer`, `--only` and the views.
//!
//! An [`Expr`] is generic over its caller's variables. The caller hands the parser a table of
//! names, and hands [`Expr::eval`] a function that gives their values. A name in the table may take
//! arguments, and is then written as a call: `"visits_at(x,y)"`. All arithmetic is exact in 64 bits;
//! what does not fit is an error that points at its place in the text.

mod code;
mod functions;
pub(crate) mod lanes;
pub(crate) mod memo;
mod operators;
pub(crate) mod page_cache;
mod parse;
pub(crate) mod prime_count;
pub(crate) mod primes;
mod print;
pub(crate) mod sieve;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use code::Language;
use functions::Function;
use operators::Operator;
#[cfg(test)]
pub(crate) use primes::factorise;

use crate::{Error, Result};

/// The names that a caller adds to the language. Of two names for one thing, the first is the usual.
pub(crate) type Names<V> = &'static [(&'static str, V)];

/// The most arguments of a function, `min` and the like apart.
const MAX_ARGUMENTS: usize = 3;

/// A parsed expression. It displays in its usual spelling.
#[derive(Clone, Debug)]
pub(crate) struct Expr<V: 'static> {
    source: Arc<str>,
    names: Names<V>,
    root: Node<V>,
    mentioned: Vec<V>,
    effort: u64,
}

/// A byte offset into the source.
type Place = usize;

#[derive(Clone, Debug)]
enum Node<V> {
    Integer(i64),
    Variable(V),
    /// One of the caller's names that takes arguments.
    Lookup(V, Vec<Self>),
    Call(&'static Function, Place, Vec<Self>),
    /// A function of two numbers, with a base as its third argument.
    CallInBase(&'static Function, Place, Box<[Self; 3]>),
    Negate(Place, Box<Self>),
    Not(Box<Self>),
    /// Operators of one rank, applied from the left. A list keeps a long sum from being a deep tree.
    Chain(Box<Self>, Vec<(Operator, Place, Self)>),
    /// A test, the value if it holds, and the value if not.
    If(Box<[Self; 3]>),
}

/// Why arithmetic has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Overflow,
    DivisionByZero,
    /// What the arguments would have to be.
    Needs(&'static str),
}

impl<V: Copy + PartialEq> Expr<V> {
    fn new(source: Arc<str>, names: Names<V>, root: Node<V>) -> Self {
        let (mut mentioned, mut effort) = (Vec::new(), 0);
        for node in root.nodes() {
            // A call may have to factorise its argument.
            effort += if matches!(node, Node::Call(..) | Node::CallInBase(..)) { 30 } else { 1 };
            if let Node::Variable(name) | Node::Lookup(name, _) = node {
                mentioned.push(*name);
            }
        }
        Self { source, names, root, mentioned, effort }
    }

    /// Reads one expression.
    pub(crate) fn parse(text: &str, names: Names<V>) -> Result<Self> {
        let root = parse::one(text, names)?;
        Ok(Self::new(text.into(), names, root))
    }

    /// Reads expressions separated by commas.
    pub(crate) fn parse_list(text: &str, names: Names<V>) -> Result<Vec<Self>> {
        let source: Arc<str> = text.into();
        let roots = parse::list(text, names)?.into_iter();
        Ok(roots.map(|root| Self::new(source.clone(), names, root)).collect())
    }

    /// The value. `lookup` gets a name's meaning and its arguments, which a variable has none of. A
    /// test holds if its value is not 0.
    #[inline]
    pub(crate) fn eval(&self, lookup: &mut impl FnMut(V, &[i64]) -> Result<i64>) -> Result<i64> {
        self.value(&self.root, lookup).map_err(|error| *error)
    }

    /// The names that it was read with.
    pub(crate) fn names(&self) -> Names<V> {
        self.names
    }

    /// Whether some name that it mentions passes `test`.
    pub(crate) fn uses(&self, test: impl FnMut(V) -> bool) -> bool {
        self.mentioned.iter().copied().any(test)
    }

    /// A generous guess at the steps that one evaluation takes, for callers that ration their work.
    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }

    /// The variable that is the whole expression, if one is.
    pub(crate) fn as_variable(&self) -> Option<V> {
        match self.root {
            Node::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The tests that `and` joins at the top, in order, or else just this one.
    pub(crate) fn conjuncts(&self) -> Vec<Self> {
        let part = |root: &Node<V>| Self::new(self.source.clone(), self.names, root.clone());
        match &self.root {
            Node::Chain(first, rest) if rest[0].0 == Operator::And => {
                let parts = std::iter::once(&**first).chain(rest.iter().map(|(_, _, node)| node));
                parts.flat_map(|node| part(node).conjuncts()).collect()
            }
            root => vec![part(root)],
        }
    }

    /// The error is boxed so that a result fits in two registers.
    #[inline]
    fn value(
        &self,
        node: &Node<V>,
        lookup: &mut impl FnMut(V, &[i64]) -> Result<i64>,
    ) -> Result<i64, Box<Error>> {
        match node {
            Node::Integer(value) => Ok(*value),
            Node::Variable(variable) => Ok(lookup(*variable, &[])?),
            _ => self.compound(node, lookup),
        }
    }

    fn compound(
        &self,
        node: &Node<V>,
        lookup: &mut impl FnMut(V, &[i64]) -> Result<i64>,
    ) -> Result<i64, Box<Error>> {
        match node {
            Node::Integer(_) | Node::Variable(_) => self.value(node, lookup),
            Node::Lookup(name, arguments) => {
                let mut values = [0; MAX_ARGUMENTS];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.value(argument, lookup)?;
                }
                Ok(lookup(*name, &values[..arguments.len()])?)
            }
            Node::Call(function, place, arguments) => {
                let call = |a, b| {
                    (function.apply)(a, b)
                        .map_err(|fault| self.fail(*place, function.spell(a, b), fault))
                };
                let first = self.value(&arguments[0], lookup)?;
                match &arguments[1..] {
                    [] => call(first, functions::DEFAULT_BASE),
                    rest => rest.iter().try_fold(first, |a, b| call(a, self.value(b, lookup)?)),
                }
            }
            Node::CallInBase(function, place, parts) => {
                let (a, b) = (self.value(&parts[0], lookup)?, self.value(&parts[1], lookup)?);
                let base = self.value(&parts[2], lookup)?;
                function.apply_in_base(a, b, base).map_err(|fault| {
                    self.fail(*place, format!("{}({a}, {b}, {base})", function.name()), fault)
                })
            }
            Node::Negate(place, operand) => {
                let value = self.value(operand, lookup)?;
                let overflow = || self.fail(*place, format!("-({value})"), Fault::Overflow);
                value.checked_neg().ok_or_else(overflow)
            }
            Node::Not(operand) => Ok((self.value(operand, lookup)? == 0).into()),
            Node::Chain(first, rest) => {
                let mut a = self.value(first, lookup)?;
                for (operator, place, operand) in rest {
                    if let Some(settled) = operator.settled_by(a) {
                        return Ok(settled);
                    }
                    let b = self.value(operand, lookup)?;
                    a = operator.apply(a, b).map_err(|fault| {
                        self.fail(*place, format!("{a} {} {b}", operator.symbol()), fault)
                    })?;
                }
                Ok(a)
            }
            Node::If(parts) => {
                let holds = self.value(&parts[0], lookup)? != 0;
                self.value(&parts[if holds { 1 } else { 2 }], lookup)
            }
        }
    }

    #[cold]
    fn fail(&self, place: Place, sum: String, fault: Fault) -> Box<Error> {
        let message = match fault {
            Fault::Overflow => format!("overflow in {sum}; values must stay within 2^63 - 1"),
            Fault::DivisionByZero => {
                format!("division by zero in {sum}; guard it with `if(TEST, THEN, ELSE)`")
            }
            Fault::Needs(what) => {
                format!("{sum} is undefined: it needs {what}; guard it with `if(TEST, THEN, ELSE)`")
            }
        };
        Box::new(Error::failure(print::point(&message, &self.source, place)))
    }
}

impl<V> Node<V> {
    /// This node and all below it.
    fn nodes(&self) -> Vec<&Self> {
        let mut nodes = vec![self];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            match node {
                Self::Integer(_) | Self::Variable(_) => {}
                Self::Lookup(_, parts) | Self::Call(_, _, parts) => nodes.extend(parts),
                Self::Negate(_, operand) | Self::Not(operand) => nodes.push(operand),
                Self::Chain(first, rest) => {
                    nodes.push(first);
                    nodes.extend(rest.iter().map(|(_, _, operand)| operand));
                }
                Self::If(parts) | Self::CallInBase(_, _, parts) => nodes.extend(&**parts),
            }
            next += 1;
        }
        nodes
    }
}

/// The usual names of the built-in functions.
#[cfg(test)]
pub(crate) fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    functions::names()
}

/// A name of the caller's without its list of parameters.
fn bare(signature: &str) -> &str {
    signature.split_once('(').map_or(signature, |(name, _)| name)
}
