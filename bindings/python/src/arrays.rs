//! Paths and boards as arrays.

use gambado_core::board::{Bounds, Cell, MAX_INDEX};
use gambado_core::{Error, Goal, Owners, Process, Rules, StepKind};
use gambado_store::{Area, Atlas};
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::plan::Plan;
use crate::watch::Watch;

/// The least coordinates of a box, and the greatest.
pub type Region = ([i64; 3], [i64; 3]);

/// The side of the squares in which a saved board is read.
const TILE: usize = 1024;

/// What an array of a board holds: an owner, a mex value, or the count of a walk's moves.
trait Entry: Element + Copy + Send + PartialEq + From<i8> + TryFrom<u64> {
    fn of(value: u64) -> Self {
        Self::try_from(value).unwrap_or(Self::from(-1))
    }
}

impl Entry for i8 {}
impl Entry for i32 {}
impl Entry for i64 {}

/// Plays a run, and calls `each` with every cell that it covers or steps on, and the entry for it.
fn visit(plan: &Plan, watch: &mut Watch, mut each: impl FnMut(Cell, u64)) -> Outcome {
    let (mut run, board, mut moves) = (plan.start()?, plan.rules.board(), 0);
    let owned = |owners: &Owners, each: &mut dyn FnMut(Cell, u64)| {
        let cells = (0..owners.len).zip(board.cells_from(owners.start));
        cells.for_each(|(offset, cell)| each(cell, owners.owner(offset).into()));
    };
    watch.drive(&mut run, plan.goal, plan.wants(), |_, slice, _, _| {
        for step in &slice.steps {
            moves += u64::from(step.kind != StepKind::Start);
            each(step.cell, moves);
        }
        for (&value, cell) in slice.values.iter().zip(board.cells_from(slice.values_start)) {
            each(cell, u64::from(value) + least(&plan.rules));
        }
        owned(&slice.owners, &mut each);
        Ok(true)
    })?;
    for owners in run.unsettled().take_while(|_| matches!(plan.goal, Goal::Turns(_))) {
        watch.check(run.memory())?;
        owned(&owners, &mut each);
    }
    Ok(())
}

fn least(rules: &Rules) -> u64 {
    if let Rules::Mex(rules) = rules { rules.least().into() } else { 0 }
}

pub fn steps<'py>(py: Python<'py>, plan: &Plan) -> Outcome<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let (mut numbers, mut walkers) = (Vec::new(), Vec::new());
    Watch::over(py, plan.memory, |watch| {
        watch.drive(&mut plan.start()?, plan.goal, plan.wants(), |watch, slice, _, _| {
            watch.reserve(&mut numbers, slice.steps.len() as u64)?;
            watch.reserve(&mut walkers, slice.steps.len() as u64)?;
            numbers.extend(slice.steps.iter().map(|step| (step.index + plan.rules.first()) as i64));
            walkers.extend(slice.steps.iter().map(|step| step.walker as i8));
            Ok(true)
        })
    })?;
    Ok((numbers.into_pyarray(py).into_any(), walkers.into_pyarray(py).into_any()))
}

pub fn cells<'py>(py: Python<'py>, plan: &Plan, count: u64) -> Outcome<Bound<'py, PyAny>> {
    fn list<'py, T: Entry>(py: Python<'py>, plan: &Plan, count: u64) -> Outcome<Bound<'py, PyAny>> {
        let mut entries = Vec::new();
        Watch::over(py, plan.memory, |watch| {
            watch.reserve(&mut entries, count)?;
            visit(plan, watch, |_, value| entries.push(T::of(value)))
        })?;
        Ok(entries.into_pyarray(py).into_any())
    }
    match plan.rules.process() {
        Process::Place => list::<i8>(py, plan, count),
        _ => list::<i32>(py, plan, count),
    }
}

pub fn bounds(py: Python<'_>, plan: &Plan, cells: u64) -> Outcome<Region> {
    let saved = plan.atlas().as_ref().map(Atlas::extent).transpose()?.and_then(|all| all.bounds);
    let bounds = match (plan.rules.process(), saved) {
        (Process::Walk, Some(area)) => area.bounds(),
        (Process::Walk, None) => {
            let mut bounds: Option<Bounds> = None;
            let grow =
                |cell, _| bounds = Some(bounds.unwrap_or(Bounds::new(cell, cell)).with(cell));
            Watch::over(py, plan.memory, |watch| visit(plan, watch, grow))?;
            bounds.unwrap_or_default()
        }
        _ => plan.rules.board().bounds(cells),
    };
    let parts = |Cell { x, y, z }| [x, y, z];
    Ok((parts(bounds.min), parts(bounds.max)))
}

pub fn grid<'py>(py: Python<'py>, plan: &Plan, region: Region) -> Outcome<Bound<'py, PyAny>> {
    if region.0.iter().chain(&region.1).any(|part| part.unsigned_abs() > MAX_INDEX) {
        Err(Error::usage("the region is too far out; the limit on a coordinate is 10^18"))?;
    }
    let [a, b] = [region.0, region.1].map(|[x, y, z]| Cell { x, y, z });
    match plan.rules.process() {
        Process::Place => fill::<i8>(py, plan, Bounds::new(a, b)),
        Process::Mex => fill::<i32>(py, plan, Bounds::new(a, b)),
        _ => fill::<i64>(py, plan, Bounds::new(a, b)),
    }
}

fn fill<'py, T: Entry>(py: Python<'py>, plan: &Plan, bounds: Bounds) -> Outcome<Bound<'py, PyAny>> {
    let size = bounds.max - bounds.min + Cell { x: 1, y: 1, z: 1 };
    let len = size.x.saturating_mul(size.y).saturating_mul(size.z) as u64;
    let mut entries = Vec::new();
    Watch::over(py, plan.memory, |watch| {
        watch.reserve(&mut entries, len)?;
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
        }
    })?;
    Ok(entries.into_pyarray(py).into_any())
}

/// Calls `each` with at least the covered cells of a saved board within `bounds`.
fn read(
    atlas: &Atlas,
    bounds: Bounds,
    watch: &mut Watch,
    mut each: impl FnMut(Cell, u64),
) -> Outcome {
    let Bounds { min, max, .. } = bounds;
    let side = |from: i64, to: i64| (to - from + 1).min(TILE as i64);
    for y in (min.y..=max.y).step_by(TILE) {
        for x in (min.x..=max.x).step_by(TILE) {
            watch.check(0)?;
            let width = side(x, max.x);
            let values = atlas.cells(Area::new(x, y, width as u32, side(y, max.y) as u32))?;
            for (i, value) in (0..).zip(values).filter_map(|(i, value)| Some((i, value?))) {
                each(Cell::new(x + i % width, y + i / width), value + least(atlas.rules()));
            }
        }
    }
    Ok(())
}
