//! What the search for a pattern has come to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fraction::Fraction;
use super::pattern::Pattern;
use super::wedges::{self, Wedge};
use crate::expr::primes::gcd;

/// The most cases of a formula that are written out in a sentence.
const MOST_CASES: usize = 12;

/// Whether a placement is proved to have settled, and how. It displays as short sentences, and
/// serialises as one JSON object.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct SettleSummary {
    /// Whether a pattern is proved to hold for ever.
    pub settled: bool,
    /// That pattern.
    #[serde(flatten)]
    pub theorem: Option<Theorem>,
    /// Or else what the rings that were played have shown.
    #[serde(flatten)]
    pub seen: Option<Seen>,
}

/// A proved pattern, in figures.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Theorem {
    /// The first ring that follows the pattern.
    pub from_ring: u64,
    /// The count of rings after which it repeats.
    pub period: u64,
    /// Each player's share of the first N cells, in the limit.
    pub shares: Vec<Fraction>,
    /// The share of the empty cells.
    pub empty_share: Fraction,
    /// The wedges, counter-clockwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wedges: Vec<Wedge>,
    /// `ring_counts[p - 1][j]` is `[a, b]` if, for every t ≥ 0, player p has a + b t pieces on ring
    /// `from_ring + j + period * t`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ring_counts: Vec<Vec<[u64; 2]>>,
}

/// What was seen of a placement that has no proof. None of it need last.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Seen {
    /// The last ring that was played.
    pub last_ring: u64,
    /// Its count of cells.
    pub last_ring_cells: u64,
    /// Each player's pieces on it.
    pub last_ring_pieces: Vec<u64>,
    /// A period in the growth of the players' counts on the last rings, if they have one.
    pub counts_period: Option<u64>,
    /// The ring from which they have had it.
    pub counts_from_ring: Option<u64>,
}

impl SettleSummary {
    pub(super) fn settled(pattern: &Pattern) -> Self {
        let players = 1..=pattern.game.players() as u8;
        let ring_counts: Vec<_> = players.map(|player| pattern.ring_counts(player)).collect();
        let blocks = pattern.certificate.rings.iter().flatten().flatten();
        let growth: u64 = blocks.map(|block| block.growth).sum();
        let gains = ring_counts.iter().map(|counts| counts.iter().map(|&[_, b]| b as i64).sum());
        let theorem = Theorem {
            from_ring: pattern.from_ring(),
            period: pattern.period(),
            shares: gains.clone().map(|gain| Fraction::new(gain, growth)).collect(),
            empty_share: Fraction::new(growth as i64 - gains.sum::<i64>(), growth),
            wedges: wedges::of(pattern),
            ring_counts,
        };
        Self { settled: true, theorem: Some(theorem), seen: None }
    }

    /// The same without the lists that can be long.
    pub(crate) fn brief(self) -> Self {
        let brief = |theorem| Theorem { wedges: Vec::new(), ring_counts: Vec::new(), ..theorem };
        Self { theorem: self.theorem.map(brief), ..self }
    }

    pub(super) fn unsettled(seen: Seen) -> Self {
        Self { settled: false, theorem: None, seen: Some(seen) }
    }
}

impl fmt::Display for SettleSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.theorem.iter().try_for_each(|theorem| theorem.fmt(f))?;
        self.seen.iter().try_for_each(|seen| seen.fmt(f))
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from_ring, period, empty_share: empty, .. } = self;
        writeln!(
            f,
            "Settled from ring {from_ring}, with period {period}: proved for every later ring."
        )?;
        for (share, player) in self.shares.iter().zip(1..) {
            writeln!(f, "Player {player} has a share of {share} ({:.4}%).", share.percent())?;
        }
        write!(f, "The empty cells have a share of {empty} ({:.4}%).", empty.percent())?;
        if !self.wedges.is_empty() {
            f.write_str("\nThe wedges, in degrees counter-clockwise from east:")?;
        }
        for Wedge { from_degrees: from, to_degrees: to, shares, .. } in &self.wedges {
            let owners = shares.iter().zip(1..).filter(|(share, _)| share.0 > 0);
            let owners = owners.map(|(share, player)| match share {
                Fraction(1, 1) => format!("all player {player}"),
                _ => format!("{share} player {player}"),
            });
            let owners = owners.reduce(|a, b| format!("{a}, {b}")).unwrap_or("empty".into());
            write!(f, "\n  {from:6.2} to {to:6.2}  {owners}")?;
        }
        if !self.ring_counts.is_empty() {
            write!(f, "\nThe pieces on ring r, for r ≥ {from_ring}:")?;
        }
        for (counts, player) in self.ring_counts.iter().zip(1..) {
            write!(f, "\n  player {player}  {}", self.formula(counts))?;
        }
        Ok(())
    }
}

impl Theorem {
    /// A player's count on ring r, with as few cases as it needs.
    fn formula(&self, counts: &[[u64; 2]]) -> String {
        let period = self.period;
        // For each remainder of r, the count is (a r + c)/period.
        let case = |(&[first, gain], ring): (&[u64; 2], u64)| {
            [gain as i64, (first * period) as i64 - (gain * ring) as i64]
        };
        let mut cases: Vec<[i64; 2]> = counts.iter().zip(self.from_ring..).map(case).collect();
        cases.rotate_right((self.from_ring % period) as usize);
        let all = cases.len();
        let repeats = |&len: &usize| all.is_multiple_of(len) && cases[len..] == cases[..all - len];
        let len = (1..all).find(repeats).unwrap_or(all);
        let common = cases.iter().flatten().fold(period, |common, n| gcd(common, n.unsigned_abs()));
        let [slopes, constants] = [0, 1].map(|part| {
            let values: Vec<i64> =
                cases[..len].iter().map(|case| case[part] / common as i64).collect();
            if values.iter().all(|&value| value == values[0]) { vec![values[0]] } else { values }
        });
        let slope = match slopes[..] {
            [1] => "r".into(),
            [slope] => format!("{slope}r"),
            _ => "a r".into(),
        };
        let sum = match constants[..] {
            [0] => slope,
            [constant] if constant > 0 => format!("{slope} + {constant}"),
            [constant] => format!("{slope} - {}", -constant),
            _ => format!("{slope} + c"),
        };
        let formula = if common == period { sum } else { format!("({sum})/{}", period / common) };
        let varying =
            [("a", slopes), ("c", constants)].into_iter().filter(|(_, all)| all.len() > 1);
        let lists = varying.map(|(name, values)| {
            let values: Vec<String> = values.iter().map(i64::to_string).collect();
            format!("{name} = {}", values.join(", "))
        });
        match len {
            1 => formula,
            ..=MOST_CASES => {
                let lists = lists.collect::<Vec<_>>().join(" and ");
                format!("{formula}, where {lists} as r mod {len} counts up from 0")
            }
            _ => format!("{formula}, with a case for each r mod {len}; --json lists them"),
        }
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Not settled by ring {}: no pattern is proved.", self.last_ring)?;
        match self.counts_period.zip(self.counts_from_ring) {
            Some((period, ring)) => writeln!(
                f,
                "The players' counts on a ring have grown with period {period} since ring {ring}, \
                 which need not last. More rings may tell."
            )?,
            None => writeln!(f, "The players' counts on the last rings show no period.")?,
        }
        let share =
            |&pieces: &u64| format!("{:.2}%", 100.0 * pieces as f64 / self.last_ring_cells as f64);
        let shares: Vec<String> = self.last_ring_pieces.iter().map(share).collect();
        write!(f, "Their shares of the last ring are {}.", shares.join(", "))
    }
}
