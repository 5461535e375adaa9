//! However a board is cut into slices, commits and resumed runs, it reads back the same.

use gambado_core::board::{Board, Lattice};
use gambado_core::{Goal, Run, Status, Tuning};
use gambado_store::{Area, Live, Options, Recorder, Saved};

use super::{Model, goal, play, record, save, shuffled};

const LEVELS: &[u32] = &[1, 3, 4, 5, 6, 9, 25, 40];

#[test]
fn every_plane_board_is_tiled_exactly() {
    for (seed, board) in (2..).zip(Board::all().filter(|board| board.lattice() != Lattice::Cubic)) {
        let players = [2, 3, 1, 7, 9][seed as usize % 5];
        let rules = format!("place knight --players {players} --board {board}").parse().unwrap();
        let (mut live, goal) = (Live::new(&rules).unwrap(), Goal::Cells(150_001));
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut run = Run::with_tuning(&rules, shuffled(seed)).unwrap();
        play(&mut run, goal, live.wants(), |slice, run| {
            live.record(slice).unwrap();
            if rng.u8(..8) == 0 {
                live.publish().unwrap();
                assert_eq!(live.atlas().extent().unwrap().cells, run.position().cells);
            }
        });
        live.publish().unwrap();
        Model::new(&rules, goal).check(&live.atlas(), &[3, 5, 7]);
    }
}

#[test]
fn a_run_in_instalments_leaves_the_board_of_one_run() {
    let cases = [
        // Large enough for whole tiles, some with a single owner.
        ("place knight knight", 1_200_000),
        ("place knight zebra ferz --blocked-by all --board diamond", 100_000),
        ("place knight --players 33", 20_000),
        ("place knight knight --board hex:40", 9_000),
        ("place queen queen", 20_000),
        ("walk", 5_000),
        ("walk --when-trapped backtrack", 300_000),
        ("walk --visits 3", 30_000),
        ("walk --labels divisors --prefer label,euclid", 5_000),
        ("mex knight", 80_000),
        ("mex queen --least 1 --board antidiagonal", 5_000),
    ];
    for (seed, (rules, count)) in (2..).zip(cases) {
        let folder = tempfile::tempdir().unwrap();
        let (path, rules) = (folder.path().join("run"), rules.parse().unwrap());
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut stops = [0, 0, 1, rng.u64(2..count / 9), rng.u64(2..count), count];
        stops.sort_unstable();
        let run = Run::new(&rules).unwrap();
        Recorder::create(&path, &run, Goal::End, Options::default()).unwrap().close().unwrap();
        for (round, stop) in (0..).zip(stops) {
            let tuning = if round == 3 { Tuning::REFERENCE } else { shuffled(round * seed) };
            let (recorder, run) = Recorder::resume(&path, tuning).unwrap();
            record(recorder, run, goal(&rules, stop));
        }
        let (saved, model) = (Saved::open(&path).unwrap(), Model::new(&rules, goal(&rules, count)));
        assert_eq!(
            (&saved.summary().to_string()[..], saved.digest()),
            (&model.summary[..], Some(model.digest))
        );
        model.check(&saved.atlas().unwrap(), if count > 1 << 20 { &[5, 8] } else { LEVELS });
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "{rules} left other files");
    }
}

#[test]
fn a_reader_sees_the_last_commit_and_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rules) = (folder.path().join("run"), "place knight zebra".parse().unwrap());
    save(&path, &rules, Goal::Cells(5000));
    let (mut recorder, mut run) = Recorder::resume(&path, Tuning::default()).unwrap();
    let (atlas, goal) = (Saved::open(&path).unwrap().atlas().unwrap(), Goal::Cells(300_000));
    play(&mut run, goal, recorder.wants(), |slice, _| recorder.record(slice).unwrap());
    Model::new(&rules, Goal::Cells(5000)).check(&atlas, &[6]);
    let refusal = Recorder::resume(&path, Tuning::default()).err().unwrap();
    assert!(refusal.to_string().contains("another process is writing it"), "{refusal}");
    recorder.commit(&run, goal, Status::Reached).unwrap();
    recorder.close().unwrap();
    Model::new(&rules, goal).check(&atlas, &[6]);
}

#[test]
fn a_board_with_a_gap_is_never_committed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, goal) = (folder.path().join("run"), Goal::Cells(100));
    let mut run = Run::new(&"place knight knight".parse().unwrap()).unwrap();
    let mut recorder = Recorder::create(&path, &run, goal, Options::default()).unwrap();
    run.finish(goal).unwrap();
    assert!(recorder.commit(&run, goal, Status::Reached).is_err());
    drop(recorder);
    assert_eq!(Saved::open(&path).unwrap().position().cells, 0);
}

#[test]
fn wild_regions_are_blank_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    save(&path, &"place knight knight".parse().unwrap(), Goal::Cells(1000));
    let atlas = Saved::open(&path).unwrap().atlas().unwrap();
    for far in [1 << 31, -(1 << 40), 1 << 62, -(1 << 62)] {
        assert_eq!(atlas.cells(Area::new(far, 0, 2, 1)).unwrap(), [None, None]);
        for level in [0, 5, 40] {
            assert_eq!(
                atlas.blocks(level, Area::new(0, far, 1, 1)).unwrap().get(0, far).cells(),
                0
            );
        }
    }
    assert_eq!(atlas.cells(Area::new(0, 0, 0, 5)).unwrap(), []);
    assert!(atlas.cells(Area::new(i64::MIN, 0, 1, 1)).is_err());
    assert!(atlas.cells(Area::new(0, 0, u32::MAX, u32::MAX)).is_err());
    assert!(atlas.blocks(41, Area::new(0, 0, 1, 1)).is_err());
}
