//! Expressions in words. A simple one becomes a phrase, and any other is quoted, with a glossary.

use crate::Process;
use crate::base::words::listed;

/// What the names of a cell mean, wherever they are used. Each follows "the".
const OF_CELL: &[(&str, &str)] = &[
    ("number", "number"),
    ("x", "x-coordinate"),
    ("y", "y-coordinate"),
    ("z", "z-coordinate"),
    ("taxicab", "taxicab distance from the origin"),
    ("euclid", "squared distance from the origin"),
    ("chebyshev", "distance in king's steps from the origin"),
    ("ring", "ring"),
    ("label", "label"),
    ("visits", "count of earlier visits"),
    ("neighbours", "count of visited cells one move away"),
    ("exits", "count of open cells one move away"),
    ("owner", "owner (0 for none)"),
    ("rank", "place among its owner's pieces (0 for none)"),
    ("value", "value"),
];

/// What the names of a move mean. Each follows "the".
const OF_MOVE: &[(&str, &str)] = &[
    ("dx", "change in x"),
    ("dy", "change in y"),
    ("dz", "change in z"),
    ("distance", "squared length of the move"),
    ("walker", "number of the walker"),
    ("turn", "angle from the previous move, counterclockwise in degrees (-1 at first)"),
    ("last_dx", "change in x of the previous move"),
    ("last_dy", "change in y of the previous move"),
    ("last_dz", "change in z of the previous move"),
];

const IN_RULES: &[(&str, &str)] = &[
    ("crossings", "count of earlier moves that the move crosses"),
    ("visited_between", "count of visited cells on the straight line between the move's ends"),
    ("move", "number of the move"),
    ("moves", "count of moves made so far"),
    ("visited", "count of cells visited so far"),
];

/// The first is for a placement alone.
const IN_VIEWS: &[(&str, &str)] = &[
    ("turn", "turn on which it is taken (0 if never)"),
    ("move", "count of moves made on reaching it (-1 if never)"),
    ("record", "value 1 if its number exceeds that of every earlier cell, and otherwise 0"),
    ("retreat", "value 1 if it is reached by a retreat, and otherwise 0"),
    ("term", "term so far"),
    ("position", "term's position, from 1"),
];

/// Each function's parameters and meaning. Those that everyone knows are left out.
const FUNCTIONS: &[(&str, &str)] = &[
    ("sqrt(k)", "the square root of k, rounded down"),
    ("if(t, a, b)", "a if t holds, and otherwise b"),
    ("bit_and(a, b)", "the bitwise AND of a and b"),
    ("bit_or(a, b)", "the bitwise OR of a and b"),
    ("bit_xor(a, b)", "the bitwise XOR of a and b"),
    ("is_prime(k)", "k is prime"),
    ("is_composite(k)", "k is composite"),
    ("is_square(k)", "k is a square"),
    ("is_triangular(k)", "k is triangular"),
    ("is_fibonacci(k)", "k is a Fibonacci number"),
    ("is_squarefree(k)", "k is squarefree"),
    ("is_palindrome(k)", "k is a palindrome"),
    ("next_prime(k)", "the least prime above k"),
    ("prime(k)", "the prime whose index is k"),
    ("prime_pi(k)", "the count of primes up to k"),
    ("collatz_steps(k)", "the count of 3x+1 steps from k to 1"),
    ("divisors(k)", "the count of divisors of k"),
    ("divisor_sum(k)", "the sum of the divisors of k"),
    ("totient(k)", "the Euler totient of k"),
    ("mobius(k)", "the Moebius function of k"),
    ("radical(k)", "the product of the distinct prime factors of k"),
    ("omega(k)", "the count of distinct prime factors of k"),
    ("big_omega(k)", "the count of prime factors of k with multiplicity"),
    ("prime_factor_sum(k)", "the sum of the prime factors of k with multiplicity"),
    ("smallest_prime_factor(k)", "the smallest prime factor of k"),
    ("largest_prime_factor(k)", "the largest prime factor of k"),
    ("valuation(k, b)", "the exponent of the highest power of b that divides k"),
    ("digit_count(k)", "the count of digits of k"),
    ("digit_sum(k)", "the sum of the digits of k"),
    ("digit_product(k)", "the product of the digits of k"),
    ("digital_root(k)", "the digital root of k"),
    ("digit_reverse(k)", "the digit reversal of k"),
    ("common_digits(a, b)", "the count of different digits that both a and b have"),
    ("knight_distance(x, y)", "the fewest knight's moves from the origin to (x, y)"),
    ("number_at(x, y)", "the number of the cell (x, y), or -1 off the board"),
    ("label_at(x, y)", "the label of the cell (x, y), or -1 off the board"),
    ("visits_at(x, y)", "the count of visits so far to the cell (x, y)"),
    ("x_back(k)", "the x-coordinate of the walker k moves earlier, or of its start"),
    ("y_back(k)", "the y-coordinate of the walker k moves earlier, or of its start"),
    ("z_back(k)", "the z-coordinate of the walker k moves earlier, or of its start"),
    ("number_back(k)", "the number of the walker's cell k moves earlier, or of its start"),
];

