//! The store against a plain map of the same cells, and against damage.

mod boards;
mod damage;
mod fixtures;
mod sharing;

use std::path::Path;

use gambado_core::{Goal, Process, Rules, Run, Slice, Status, StepKind, Tuning, Wants};
use gambado_store::{Area, Atlas, Digest, Options, Recorder};
use rustc_hash::FxHashMap;

/// A run's cells with their values, from the reference engine.
struct Model {
    cells: FxHashMap<(i64, i64), u64>,
    largest: u64,
    digest: Digest,
    summary: String,
}

impl Model {
    fn new(rules: &Rules, goal: Goal) -> Self {
        let mut run = Run::with_tuning(rules, Tuning::REFERENCE).unwrap();
        let (mut cells, mut digest, mut moves) = (FxHashMap::default(), Digest::default(), 0);
        let mut largest = 0;
        play(&mut run, goal, Wants::EVENTS | Wants::CELLS, |slice, _| {
            digest.add(slice);
            let owners = (0..slice.owners.len).map(|i| u64::from(slice.owners.owner(i)));
            let values = owners.chain(slice.values.iter().map(|&value| value.into()));
            for (value, cell) in values.zip(rules.board().cells_from(cells.len() as u64)) {
                cells.insert((cell.x, cell.y), value);
            }
            largest = slice.values.iter().fold(largest, |most, &value| most.max(value.into()));
            for step in &slice.steps {
                moves += u64::from(step.kind != StepKind::Start);
                cells.entry((step.cell.x, step.cell.y)).or_insert(moves);
                if step.kind == StepKind::Forward {
                    largest = moves;
                }
            }
        });
        Self { cells, largest, digest, summary: run.summary().to_string() }
    }

    fn bounds(&self) -> Area {
        let (xs, ys) = (|| self.cells.keys().map(|at| at.0), || self.cells.keys().map(|at| at.1));
        let (x, y) = (xs().min().unwrap(), ys().min().unwrap());
        Area::new(x, y, (xs().max().unwrap() - x + 1) as u32, (ys().max().unwrap() - y + 1) as u32)
    }

    fn within(&self, area: Area) -> Vec<Option<u64>> {
        points(area).map(|at| self.cells.get(&at).copied()).collect()
    }

    /// Asserts that `atlas` has the same cells, and the same sums at each of `levels`.
    fn check(&self, atlas: &Atlas, levels: &[u32]) {
        let (extent, bounds, rules) = (atlas.extent().unwrap(), self.bounds(), atlas.rules());
        assert_eq!(
            (extent.bounds, extent.cells),
            (Some(bounds), self.cells.len() as u64),
            "{rules}"
        );
        let wider = Area::new(bounds.x - 3, bounds.y - 2, bounds.width + 5, bounds.height + 7);
        assert!(atlas.cells(wider).unwrap() == self.within(wider), "{rules}");
        let players = if let Rules::Place(rules) = rules { rules.pieces().len() } else { 0 };
        assert_eq!(extent.largest, self.largest, "{rules}");
        for &level in levels {
            let (width, height) =
                ((bounds.width as u64 >> level) + 3, (bounds.height as u64 >> level) + 3);
            let area = Area::new(
                (bounds.x >> level) - 1,
                (bounds.y >> level) - 1,
                width as u32,
                height as u32,
            );
            let mut values = vec![Vec::new(); (width * height) as usize];
            for (&(x, y), &value) in &self.cells {
                let offset = ((y >> level) - area.y) * width as i64 + (x >> level) - area.x;
                values[offset as usize].push(value);
            }
            for (block, values) in atlas.blocks(level, area).unwrap().iter().zip(values) {
                let count = |player| values.iter().filter(|&&value| value == player).count() as u64;
                let mean = values.iter().sum::<u64>() as f64 / values.len() as f64;
                let mean = (players == 0 && !values.is_empty()).then_some(mean);
                let pieces: Vec<u64> = (1..=players as u64).map(count).collect();
                assert_eq!(
                    (block.cells(), block.pieces(), block.mean()),
                    (values.len() as u64, &pieces[..], mean),
                    "{rules} at level {level}"
                );
            }
        }
    }
}

fn points(area: Area) -> impl Iterator<Item = (i64, i64)> {
    let row = move |y| (area.x..area.x + i64::from(area.width)).map(move |x| (x, y));
    (area.y..area.y + i64::from(area.height)).flat_map(row)
}

fn play(run: &mut Run, goal: Goal, wants: Wants, mut each: impl FnMut(&Slice, &Run)) -> Status {
    let mut slice = Slice::new(wants);
    loop {
        let status = run.advance(goal, &mut slice).unwrap();
        each(&slice, run);
        if status != Status::Running {
            return status;
        }
    }
}

/// Records a run as far as `goal`, and closes its file.
fn record(mut recorder: Recorder, mut run: Run, goal: Goal) {
    let status = play(&mut run, goal, recorder.wants(), |slice, _| recorder.record(slice).unwrap());
    recorder.commit(&run, goal, status).unwrap();
    recorder.close().unwrap();
}

fn save(path: &Path, rules: &Rules, goal: Goal) {
    let run = Run::new(rules).unwrap();
    record(Recorder::create(path, &run, goal, Options::default()).unwrap(), run, goal);
}

fn goal(rules: &Rules, count: u64) -> Goal {
    if rules.process() == Process::Walk { Goal::Moves(count) } else { Goal::Cells(count) }
}

fn shuffled(seed: u64) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.shuffle = seed;
    tuning
}
