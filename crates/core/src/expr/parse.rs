//! From text to a tree: winnow cuts the tokens, and a descent through the ranks joins them.

use winnow::Parser as _;
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};

use super::operators::{Operator, Rank, SPELLINGS};
use super::print::point;
use super::{Names, Node, Place, bare, functions};
use crate::{Error, Result, parse_integer};

/// The most characters in one text.
pub(super) const MAX_LENGTH: usize = 10_000;
/// The most brackets, calls, signs and powers inside one another.
pub(super) const MAX_NESTING: usize = 64;

pub(super) fn one<V: Copy>(text: &str, names: Names<V>) -> Result<Node<V>> {
    let mut parser = Parser::new(text, names)?;
    let node = parser.expression()?;
    parser.expect("", "an operator")?;
    Ok(node)
}

pub(super) fn list<V: Copy>(text: &str, names: Names<V>) -> Result<Vec<Node<V>>> {
    let mut parser = Parser::new(text, names)?;
    let nodes = parser.list()?;
    parser.expect("", "an operator or a comma")?;
    Ok(nodes)
}

/// An integer, a name such as `moves` or `last.x`, or a symbol.
fn token<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let word = |c: char| c.is_alphanumeric() || c == '_';
    let integer = (one_of('0'..='9'), take_while(0.., word), opt(('.', take_while(0.., word))));
    let name = (take_while(1.., word), opt(('.', take_while(1.., word))));
    let pair = alt((alt(("||", "&&", "//", "**")), (one_of(['=', '!', '<', '>']), '=').take()));
    alt((integer.take(), name.take(), pair, any.take())).parse_next(input)
}

struct Parser<'a, V: 'static> {
    text: &'a str,
    names: Names<V>,
    /// The next token, which is empty at the end, and where it starts.
    token: &'a str,
    place: Place,
    nesting: usize,
}

impl<'a, V: Copy> Parser<'a, V> {
    fn new(text: &'a str, names: Names<V>) -> Result<Self> {
        let mut parser = Self { text, names, token: "", place: 0, nesting: 0 };
        if let Some((place, _)) = text.char_indices().nth(MAX_LENGTH) {
            let message =
                format!("the expression is too long; the limit is {MAX_LENGTH} characters");
            return Err(parser.error(place, &message));
        }
        parser.advance();
        Ok(parser)
    }

    /// Passes the token, and returns its place.
    fn advance(&mut self) -> Place {
        let mut rest = self.text[self.place + self.token.len()..].trim_start();
        let passed = std::mem::replace(&mut self.place, self.text.len() - rest.len());
        self.token = token(&mut rest).unwrap_or_default();
        passed
    }

    fn take(&mut self, token: &str) -> Option<Place> {
        self.token.eq_ignore_ascii_case(token).then(|| self.advance())
    }

    fn expect(&mut self, token: &str, wanted: &str) -> Result<Place> {
        self.take(token).ok_or_else(|| self.unexpected(wanted))
    }

    fn operator(&mut self, rank: Rank) -> Option<(Operator, Place)> {
        let mut spellings = SPELLINGS.iter().filter(|(_, operator)| operator.rank() == rank);
        spellings.find_map(|&(symbol, operator)| Some((operator, self.take(symbol)?)))
    }

