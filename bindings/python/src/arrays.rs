//! Paths and boards as arrays.

use gambado_core::board::{Bounds, Cell, MAX_INDEX};
use gambado_core::view::View;
use gambado_core::{Error, Goal, Owners, Process, Result, Rules, Slice, StepKind};
use gambado_store::{Area, Atlas};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::plan::Plan;
use crate::watch::{Watch, grow};

/// The least coordinates of a box, and the greatest.
pub type Region = ([i64; 3], [i64; 3]);

/// The side of the squares in which a saved board is read.
const TILE: usize = 1024;

/// What an array of a board holds: an owner, a mex value, or the count of a walk's moves.
trait Entry: Copy + PartialEq + From<i8> + TryFrom<u64> {
    fn of(value: u64) -> Self {
        Self::try_from(value).unwrap_or(Self::from(-1))
    }
}

impl Entry for i8 {}
impl Entry for i32 {}
impl Entry for i64 {}

/// An array of a board, in the narrowest type that its process allows.
pub enum Entries {
    Owners(Vec<i8>),
    Values(Vec<i32>),
    Moves(Vec<i64>),
}

impl Entries {
    pub fn into_array(self, py: Python<'_>) -> Bound<'_, PyAny> {
        match self {
            Self::Owners(entries) => entries.into_pyarray(py).into_any(),
            Self::Values(entries) => entries.into_pyarray(py).into_any(),
            Self::Moves(entries) => entries.into_pyarray(py).into_any(),
        }
    }
}

/// Plays a run, and calls `each` with every cell that it covers or steps on, and the entry for it.
fn visit(plan: &Plan, watch: &mut Watch, mut each: impl FnMut(Cell, u64)) -> Result<()> {
    let (board, mut moves) = (plan.rules.board(), 0);
    let owned = |owners: &Owners, each: &mut dyn FnMut(Cell, u64)| {
        let cells = (0..owners.len).zip(board.cells_from(owners.start));
        cells.for_each(|(offset, cell)| each(cell, owners.owner(offset).into()));
    };
    let mut sink = |slice: &Slice| {
        for step in &slice.steps {
            moves += u64::from(step.kind != StepKind::Start);
            each(step.cell, moves);
        }
        for (&value, cell) in slice.values.iter().zip(board.cells_from(slice.values_start)) {
            each(cell, u64::from(value) + least(&plan.rules));
        }
        owned(&slice.owners, &mut each);
        Ok(())
    };
    let run = plan.replay(&mut sink, watch)?;
    for owners in run.unsettled().take_while(|_| matches!(plan.goal, Goal::Turns(_))) {
        watch.check_idle()?;
        owned(&owners, &mut each);
    }
    Ok(())
}

fn least(rules: &Rules) -> u64 {
    if let Rules::Mex(rules) = rules { rules.least().into() } else { 0 }
}

/// The terms of a saved run's usual view, if its board tells them.
fn kept<T: Entry>(plan: &Plan, watch: &mut Watch) -> Result<Option<Vec<T>>> {
    let Some(saved) = &plan.saved else { return Ok(None) };
    let Some(mut terms) = saved.kept_terms(&View::usual(&plan.rules))? else { return Ok(None) };
    let count = saved.position().towards(Goal::End) + 1;
    let (mut entries, mut batch, mut more) = (watch.reserve(count)?, Vec::new(), true);
    while more {
        watch.check_idle()?;
        more = terms.advance(TILE * TILE, &mut batch)?;
        entries.extend(batch.drain(..).map(|term| T::of(term as u64)));
    }
    Ok(Some(entries))
}

pub fn steps(plan: &Plan, watch: &mut Watch) -> Result<(Vec<i64>, Vec<i8>)> {
    // A board tells the path of one walker alone.
    if let Some(numbers) = kept::<i64>(plan, watch)? {
        let mut walkers = watch.reserve(numbers.len() as u64)?;
        walkers.resize(numbers.len(), 1);
        return Ok((numbers, walkers));
    }
    let (mut numbers, mut walkers, kept) = (Vec::new(), Vec::new(), watch.kept);
    let mut sink = |slice: &Slice| {
        grow(&mut numbers, slice.steps.len())?;
        grow(&mut walkers, slice.steps.len())?;
        numbers.extend(slice.steps.iter().map(|step| (step.index + plan.rules.first()) as i64));
        walkers.extend(slice.steps.iter().map(|step| step.walker as i8));
        kept.set((size_of_val(&numbers[..]) + walkers.len()) as u64);
        Ok(())
    };
    plan.replay(&mut sink, watch).map(|_| (numbers, walkers))
}

pub fn cells(plan: &Plan, count: u64, watch: &mut Watch) -> Result<Entries> {
    fn list<T: Entry>(plan: &Plan, count: u64, watch: &mut Watch) -> Result<Vec<T>> {
        if let Some(entries) = kept(plan, watch)? {
            return Ok(entries);
        }
        let mut entries = watch.reserve(count)?;
        visit(plan, watch, |_, value| entries.push(T::of(value))).map(|()| entries)
    }
    match plan.rules.process() {
        Process::Place => list(plan, count, watch).map(Entries::Owners),
        _ => list(plan, count, watch).map(Entries::Values),
    }
}

pub fn bounds(plan: &Plan, cells: u64, watch: &mut Watch) -> Result<Region> {
    let saved = plan.atlas().as_ref().map(Atlas::extent).transpose()?.and_then(|all| all.bounds);
    let bounds = match (plan.rules.process(), saved) {
        (Process::Walk, Some(area)) => area.bounds(),
        (Process::Walk, None) => {
            let mut bounds: Option<Bounds> = None;
            let widen =
                |cell, _| bounds = Some(bounds.unwrap_or(Bounds::new(cell, cell)).with(cell));
            visit(plan, watch, widen)?;
            bounds.unwrap_or_default()
        }
        _ => plan.rules.board().bounds(cells),
    };
    let parts = |Cell { x, y, z }| [x, y, z];
    Ok((parts(bounds.min), parts(bounds.max)))
}

pub fn grid(plan: &Plan, region: Region, watch: &mut Watch) -> Result<Entries> {
    if region.0.iter().chain(&region.1).any(|part| part.unsigned_abs() > MAX_INDEX) {
        Err(Error::usage("the region is too far out; the limit on a coordinate is 10^18"))?;
    }
    let [a, b] = [region.0, region.1].map(|[x, y, z]| Cell { x, y, z });
    match plan.rules.process() {
        Process::Place => fill(plan, Bounds::new(a, b), watch).map(Entries::Owners),
        Process::Mex => fill(plan, Bounds::new(a, b), watch).map(Entries::Values),
        _ => fill(plan, Bounds::new(a, b), watch).map(Entries::Moves),
    }
}

fn fill<T: Entry>(plan: &Plan, bounds: Bounds, watch: &mut Watch) -> Result<Vec<T>> {
    let size = bounds.max - bounds.min + Cell { x: 1, y: 1, z: 1 };
    let len = size.x.saturating_mul(size.y).saturating_mul(size.z) as u64;
    let mut entries = watch.reserve(len)?;
    entries.resize(len as usize, T::from(-1));
    let set = |cell: Cell, value| {
        if bounds.contains(cell) {
            let Cell { x, y, z } = cell - bounds.min;
            let entry = &mut entries[((z * size.y + y) * size.x + x) as usize];
            // A walk's first visit is the one that counts.
            if *entry == T::from(-1) {
                *entry = T::of(value);
            }
        }
    };
    match &plan.atlas() {
        Some(atlas) => read(atlas, bounds, watch, set),
        None => visit(plan, watch, set),
    }?;
    Ok(entries)
}

/// Calls `each` with at least the covered cells of a saved board within `bounds`.
fn read(
    atlas: &Atlas,
    bounds: Bounds,
    watch: &mut Watch,
    mut each: impl FnMut(Cell, u64),
) -> Result<()> {
    let Bounds { min, max, .. } = bounds;
    let side = |from: i64, to: i64| (to - from + 1).min(TILE as i64);
    for y in (min.y..=max.y).step_by(TILE) {
        for x in (min.x..=max.x).step_by(TILE) {
            watch.check_idle()?;
            let width = side(x, max.x);
            let values = atlas.cells(Area::new(x, y, width as u32, side(y, max.y) as u32))?;
            for (i, value) in (0..).zip(values).filter_map(|(i, value)| Some((i, value?))) {
                each(Cell::new(x + i % width, y + i / width), value + least(atlas.rules()));
            }
        }
    }
    Ok(())
}
