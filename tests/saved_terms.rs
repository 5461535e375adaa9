//! `seq` on a saved run, and `--explain`.

mod common;

use gambado::Tuning;
use gambado::store::Saved;
use gambado::view::{Terms, View};

const OF_WALKS: &[&str] = &[
    "cells",
    "moves | from, dx, record, retreat, move",
    "retreats",
    "unvisited | first:300",
    "ray:1,-1@2,0 | first:300",
    "cells | sorted",
];

const OF_BOARDS: &[&str] = &[
    "board",
    "board | skip:4500",
    "cells:1 | differences",
    "cells:2 | per-ring",
    "ray:1,1 | term, record",
    "board:corner",
    "cells:1 | complement",
];

#[test]
fn a_board_gives_the_terms_of_its_run() {
    let folder = tempfile::tempdir().unwrap();
    for (command, views) in [
        ("walk", OF_WALKS),
        ("walk --when-trapped backtrack --moves 9000 --start 255,-255", OF_WALKS),
        ("walk --when-trapped undo --moves 2500", OF_WALKS),
        (
            "walk --piece knight/camel --board corner:8 --when-trapped backtrack --start 2,2",
            &OF_WALKS[..4],
        ),
        ("walk --piece alfil --moves 500", &OF_WALKS[..5]),
        ("walk --walkers 2 --visits 2 --moves 900", &OF_WALKS[3..5]),
        ("place knight zebra --cells 2e4", OF_BOARDS),
        ("place knight/wazir king --board square:20 --only 'number % 7' --first 1", OF_BOARDS),
        ("mex queen --least 1 --board diamond --cells 5000", OF_BOARDS),
    ] {
        common::stdout_in(folder.path(), &format!("{command} --save run --force"));
        let saved = Saved::open(folder.path().join("run")).unwrap();
        for text in views {
            // Some views need an end that the run is known not to have.
            let Ok(view) = View::new(saved.rules(), text) else { continue };
            for from in [0, 40] {
                let all = |mut terms: Terms| {
                    terms.skip_to(view.offset() + from).unwrap();
                    terms.take(1 << 20).unwrap()
                };
                let played = Terms::within(&view, saved.replay_goal(), Tuning::default()).unwrap();
                let kept = saved.kept_terms(&view).unwrap().expect(text);
                assert!(all(kept) == all(played), "{command}: {text} from {from}");
            }
        }
    }
}

#[test]
fn seq_reads_a_saved_run_or_plays_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| common::stdout_in(folder.path(), line);
    for (command, terms, is_kept) in [
        ("place knight knight --cells 500", "--show empty --format list", true),
        ("place knight knight --cells 500", "--columns number,owner --from 490", true),
        ("walk", "--show unvisited --offset 0", true),
        ("place knight knight --cells 500", "--show 'cells | turn'", false),
        ("place knight zebra --turns 50", "--show cells:1", false),
        ("walk --walkers 2 --moves 70", "--show cells:2", false),
        (
            "walk --piece king --prefer visits,euclid --visits 2 --only 'ring < 2' --moves 14",
            "--show cells",
            false,
        ),
        ("walk --board cubic --moves 70", "--show z", false),
    ] {
        run(&format!("{command} --save run --force"));
        let line = format!("seq run {terms}");
        assert_eq!(run(&line), run(&format!("{command} {terms}")), "{command} {terms}");
        let said = common::stderr_in(folder.path(), &line, 0);
        assert_eq!(!said.contains("played again"), is_kept, "{command} {terms}: {said}");
    }
    assert!(common::stderr_in(folder.path(), "seq A316667 --show x", 2).contains("gambado info"));
}

#[test]
fn a_move_or_a_cell_is_explained() {
    assert!(common::stdout("walk --explain 2016").contains("It had no move left."));
    let by_number = common::stdout("place knight knight --explain 7");
    assert_eq!(by_number, common::stdout("place knight knight --explain 0,-1"));
    assert_eq!(common::json("mex queen --explain -1,1 --json")["cell"]["number"], 4);
    assert!(common::stderr("walk --explain 3 --show cells", 2).contains("--explain"));
}
