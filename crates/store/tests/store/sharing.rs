//! A file that is shared: among machines, among names, and with other programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gambado_core::{Goal, Run, Status, Tuning};
use gambado_store::{Options, Recorder, Saved};
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::{Model, play, record, save};

const RULES: &str = "place knight zebra";

/// A file of 1000 cells, whose name needs escaping in a URI.
fn sample() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a run #1 é%20");
    save(&path, &RULES.parse().unwrap(), Goal::Cells(1000));
    (folder, path)
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    format!("{}{ending}", path.display()).into()
}

fn resume(path: &Path) -> (Recorder, Run) {
    Recorder::resume(path, Tuning::default()).unwrap()
}

fn refusal(path: &Path) -> String {
    Recorder::resume(path, Tuning::default()).err().unwrap().to_string()
}

fn cells(path: &Path) -> u64 {
    Saved::open(path).unwrap().position().cells
}

fn commit(recorder: &mut Recorder, run: &mut Run, cells: u64) {
    play(run, Goal::Cells(cells), recorder.wants(), |slice, _| recorder.record(slice).unwrap());
    recorder.commit(run, Goal::Cells(cells), Status::Reached).unwrap();
}

/// A reader in another program, within a transaction.
fn outside_reader(path: &Path) -> Connection {
    let reader = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    reader.query_row("SELECT * FROM header", [], |_| Ok(())).unwrap();
    reader
}

#[test]
#[cfg(unix)]
fn a_reader_that_does_not_see_the_lock_reads_whole_commits_and_disturbs_nothing() {
    let (_folder, path) = sample();
    let (mut recorder, mut run) = resume(&path);
    fs::remove_file(beside(&path, "-lock")).unwrap();
    let atlas = Saved::open(&path).unwrap().atlas().unwrap();
    for count in (2..20).map(|round| round * 1000) {
        commit(&mut recorder, &mut run, count);
        // Until the commit shows, these reads race with its writing.
        while cells(&path) != count {
            let seen = atlas.extent().unwrap().cells;
            assert!(seen <= count && seen.is_multiple_of(1000), "{seen}");
        }
        assert_eq!(atlas.extent().unwrap().cells, count);
    }
    Model::new(run.rules(), Goal::Cells(19_000)).check(&atlas, &[5]);
    recorder.close().unwrap();
    resume(&path);
}

#[test]
fn a_writer_on_another_machine_is_known_by_its_heartbeat() {
    let (_folder, path) = sample();
    let beat =
        |beat: u64| fs::write(beside(&path, "-lock"), format!("gambado-lock 1 {beat} 77 node-9\n"));
    beat(0).unwrap();
    let over = AtomicBool::new(false);
    let refusal = std::thread::scope(|scope| {
        scope.spawn(|| {
            for count in (1..).take_while(|_| !over.load(Ordering::Relaxed)) {
                std::thread::sleep(Duration::from_millis(500));
                _ = beat(count);
            }
        });
        let refusal = Recorder::resume(&path, Tuning::default()).err();
        over.store(true, Ordering::Relaxed);
        refusal
    });
    if cfg!(unix) {
        assert!(refusal.unwrap().to_string().contains("(77 on node-9) is writing it"));
    }
    assert_eq!(cells(&path), 1000);
    // Once it has fallen silent, the file is free.
    resume(&path);
}

#[test]
fn a_file_with_the_name_of_the_lock_is_spared() {
    let (_folder, path) = sample();
    fs::write(beside(&path, "-lock"), "a thesis").unwrap();
    assert!(refusal(&path).contains("rename one of the two"));
    assert_eq!(fs::read(beside(&path, "-lock")).unwrap(), b"a thesis");
}

#[test]
#[cfg(unix)]
fn a_hard_link_lets_no_second_writer_in() {
    let (folder, path) = sample();
    let link = folder.path().join("link");
    fs::hard_link(&path, &link).unwrap();
    let (recorder, run) = resume(&path);
    assert!(refusal(&link).contains(if cfg!(target_os = "linux") {
        "is writing it"
    } else {
        "hard link"
    }));
    // The same bytes are what a crash would leave.
    let [crashed, other] = ["crashed", "other"].map(|name| folder.path().join(name));
    fs::copy(&path, &crashed).and(fs::hard_link(&crashed, &other)).unwrap();
    assert!(refusal(&other).contains("hard link"));
    record(recorder, run, Goal::Cells(2000));
    let (recorder, run) = resume(&link);
    record(recorder, run, Goal::Cells(3000));
    assert_eq!(cells(&path), 3000);
}

#[test]
fn a_run_that_is_left_in_its_log_says_so_and_is_put_away_later() {
    let (folder, path) = sample();
    let (mut recorder, mut run) = resume(&path);
    let reader = outside_reader(&path);
    commit(&mut recorder, &mut run, 5000);
    let error = recorder.close().unwrap_err().to_string();
    assert!(error.contains("a copy of the file alone would lack"), "{error}");
    drop(reader);

    // The file and its log are read with no file made beside them, as a read-only folder needs.
    let elsewhere = tempfile::tempdir().unwrap();
    let copy = elsewhere.path().join("copy");
    fs::copy(&path, &copy).and(fs::copy(beside(&path, "-wal"), beside(&copy, "-wal"))).unwrap();
    assert_eq!((cells(&copy), elsewhere.path().read_dir().unwrap().count()), (5000, 2));
    fs::remove_file(beside(&copy, "-wal")).unwrap();
    assert_eq!((cells(&copy), elsewhere.path().read_dir().unwrap().count()), (1000, 1));

    assert!(Saved::open(&path).unwrap().has_log());
    resume(&path).0.close().unwrap();
    assert_eq!((cells(&path), folder.path().read_dir().unwrap().count()), (5000, 1));
}

#[test]
fn an_open_board_keeps_no_log_beside_the_file() {
    let (folder, path) = sample();
    let (recorder, run) = resume(&path);
    let atlas = Saved::open(&path).unwrap().atlas().unwrap();
    assert_eq!(atlas.extent().unwrap().cells, 1000);
    record(recorder, run, Goal::Cells(2000));
    assert_eq!(atlas.extent().unwrap().cells, 2000);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_board_is_never_read_as_another_runs() {
    let (_folder, path) = sample();
    let atlas = Saved::open(&path).unwrap().atlas().unwrap();
    let (run, mut options) = (Run::new(&"walk".parse().unwrap()).unwrap(), Options::default());
    options.replace = true;
    record(Recorder::create(&path, &run, Goal::End, options).unwrap(), run, Goal::End);
    assert!(atlas.extent().unwrap_err().to_string().contains("replaced"));
}

#[test]
fn analyze_does_no_damage() {
    let (_folder, path) = sample();
    Connection::open(&path).unwrap().execute_batch("ANALYZE").unwrap();
    let (recorder, run) = resume(&path);
    record(recorder, run, Goal::Cells(2000));
    assert_eq!(cells(&path), 2000);
}
