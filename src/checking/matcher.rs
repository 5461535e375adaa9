//! Finds where some terms lie in a sequence, or how far the two agree from their starts.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

/// The terms that either side may have before the two begin to agree, and still be relatives.
const MOST_LEADING: usize = 2;

/// The fewest terms that make a relative.
const LEAST_AGREEING: usize = 5;

/// The terms that are looked for.
pub struct Query {
    /// Each term's index and value, in the order of the indices. There is at least one.
    terms: Vec<(i64, i64)>,
    /// Whether the indices are the user's own, and so a hint of where to look.
    indexed: bool,
}

impl Query {
    /// The most terms that are looked for.
    pub const MOST: usize = 10_000;

    /// Consecutive terms, unless there are none.
    pub fn list(terms: &[i64]) -> Option<Self> {
        Self::new((1..).zip(terms.iter().copied()).take(Self::MOST).collect(), false)
    }

    /// Terms with their indices, unless there are none.
    pub fn new(mut terms: Vec<(i64, i64)>, indexed: bool) -> Option<Self> {
        terms.sort_unstable();
        (!terms.is_empty()).then_some(Self { terms, indexed })
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// The longest run of terms with consecutive indices.
    pub fn longest_run(&self) -> Vec<i64> {
        let runs = self.terms.chunk_by(|a, b| a.0.checked_add(1) == Some(b.0));
        runs.rev().max_by_key(|run| run.len()).into_iter().flatten().map(|term| term.1).collect()
    }
}

/// A sequence that has the query's terms, or the first of them.
#[derive(Serialize)]
pub struct Relative {
    pub id: String,
    /// Its index where the agreement begins. The OEIS's list of sequences has no indices.
    pub index: Option<i64>,
    /// The query's terms minus its own.
    pub shift: i64,
    pub title: Option<&'static str>,
    /// The count of terms that agree.
    pub agrees: usize,
    /// Whether those are all the query's.
    pub whole: bool,
    /// Whether a term then differs. If not, no more of the sequence is known.
    pub differs: bool,
    /// The count of its terms, and of the query's, before those that agree.
    pub skipped: u64,
    pub yours_skipped: usize,
}

impl Relative {
    /// What orders relatives, best first.
    pub fn rank(&self) -> impl Ord + use<> {
        let Self { whole, agrees, shift, skipped, yours_skipped, .. } = *self;
        (!whole, Reverse(agrees), shift != 0, skipped + yours_skipped as u64)
    }

    /// As in "agrees with A326924 for 23 terms".
    pub fn phrase(&self) -> String {
        let all = if self.whole { "all " } else { "" };
        let mut text = format!("agrees with {} for {all}{} terms", self.id, self.agrees);
        if self.skipped > 0 {
            text += &format!(", from its {}", self.start());
        }
        match self.yours_skipped {
            0 => {}
            1 => text += ", without your first",
            count => text += &format!(", without your first {count}"),
        }
        if !self.whole && !self.differs {
            text += ", which is as far as it was read";
        }
        text + self.shifted()
    }

    fn start(&self) -> String {
        self.index.map_or_else(|| format!("term {}", self.skipped + 1), |n| format!("n = {n}"))
    }

    fn shifted(&self) -> &'static str {
        [", shifted: yours are 1 less", "", ", shifted: yours are 1 more"]
            [(self.shift + 1) as usize]
    }
}

impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole {
            true => write!(f, "{} from {}{}.", self.id, self.start(), self.shifted())?,
            false => write!(f, "It {}.", self.phrase())?,
        }
        self.title.iter().try_for_each(|title| write!(f, " {title}"))
    }
}

/// One way to lay the query along the sequence, which has held so far.
#[derive(Clone, Copy)]
struct Alignment {
    /// The sequence's term `skipped` is the query's term `first`, less `shift`. Both count from 0.
    skipped: u64,
    first: usize,
    shift: i64,
    /// The query's next term to compare.
    next: usize,
}

