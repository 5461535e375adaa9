//! The ways to read a file as a sequence: as it stands, or with its indices or values off by one.

use gambado_core::bfile::Term;
use gambado_core::catalogue::Entry;

/// A shifted reading is believed only if it holds for this many terms more than the plain one.
const CONVINCING: u64 = 3;

/// The claim that the file's term n is a(n + `lead`) + `excess`.
struct Reading {
    lead: i64,
    excess: i64,
    miss: Option<Miss>,
}

/// The first term at which a reading fails.
#[derive(Clone, Copy)]
struct Miss {
    /// The count of terms before it.
    place: u64,
    term: Term,
    /// The sequence's term that it was compared with, if there is one.
    computed: Option<i64>,
}

impl Reading {
    fn check(&mut self, place: u64, term: Term, computed: Option<i64>) {
        let holds = computed.and_then(|value| value.checked_add(self.excess)) == Some(term.value);
        if !holds && self.miss.is_none() {
            self.miss = Some(Miss { place, term, computed });
        }
    }

    fn claim(&self) -> String {
        let sum = |shift| ["-1", "", "+1"][(shift + 1) as usize];
        let what = match (self.lead, self.excess) {
            (0, _) => "values are",
            (_, 0) => "index is",
            _ => "index and the values are",
        };
        let formula = format!("a(n{}){}", sum(self.lead), sum(self.excess));
        format!("The {what} shifted by one: the file's term n is {formula}")
    }
}

/// Every reading of the terms so far.
pub struct Readings {
    /// The simplest first, from the plain one on.
    readings: Vec<Reading>,
    start: i64,
    count: u64,
    last: Option<Term>,
    last_computed: Option<i64>,
}

impl Readings {
    /// For a file that starts at index `start`, given the sequence's term `before` that.
    pub fn new(start: i64, before: Option<i64>) -> Self {
        let shifts = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let readings = shifts.map(|(lead, excess)| Reading { lead, excess, miss: None }).into();
        Self { readings, start, count: 0, last: None, last_computed: before }
    }

    /// Takes the file's next term, and the sequence's at the same index.
    pub fn take(&mut self, term: Term, computed: Option<i64>) {
        for reading in self.readings.iter_mut().filter(|reading| reading.miss.is_none()) {
            match (reading.lead, self.last) {
                (0, _) => reading.check(self.count, term, computed),
                (-1, _) => reading.check(self.count, term, self.last_computed),
                (_, Some(last)) => reading.check(self.count - 1, last, computed),
                (_, None) => {}
            }
        }
        (self.last, self.last_computed, self.count) = (Some(term), computed, self.count + 1);
    }

    /// Whether the verdict hangs on the sequence's term after the file's last.
    pub fn needs_next(&self) -> bool {
        !self.agree() && self.readings.iter().any(|r| r.lead == 1 && r.miss.is_none())
    }

    /// Takes that term.
    pub fn end(&mut self, computed: Option<i64>) {
        let Some(last) = self.last else { return };
        for reading in self.readings.iter_mut().filter(|reading| reading.lead == 1) {
            reading.check(self.count - 1, last, computed);
        }
    }

    /// Whether the file is right as it stands.
    pub fn agree(&self) -> bool {
        self.readings[0].miss.is_none()
    }

    /// Whether any reading still holds.
    pub fn any_left(&self) -> bool {
        self.readings.iter().any(|reading| reading.miss.is_none())
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The line of the first difference, and sentences about it and any shift that explains it.
    pub fn difference(&self, entry: &Entry) -> Option<(u64, String)> {
        let plain = self.readings[0].miss?;
        let (id, line, value) = (entry.id(), plain.term.line, plain.term.value);
        let n = i128::from(self.start) + i128::from(plain.place);
        let truth = match plain.computed {
            Some(computed) => format!("{id} has {computed}"),
            None if n < entry.offset().into() => format!("{id} starts at n = {}", entry.offset()),
            None if plain.place > 0 => format!("{id} ends at n = {}", n - 1),
            None => format!("{id} ends before that"),
        };
        let mut text = format!(
            "The first difference is on line {line}: it has a({n}) = {value}, but {truth}."
        );
        let held = |reading: &Reading| reading.miss.map_or(self.count, |miss| miss.place);
        let best = self.readings.iter().rev().max_by_key(|reading| held(reading))?;
        let to_the_end = best.miss.is_none() && self.count >= CONVINCING;
        if to_the_end || held(best) >= plain.place + CONVINCING {
            let extent = match best.miss {
                None => format!("all {} terms agree", self.count),
                Some(miss) => format!("the first difference is on line {}", miss.term.line),
            };
            text += &format!("\n{}. Read that way, {extent}.", best.claim());
        }
        Some((line, text))
    }
}
