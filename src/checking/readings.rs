//! The ways to read a file as a sequence: as it stands, or with its indices or values off by one.

use gambado_core::Result;
use gambado_core::bfile::Term;

use super::computed::Computed;

/// The most terms to hold at once.
const BATCH: usize = 1 << 14;

/// A shifted reading is believed only if it holds for this many terms more than the plain one.
const CONVINCING: u64 = 3;

/// The claim that the file's term n is a(n + `lead`) + `excess`.
pub(super) struct Reading {
    pub(super) lead: i64,
    pub(super) excess: i64,
    pub(super) miss: Option<Seen>,
}

/// A term of the file, beside the sequence's.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// The count of terms before it.
    place: u64,
    pub(super) index: i64,
    pub(super) term: Term,
    /// The sequence's terms at the index before and at its own, where there are any.
    pub(super) computed: [Option<i64>; 2],
}

/// Every reading of the terms so far.
pub(super) struct Readings {
    /// The simplest first, from the plain one on.
    readings: [Reading; 9],
    pub(super) count: u64,
    /// The least and the greatest index.
    pub(super) range: (i64, i64),
    last: Option<Seen>,
}

impl Readings {
    /// Compares terms, each with its index, until they end or no reading of them is left.
    pub(super) fn of(
        mut terms: impl Iterator<Item = Result<(i64, Term)>>,
        computed: &mut Computed,
    ) -> Result<Self> {
        let shifts = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let readings = shifts.map(|(lead, excess)| Reading { lead, excess, miss: None });
        let mut all = Self { readings, count: 0, range: (i64::MAX, i64::MIN), last: None };
        let mut fault = None;
        while fault.is_none() && all.any_left() {
            let sound = terms.by_ref().map_while(|term| term.map_err(|e| fault = Some(e)).ok());
            let mut batch = Vec::from_iter(sound.take(BATCH));
            if batch.is_empty() {
                break;
            }
            batch.sort_by_key(|&(index, _)| index);
            for run in batch.chunk_by(|a, b| a.0.checked_add(1) == Some(b.0)) {
                for (&(index, term), left) in run.iter().zip((1..=run.len()).rev()) {
                    if all.any_left() {
                        all.take(index, term, left, computed)?;
                    }
                }
            }
        }
        // A fault of form is reported only if no difference comes before it.
        if all.plain().miss.is_none() {
            return fault.map_or(Ok(all), Err);
        }
        all.look_ahead(1, computed)?;
        Ok(all)
    }

    /// Takes the file's next term, which is the first of `left` with consecutive indices.
    fn take(&mut self, index: i64, term: Term, left: usize, computed: &mut Computed) -> Result<()> {
        let before = match self.last {
            Some(last) if last.index.checked_add(1) == Some(index) => {
                self.look_ahead(left, computed)?;
                last.computed[1]
            }
            _ => {
                self.look_ahead(1, computed)?;
                computed.at(index.saturating_sub(1), 1)?
            }
        };
        let seen =
            Seen { place: self.count, index, term, computed: [before, computed.at(index, left)?] };
        self.check(-1, seen, before);
        self.check(0, seen, seen.computed[1]);
        self.range = (self.range.0.min(index), self.range.1.max(index));
        (self.last, self.count) = (Some(seen), self.count + 1);
        Ok(())
    }

    /// Compares the last term with the sequence's next, which is computed only if a reading needs it.
    fn look_ahead(&mut self, wanted: usize, computed: &mut Computed) -> Result<()> {
        let needed = self.readings.iter().any(|r| r.lead == 1 && r.miss.is_none());
        if let Some(last) = self.last.filter(|_| needed) {
            self.check(1, last, computed.at(last.index.saturating_add(1), wanted)?);
        }
        Ok(())
    }

    fn check(&mut self, lead: i64, seen: Seen, computed: Option<i64>) {
        for reading in self.readings.iter_mut().filter(|r| r.lead == lead && r.miss.is_none()) {
            if computed.and_then(|value| value.checked_add(reading.excess)) != Some(seen.term.value)
            {
                reading.miss = Some(seen);
            }
        }
    }

    fn any_left(&self) -> bool {
        self.readings.iter().any(|reading| reading.miss.is_none())
    }

    /// The file as it stands.
    pub(super) fn plain(&self) -> &Reading {
        &self.readings[0]
    }

    /// The shift that explains the first difference, if one does.
    pub(super) fn shifted(&self) -> Option<&Reading> {
        let plain = self.plain().miss?;
        let held = |reading: &Reading| reading.miss.map_or(self.count, |miss| miss.place);
        let best = self.readings.iter().rev().max_by_key(|reading| held(reading))?;
        let to_the_end = best.miss.is_none() && self.count >= CONVINCING;
        (to_the_end || held(best) >= plain.place + CONVINCING).then_some(best)
    }
}
