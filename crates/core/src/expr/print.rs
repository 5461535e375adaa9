//! From a tree back to text: the usual spelling, and the caret under a fault.

use std::fmt;

use super::operators::Rank;
use super::{Expr, Node, Place, bare};

/// The most characters shown on each side of a caret.
const CONTEXT: usize = 60;

/// `message`, then the text, then a caret under `place`.
pub(super) fn point(message: &str, text: &str, place: Place) -> String {
    let shown = |c: char| if c.is_control() { ' ' } else { c };
    let (before, after) = text.split_at(place);
    let hidden = before.chars().count().saturating_sub(CONTEXT);
    let mut line = String::from(if hidden > 0 { "..." } else { "" });
    line.extend(before.chars().skip(hidden).map(shown));
    let caret = " ".repeat(line.chars().count());
    line.extend(after.chars().take(CONTEXT).map(shown));
    let more = if after.chars().count() > CONTEXT { "..." } else { "" };
    format!("{message}\n  {line}{more}\n  {caret}^")
}

impl<V: Copy + PartialEq> fmt::Display for Expr<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &self.root, Rank::Or)
    }
}

impl<V: Copy + PartialEq> Expr<V> {
    /// Writes a node, in brackets if it binds less tightly than `least`.
    fn write(&self, f: &mut fmt::Formatter<'_>, node: &Node<V>, least: Rank) -> fmt::Result {
        let rank = match node {
            Node::Negate(..) => Rank::Sign,
            Node::Not(_) => Rank::Not,
            Node::Chain(_, rest) => rest[0].0.rank(),
            _ => Rank::Atom,
        };
        if rank < least {
            f.write_str("(")?;
            self.write(f, node, Rank::Or)?;
            return f.write_str(")");
        }
        let name = |meaning: &V| {
            self.names.iter().find(|(_, known)| known == meaning).map_or("", |(name, _)| bare(name))
        };
        match node {
            Node::Integer(value) => write!(f, "{value}"),
            Node::Variable(variable) => f.write_str(name(variable)),
            Node::Lookup(meaning, arguments) => self.write_call(f, name(meaning), arguments),
            Node::Call(function, _, arguments) => self.write_call(f, function.name(), arguments),
            Node::CallInBase(function, _, parts) => self.write_call(f, function.name(), &parts[..]),
            Node::If(parts) => self.write_call(f, "if", &parts[..]),
            Node::Negate(_, operand) => {
                f.write_str("-")?;
                // A word that starts with `--` would pass for a flag.
                self.write(f, operand, Rank::Power)
            }
            Node::Not(operand) => {
                f.write_str("not ")?;
                self.write(f, operand, rank)
            }
            Node::Chain(first, rest) => {
                let joins_left = !matches!(rank, Rank::Power | Rank::Comparison);
                self.write(f, first, if joins_left { rank } else { rank.tighter() })?;
                let (space, right) =
                    if rank == Rank::Power { ("", Rank::Sign) } else { (" ", rank.tighter()) };
                rest.iter().try_for_each(|(operator, _, operand)| {
                    write!(f, "{space}{}{space}", operator.symbol())?;
                    self.write(f, operand, right)
                })
            }
        }
    }

    fn write_call(&self, f: &mut fmt::Formatter<'_>, name: &str, parts: &[Node<V>]) -> fmt::Result {
        f.write_str(name)?;
        for (i, part) in parts.iter().enumerate() {
            f.write_str(if i == 0 { "(" } else { ", " })?;
            self.write(f, part, Rank::Or)?;
        }
        f.write_str(")")
    }
}
