//! The cases of a sweep in order. They count like an odometer: each variable is a wheel, whose list of
//! values may depend on the wheels before it.

use std::sync::Arc;

use super::variable::{MAX_CASES, Values, too_many_cases};
use super::{Case, Sweep, Value};
use crate::{Error, Result};

/// The most lists that may be worked out to count the cases, or in a row without finding one.
const MAX_LISTS: u64 = 1_000_000;

/// The cases of a sweep, in order. It ends after an error in a list that depends on a variable.
///
/// [`nth`](Iterator::nth) passes over the last variable's values without visiting them.
#[derive(Clone, Debug)]
pub struct Cases {
    sweep: Sweep,
    /// The list and the place in it of each variable that has been entered.
    wheels: Vec<(Arc<Values>, u64)>,
    /// The values of all entered variables but the last.
    values: Vec<Value>,
    begun: bool,
}

impl Cases {
    pub(super) fn new(sweep: Sweep) -> Self {
        Self { sweep, wheels: Vec::new(), values: Vec::new(), begun: false }
    }

    /// Turns the wheels until the last stands on a value, and returns how many it has left.
    fn settle(&mut self) -> Result<u64> {
        if !std::mem::replace(&mut self.begun, true) {
            self.enter()?;
        }
        let mut lists = 0;
        while let Some((list, place)) = self.wheels.last() {
            if *place == list.len() {
                self.wheels.pop();
                self.values.pop();
                self.pass(1);
            } else if self.wheels.len() == self.sweep.variables.len() {
                return Ok(list.len() - place);
            } else if lists == MAX_LISTS {
                return Err(Error::usage(format!(
                    "{MAX_LISTS} lists in a row are empty; narrow the range that they depend on"
                )));
            } else {
                self.values.push(list.get(*place));
                self.enter()?;
                lists += 1;
            }
        }
        Ok(0)
    }

    fn enter(&mut self) -> Result<()> {
        self.wheels.push((list_after(&self.sweep, &self.values)?, 0));
        Ok(())
    }

    fn pass(&mut self, count: u64) {
        if let Some((_, place)) = self.wheels.last_mut() {
            *place += count;
        }
    }

    /// Passes over up to `most` cases that differ in the last variable alone, and says how many.
    /// That is 0 only at the end.
    pub(super) fn leap(&mut self, most: u64) -> Result<u64> {
        let count = self.settle().inspect_err(|_| self.wheels.clear())?.min(most);
        self.pass(count);
        Ok(count)
    }
}

impl Iterator for Cases {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.leap(1) {
            return Some(Err(error));
        }
        let (list, place) = self.wheels.last()?;
        let values = self.values.iter().cloned().chain([list.get(place - 1)]).collect();
        Some(Ok(Case { names: self.sweep.names.clone(), values }))
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        let mut left = n as u64;
        while left > 0 {
            match self.leap(left) {
                Ok(0) => return None,
                Ok(count) => left -= count,
                Err(error) => return Some(Err(error)),
            }
        }
        self.next()
    }
}

/// The list of the variable that follows those with `values`.
fn list_after(sweep: &Sweep, values: &[Value]) -> Result<Arc<Values>> {
    sweep.variables[values.len()].values(values).map_err(|error| {
        let case = Case { names: sweep.names.clone(), values: values.to_vec() };
        case.blame(&Error::usage(error.to_string()))
    })
}

pub(super) fn count(sweep: &Sweep) -> Result<Option<u64>> {
    if sweep.is_endless() {
        return Ok(None);
    }
    count_after(sweep, &mut Vec::new(), &mut 0).map(Some)
}

/// The count of cases that begin with `values`.
fn count_after(sweep: &Sweep, values: &mut Vec<Value>, lists: &mut u64) -> Result<u64> {
    let slot = values.len();
    if slot == sweep.variables.len() {
        return Ok(1);
    }
    let list = list_after(sweep, values)?;
    // If no later list depends on this variable, its first value stands for all.
    let matters = sweep.variables.iter().any(|other| other.uses(slot));
    let (tries, weight) = if matters { (list.len(), 1) } else { (list.len().min(1), list.len()) };
    if matters {
        *lists += tries;
    }
    if *lists > MAX_LISTS {
        return Err(Error::usage(format!(
            "other lists depend on more than {MAX_LISTS} values of `{}`; split the sweep",
            sweep.names[slot]
        )));
    }
    let mut total = 0u64;
    for place in 0..tries {
        values.push(list.get(place));
        total = total.saturating_add(count_after(sweep, values, lists)?.saturating_mul(weight));
        values.pop();
    }
    if total > MAX_CASES { Err(too_many_cases()) } else { Ok(total) }
}

/// Some cases from all over the sweep, always the same ones. Early values are the likelier.
pub(super) fn sample(sweep: &Sweep) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..1000).filter_map(move |_| {
        let mut values = Vec::new();
        while values.len() < sweep.variables.len() {
            let list = list_after(sweep, &values).ok().filter(|list| list.len() > 0)?;
            let reach = list.len().min(1 << rng.u32(..64));
            values.push(list.get(rng.u64(..reach)));
        }
        Some(Case { names: sweep.names.clone(), values })
    })
}
