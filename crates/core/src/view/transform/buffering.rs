//! The transforms that buffer terms, or give more terms than they take.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stage::{Stage, exact};
use crate::Result;
use crate::base::memory::{admit, refusable};
use crate::view::shape::Shape;

pub(super) struct First(pub(super) u64);

impl Stage for First {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        self.0 -= 1;
        Ok(Some(term))
    }

    fn is_full(&self) -> bool {
        self.0 == 0
    }
}

#[derive(Default)]
pub(super) struct Distinct(FxHashSet<i64>);

impl Stage for Distinct {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        if self.0.len() == self.0.capacity() {
            refusable(|| self.0.try_reserve(1))?;
        }
        Ok(self.0.insert(term).then_some(term))
    }

    fn words(&self) -> usize {
        self.0.capacity()
    }
}

#[derive(Default)]
pub(super) struct RunLengths {
    /// The value and the length of the run that is under way.
    run: Option<(i64, i64)>,
    ended: bool,
}

impl Stage for RunLengths {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        if let Some((_, length)) = self.run.as_mut().filter(|(value, _)| *value == term) {
            *length += 1;
            return Ok(None);
        }
        Ok(self.run.replace((term, 1)).map(|(_, length)| length))
    }

    fn pop(&mut self) -> Option<i64> {
        self.run.take_if(|_| self.ended).map(|(_, length)| length)
    }

    fn end(&mut self) {
        self.ended = true;
    }
}

#[derive(Default)]
pub(super) struct Sorted {
    terms: VecDeque<i64>,
    ended: bool,
}

impl Stage for Sorted {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        if self.terms.len() == self.terms.capacity() {
            refusable(|| self.terms.try_reserve(1))?;
        }
        self.terms.push_back(term);
        Ok(None)
    }

    fn pop(&mut self) -> Option<i64> {
        self.terms.pop_front_if(|_| self.ended)
    }

    fn end(&mut self) {
        self.terms.make_contiguous().sort_unstable();
        self.ended = true;
    }

    fn words(&self) -> usize {
        self.terms.capacity()
    }
}

/// Reads the terms as a map from each index to its term, and follows it from each index in turn.
/// Lists every cycle once, from where it is first entered. A term that is no index ends its orbit.
pub(super) struct Cycles {
    offset: i64,
    terms: Vec<i64>,
    found: VecDeque<i64>,
}

impl Cycles {
    pub(super) fn new(offset: i64) -> Self {
        Self { offset, terms: Vec::new(), found: VecDeque::new() }
    }
}

impl Stage for Cycles {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        if self.terms.len() == self.terms.capacity() {
            // The end takes as much again for the cycles, and for an orbit.
            refusable(|| self.terms.try_reserve(1))?;
            admit(size_of::<[i64; 2]>() as u64 * self.terms.capacity() as u64)?;
        }
        self.terms.push(term);
        Ok(None)
    }

    fn pop(&mut self) -> Option<i64> {
        self.found.pop_front()
    }

    fn end(&mut self) {
        let mut seen = vec![false; self.terms.len()];
        let image = |at: usize| {
            let image = usize::try_from(self.terms[at].checked_sub(self.offset)?).ok()?;
            (image < self.terms.len()).then_some(image)
        };
        for start in 0..self.terms.len() {
            let (mut orbit, mut next) = (Vec::new(), Some(start));
            while let Some(at) = next.filter(|&at| !std::mem::replace(&mut seen[at], true)) {
                orbit.push(at);
                next = image(at);
            }
            let cycle = orbit.into_iter().skip_while(|&at| Some(at) != next);
            self.found.extend(cycle.map(|at| self.offset + at as i64));
        }
    }

    fn words(&self) -> usize {
        self.terms.capacity() + self.found.capacity()
    }
}

pub(super) struct Complement {
    next: i128,
    last: i64,
    increasing: bool,
    taken: Sorted,
}

impl Complement {
    pub(super) fn new(input: Shape) -> Self {
        Self {
            next: input.least.into(),
            last: input.last.unwrap_or(i64::MAX),
            increasing: input.increasing,
            taken: Sorted::default(),
        }
    }
}

impl Stage for Complement {
    fn put(&mut self, term: i64) -> Result<Option<i64>> {
        self.taken.put(term)
    }

    fn pop(&mut self) -> Option<i64> {
        let Sorted { terms, ended } = &mut self.taken;
        if !self.increasing && !*ended {
            return None;
        }
        while let Some(term) = terms.pop_front_if(|term| i128::from(*term) <= self.next) {
            self.next = self.next.max(i128::from(term) + 1);
        }
        let missing = (*ended || !terms.is_empty()) && self.next <= self.last.into();
        self.next += i128::from(missing);
        missing.then(|| (self.next - 1) as i64)
    }

    fn end(&mut self) {
        self.taken.end();
    }

    fn words(&self) -> usize {
        self.taken.words()
    }
}

/// Lists, for each key in turn, the first term that came with it.
pub(super) struct Lookup {
    input: Pairs,
    next: i64,
    waiting: FxHashMap<i64, i64>,
    ended: bool,
}

/// How a [`Lookup`] reads its input.
pub(super) enum Pairs {
    /// Each input is a key, and its term is its position. This is the next position.
    Counted(i64),
    /// The inputs are a term and then its key. This is the term that waits for its key.
    Alternating(Option<i64>),
}

impl Lookup {
    /// The term for a key that never came.
    const NEVER: i64 = -1;

    pub(super) fn new(input: Pairs, least: i64) -> Self {
        Self { input, next: least, waiting: FxHashMap::default(), ended: false }
    }
}

impl Stage for Lookup {
    fn put(&mut self, value: i64) -> Result<Option<i64>> {
        let term = match &mut self.input {
            Pairs::Counted(count) => {
                let next = exact(count.checked_add(1), "`inverse`")?;
                Some(std::mem::replace(count, next))
            }
            Pairs::Alternating(term) => std::mem::replace(term, term.is_none().then_some(value)),
        };
        if let Some(term) = term.filter(|_| value >= self.next) {
            if self.waiting.len() == self.waiting.capacity() {
                refusable(|| self.waiting.try_reserve(1))?;
            }
            self.waiting.entry(value).or_insert(term);
        }
        Ok(None)
    }

    fn pop(&mut self) -> Option<i64> {
        let gap = (self.ended && !self.waiting.is_empty()).then_some(Self::NEVER);
        let term = self.waiting.remove(&self.next).or(gap)?;
        self.next = self.next.saturating_add(1);
        Some(term)
    }

    fn end(&mut self) {
        self.ended = true;
    }

    fn words(&self) -> usize {
        2 * self.waiting.capacity()
    }
}