/// The meanings of what the quoted expressions of a paragraph have used.
pub(super) struct Glossary {
    own: &'static [(&'static str, &'static str)],
    /// The cell that `from_` names are about.
    before: &'static str,
    meanings: Vec<String>,
}

impl Glossary {
    pub(super) fn of_rules() -> Self {
        Self { own: IN_RULES, before: "current cell", meanings: Vec::new() }
    }

    pub(super) fn of_view(process: Process) -> Self {
        Self {
            own: &IN_VIEWS[usize::from(process == Process::Walk)..],
            before: "previous cell",
            meanings: Vec::new(),
        }
    }

    /// What follows "the" to name the value of an expression in its usual spelling.
    pub(super) fn quantity(&mut self, text: &str) -> String {
        let of_number = || of_cell(text).filter(|words| words.starts_with("the "));
        let plain = self.noun(text).or_else(|| Some(of_number()?["the ".len()..].to_owned()));
        plain.unwrap_or_else(|| format!("value of {}", self.quoted(text)))
    }

    /// A clause that says that a test holds.
    pub(super) fn test(&mut self, text: &str) -> String {
        let (negated, rest) = text.strip_prefix("not ").map_or((false, text), |rest| (true, rest));
        match of_cell(rest).filter(|words| !words.starts_with("the ")) {
            Some(clause) if negated => clause.replacen(" is ", " is not ", 1),
            Some(clause) => clause,
            None if ["==", "!=", "<", ">"].iter().any(|sign| text.contains(sign)) => {
                self.quoted(text)
            }
            None => format!("{} is not 0", self.quoted(text)),
        }
    }

    /// A paragraph, and then the meanings.
    pub(super) fn appended_to(self, paragraph: String) -> String {
        match self.meanings.is_empty() {
            true => paragraph,
            false => format!("{paragraph} Here {}.", self.meanings.join("; ")),
        }
    }

    fn noun(&self, name: &str) -> Option<String> {
        let find = |table: &[(&str, &str)], name| {
            table.iter().find(|(known, _)| *known == name).map(|(_, words)| (*words).to_owned())
        };
        match name.strip_prefix("from_") {
            Some(name) => Some(format!("{}'s {}", self.before, find(OF_CELL, name)?)),
            None => [self.own, OF_CELL, OF_MOVE].into_iter().find_map(|table| find(table, name)),
        }
    }

    fn quoted(&mut self, text: &str) -> String {
        let mut notes = Vec::new();
        for name in text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            let whose =
                if OF_CELL.iter().any(|(known, _)| *known == name) { "cell's " } else { "" };
            notes.extend(self.noun(name).map(|noun| format!("{name} is the {whose}{noun}")));
            notes.extend(function(name).map(|(call, words)| match name.starts_with("is_") {
                true => format!("{call} is 1 if {words}, and otherwise 0"),
                false => format!("{call} is {words}"),
            }));
            let has_base = name.contains("digit") || name == "is_palindrome";
            notes
                .extend(has_base.then(|| "a further argument is a base other than ten".to_owned()));
        }
        let signs = [(" / ", "/ rounds down"), (" % ", "a % b is a mod b")];
        let signs = signs.into_iter().filter(|(sign, _)| text.contains(sign));
        for note in notes.into_iter().chain(signs.map(|(_, note)| note.to_owned())) {
            if !self.meanings.contains(&note) {
                self.meanings.push(note);
            }
        }
        text.to_owned()
    }

    /// "the x-coordinate and the y-coordinate".
    pub(super) fn quantities(&mut self, texts: impl Iterator<Item = String>) -> String {
        listed(texts.map(|text| format!("the {}", self.quantity(&text))))
    }
}

fn function(name: &str) -> Option<(&'static str, &'static str)> {
    FUNCTIONS.iter().copied().find(|(call, _)| call.split('(').next() == Some(name))
}

/// The words for a function of nothing but the cell's number or label.
fn of_cell(text: &str) -> Option<String> {
    let (name, argument) = text.strip_suffix(')')?.split_once('(')?;
    let (_, words) = function(name).filter(|(call, _)| *call == format!("{name}(k)"))?;
    let replaced = |word| if word == "k" { format!("its {argument}") } else { String::from(word) };
    let words = Vec::from_iter(words.split(' ').map(replaced)).join(" ");
    (["number", "label"].contains(&argument) && !name.ends_with("_back") && name != "sqrt")
        .then_some(words)
}

#[cfg(test)]
pub(super) fn explains(name: &str) -> bool {
    function(name).is_some()
}
