//! A damaged file gives the right answer or a refusal, and a refusal leaves it as it was.

use std::fs;
use std::path::{Path, PathBuf};

use gambado_core::{Goal, Result, Tuning};
use gambado_store::{Area, Blocks, Recorder, Saved};
use tempfile::TempDir;

use super::{record, save};

const AREA: Area = Area::new(-60, -60, 120, 120);

/// A sound file's bytes, and the answers that it gives.
struct Sample {
    path: PathBuf,
    bytes: Vec<u8>,
    answers: [Result<Answer>; 5],
    _folder: TempDir,
}

#[derive(PartialEq)]
enum Answer {
    Text(String),
    Cells(Vec<Option<u64>>),
    Blocks(Blocks),
}

impl Sample {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        save(&path, &"place knight --players 3".parse().unwrap(), Goal::Cells(10_000));
        let bytes = fs::read(&path).unwrap();
        let answers = answers(&path);
        assert!(answers.iter().all(Result::is_ok));
        Self { path, bytes, answers, _folder: folder }
    }

    /// Asks everything of the file as it is now, and returns the refusals.
    fn refusals(&self, damage: &str) -> Vec<String> {
        let before = fs::read(&self.path).unwrap();
        let answers = answers(&self.path);
        assert!(
            answers[4].is_ok() || fs::read(&self.path).unwrap() == before,
            "{damage} got worse"
        );
        let refusal = |(answer, right): (Result<Answer>, &Result<Answer>)| {
            assert!(answer.is_err() || answer == *right, "{damage} gave a wrong answer");
            answer.err().map(|error| error.to_string())
        };
        answers.into_iter().zip(&self.answers).filter_map(refusal).collect()
    }

    fn after_sql(&self, sql: &str) -> Vec<String> {
        fs::write(&self.path, &self.bytes).unwrap();
        rusqlite::Connection::open(&self.path).unwrap().execute_batch(sql).unwrap();
        self.refusals(sql)
    }
}

/// The summary, the cells, an overview, a restored run, and last the board after extending the file.
fn answers(path: &Path) -> [Result<Answer>; 5] {
    let open = || Saved::open(path);
    let cells = || open()?.atlas().unwrap().cells(AREA).map(Answer::Cells);
    let goal = Goal::Cells(12_000);
    [
        open().map(|saved| Answer::Text(saved.summary().to_string())),
        cells(),
        open()
            .and_then(|saved| saved.atlas().unwrap().blocks(5, Area::new(-2, -2, 4, 4)))
            .map(Answer::Blocks),
        open().and_then(|saved| {
            let mut run = saved.restore(Tuning::default())?;
            run.finish(goal).map(|_| Answer::Text(run.summary().to_string()))
        }),
        Recorder::resume(path, Tuning::default()).and_then(|(recorder, run)| {
            record(recorder, run, goal);
            cells()
        }),
    ]
}

#[test]
fn flipped_bits() {
    let sample = Sample::new();
    let mut rng = fastrand::Rng::with_seed(1);
    // Most of a small file is padding, so the flips keep to the header and the bytes in use.
    let used: Vec<usize> = (100..sample.bytes.len()).filter(|&at| sample.bytes[at] != 0).collect();
    let places: Vec<usize> =
        (0..100).chain((0..200).map(|_| used[rng.usize(..used.len())])).collect();
    let mut refused = 0;
    for at in places {
        let (mut bytes, bit) = (sample.bytes.clone(), rng.u8(..8));
        bytes[at] ^= 1 << bit;
        fs::write(&sample.path, bytes).unwrap();
        refused += usize::from(!sample.refusals(&format!("bit {bit} of byte {at}")).is_empty());
    }
    assert!(refused > 150, "only {refused} flips were noticed");
}

#[test]
fn a_file_cut_short() {
    let sample = Sample::new();
    let whole = sample.bytes.len();
    for len in (0..whole).step_by(8192).chain([1, 71, 72, 99, 100, whole - 40]) {
        fs::write(&sample.path, &sample.bytes[..len]).unwrap();
        assert!(!sample.refusals(&format!("a cut at {len}")).is_empty(), "a cut at {len} passed");
    }
}

#[test]
fn rows_that_are_lost_or_moved() {
    let sample = Sample::new();
    for sql in [
        "DELETE FROM tiles WHERE level = 0 AND x = 0 AND y = 0",
        "DELETE FROM tiles WHERE level = 5 AND x = -1 AND y = 0",
        "DELETE FROM tiles",
        "UPDATE tiles SET x = x + 5 WHERE level = 0",
        "UPDATE tiles SET data = 'text'",
        "DELETE FROM checkpoint",
        "DELETE FROM header",
        "DROP TABLE tiles",
    ] {
        let refusals = sample.after_sql(sql);
        assert!(refusals.len() > 1, "{sql}");
        assert!(refusals.iter().all(|refusal| refusal.contains("damaged")), "{refusals:?}");
    }
}

#[test]
fn files_that_are_newer_or_not_ours() {
    let sample = Sample::new();
    for (sql, words) in [
        ("PRAGMA user_version = 2", "from a newer gambado"),
        ("PRAGMA application_id = 0", "not a saved run"),
    ] {
        assert_eq!(
            sample.after_sql(sql).iter().filter(|refusal| refusal.contains(words)).count(),
            5
        );
    }
}