    fn error(&self, place: Place, message: &str) -> Error {
        Error::usage(point(message, self.text, place))
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let message = match self.token {
            "" => format!("expected {wanted}, but the expression ends"),
            token => format!("expected {wanted}, not `{}`", token.escape_debug()),
        };
        self.error(self.place, &message)
    }

    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("the expression nests too deeply; the limit is {MAX_NESTING}");
            return Err(self.error(self.place, &message));
        }
        self.nesting += 1;
        let part = part(self);
        self.nesting -= 1;
        part
    }

    fn list(&mut self) -> Result<Vec<Node<V>>> {
        let mut nodes = vec![self.expression()?];
        while self.take(",").is_some() {
            nodes.push(self.expression()?);
        }
        Ok(nodes)
    }

    fn expression(&mut self) -> Result<Node<V>> {
        let test = self.ranked(Rank::Or)?;
        if self.take("?").is_none() {
            return Ok(test);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":", "`:`")?;
        Ok(Node::If(Box::new([test, then, self.nested(Self::expression)?])))
    }

    /// An expression that binds at least as tightly as `rank`.
    fn ranked(&mut self, rank: Rank) -> Result<Node<V>> {
        match rank {
            Rank::Not if self.take("not").is_some() => {
                Ok(Node::Not(Box::new(self.nested(|parser| parser.ranked(rank))?)))
            }
            Rank::Sign if ["-", "+", "!"].contains(&self.token) => {
                let (sign, place) = (self.token, self.advance());
                let operand = self.nested(|parser| parser.ranked(rank))?;
                Ok(match sign {
                    "-" => Node::Negate(place, Box::new(operand)),
                    "!" => Node::Not(Box::new(operand)),
                    _ => operand,
                })
            }
            Rank::Atom => self.atom(),
            _ => self.chain(rank),
        }
    }

    fn chain(&mut self, rank: Rank) -> Result<Node<V>> {
        let first = self.ranked(rank.tighter())?;
        let mut rest = Vec::new();
        while let Some((operator, place)) = self.operator(rank) {
            let operand = match rank {
                Rank::Comparison if !rest.is_empty() => {
                    let message = "comparisons do not chain; write `a < b and b < c`";
                    return Err(self.error(place, message));
                }
                Rank::Power => self.nested(|parser| parser.ranked(Rank::Sign))?,
                _ => self.ranked(rank.tighter())?,
            };
            rest.push((operator, place, operand));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    fn atom(&mut self) -> Result<Node<V>> {
        let token = self.token;
        if self.take("(").is_some() {
            let inside = self.nested(Self::expression)?;
            self.expect(")", "an operator or `)`")?;
            Ok(inside)
        } else if token.starts_with(|c: char| c.is_ascii_digit()) {
            let place = self.advance();
            let integer = parse_integer(token).map(Node::Integer);
            integer.map_err(|error| self.error(place, &error.to_string()))
        } else if token.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            let place = self.advance();
            let mut arguments = Vec::new();
            if self.take("(").is_some() {
                arguments = self.nested(Self::list)?;
                self.expect(")", "an operator, a comma or `)`")?;
            }
            self.named(token, place, arguments).map_err(|error| self.error(place, &error))
        } else {
            Err(self.unexpected("a number, a name or `(`"))
        }
    }

    /// What a name means with this many arguments. A name may be both a variable and a function.
    fn named(&self, name: &str, place: Place, arguments: Vec<Node<V>>) -> Result<Node<V>, String> {
        let count = arguments.len();
        let own = || self.names.iter().filter(|(known, _)| bare(known).eq_ignore_ascii_case(name));
        let takes = |signature: &str| signature.matches(['(', ',']).count();
        if let Some(&(_, meaning)) = own().find(|(signature, _)| takes(signature) == count) {
            return Ok(match count {
                0 => Node::Variable(meaning),
                _ => Node::Lookup(meaning, arguments),
            });
        }
        let signature = match functions::find(name) {
            Some(function) if function.takes(count) => {
                return Ok(Node::Call(function, place, arguments));
            }
            Some(function) if function.takes_base() => match <[_; 3]>::try_from(arguments) {
                Ok(parts) => return Ok(Node::CallInBase(function, place, Box::new(parts))),
                Err(_) => function.signature(),
            },
            Some(function) => function.signature(),
            None if name.eq_ignore_ascii_case("if") => match <[_; 3]>::try_from(arguments) {
                Ok(parts) => return Ok(Node::If(Box::new(parts))),
                Err(_) => "if(TEST, THEN, ELSE)".to_owned(),
            },
            None => own().next().ok_or_else(|| self.unknown(name, count > 0))?.0.to_owned(),
        };
        Err(format!("`{name}` has the wrong count of arguments; write `{signature}`"))
    }

    fn unknown(&self, name: &str, called: bool) -> String {
        let own = self.names.iter().filter(|(known, _)| known.contains('(') == called);
        let own = own.map(|(known, _)| bare(known));
        let error = match called {
            true => Error::unknown("function", name, functions::names().chain(["if"]).chain(own)),
            false => Error::unknown("name", name, own),
        };
        error.to_string()
    }
}