/// Takes a sequence's terms in order, and keeps the best alignment.
pub(super) struct Matcher<'a> {
    query: &'a Query,
    offset: Option<i64>,
    /// The query may begin among this many first terms, or within one of its own first index.
    depth: u64,
    own_place: Option<u64>,
    /// The terms so far.
    pub(super) count: u64,
    holding: Vec<Alignment>,
    best: Option<Relative>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(query: &'a Query, offset: Option<i64>, depth: u64) -> Self {
        let place = offset.filter(|_| query.indexed).and_then(|n| query.terms[0].0.checked_sub(n));
        let own_place = place.and_then(|place| u64::try_from(place).ok());
        Self { query, offset, depth, own_place, count: 0, holding: Vec::new(), best: None }
    }

    /// How many more terms could bring a better alignment, at the least.
    pub(super) fn wanted(&self) -> u64 {
        if self.best.as_ref().is_some_and(|best| best.whole && best.shift == 0) {
            return 0;
        }
        let starts = self.depth.max(self.own_place.map_or(0, |place| place + 2));
        let to_go = |held: &Alignment| self.due(held).saturating_add(1) - self.count;
        let next = self.holding.iter().map(to_go).max();
        starts.saturating_sub(self.count).max(next.unwrap_or(0))
    }

    /// Whether the two have begun alike, and still agree.
    pub(super) fn promising(&self) -> bool {
        self.holding.iter().any(|held| self.is_at_start(held) && held.next - held.first >= 2)
    }

    pub(super) fn take(&mut self, term: i64) {
        let (terms, skipped) = (&self.query.terms, self.count);
        let firsts = if skipped <= MOST_LEADING as u64 { MOST_LEADING + 1 } else { 1 };
        if skipped < self.depth || self.own_place.is_some_and(|own| own.abs_diff(skipped) <= 1) {
            for (first, &(_, value)) in terms.iter().enumerate().take(firsts) {
                if let Some(shift @ -1..=1) = value.checked_sub(term) {
                    self.holding.push(Alignment { skipped, first, shift, next: first });
                }
            }
        }
        let mut holding = std::mem::take(&mut self.holding);
        holding.retain_mut(|held| {
            if self.due(held) > self.count {
                return true;
            }
            let agrees = terms[held.next].1.checked_sub(term) == Some(held.shift);
            held.next += usize::from(agrees);
            let goes_on = agrees && held.next < terms.len();
            if !goes_on {
                self.consider(held, !agrees);
            }
            goes_on
        });
        (self.holding, self.count) = (holding, self.count + 1);
    }

    /// The best alignment, as a relative called `id`.
    pub(super) fn finish(mut self, id: &str, title: Option<&'static str>) -> Option<Relative> {
        for held in std::mem::take(&mut self.holding) {
            self.consider(&held, false);
        }
        self.best.map(|best| Relative { id: id.to_owned(), title, ..best })
    }

    /// The place in the sequence of the next term that an alignment compares.
    fn due(&self, held: &Alignment) -> u64 {
        let terms = &self.query.terms;
        held.skipped.saturating_add(terms[held.next].0.abs_diff(terms[held.first].0))
    }

    /// Elsewhere, a few terms agree by chance in any sequence of small numbers.
    fn is_at_start(&self, held: &Alignment) -> bool {
        held.skipped <= MOST_LEADING as u64
            || self.own_place.is_some_and(|own| own.abs_diff(held.skipped) <= 1)
    }

    fn consider(&mut self, held: &Alignment, differs: bool) {
        let agrees = held.next - held.first;
        let whole = agrees == self.query.len();
        if !whole && (agrees < LEAST_AGREEING || !self.is_at_start(held)) {
            return;
        }
        let found = Relative {
            id: String::new(),
            index: self.offset.map(|offset| offset.saturating_add_unsigned(held.skipped)),
            shift: held.shift,
            title: None,
            agrees,
            whole,
            differs,
            skipped: held.skipped,
            yours_skipped: held.first,
        };
        if self.best.as_ref().is_none_or(|best| found.rank() < best.rank()) {
            self.best = Some(found);
        }
    }
}
