//! Files of every format and engine, as gambado once wrote them, still open and go on.
//!
//! They are in `tests/fixtures`, packed with zstd. Never make one again once it is released. For a new
//! format or engine add a line to [`FIXTURES`], and make the files that are missing with
//!
//! ```sh
//! cargo test -p gambado-store --test store make_missing_fixtures -- --ignored
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use gambado_core::{Run, Tuning};
use gambado_store::{Options, Recorder, Saved};

use super::{Model, goal, record};

/// Each file's name, rules, and count of moves or cells.
const FIXTURES: &[(&str, &str, u64)] = &[
    ("v1-tuned-walk", "walk", 1000),
    ("v1-tuned-backtracking", "walk --when-trapped backtrack", 2016),
    ("v1-tuned-visits", "walk --visits 3", 1500),
    ("v1-reference-walk", "walk --when-trapped backtrack", 2016),
    ("v1-labelled-walk", "walk --labels divisors --prefer label,euclid", 100),
    ("v1-leapers", "place knight zebra ferz", 3000),
    ("v1-riders", "place queen knight+ray:1,0", 3000),
    ("v1-teams", "place knight/zebra camel --turn-order 1,2,2", 3000),
    ("v1-barred-cells", "place knight/zebra camel --only x%3", 3000),
    ("v1-rider-teams", "place queen/knight bishop --turn-order 2,1,2 --only x%3", 3000),
    ("v1-mex", "mex knight", 2000),
    ("v1-mex-rider", "mex maharaja+ray:1,2", 500),
    ("v1-reference-mex", "mex queen", 500),
    ("v1-reference-leapers", "place knight zebra ferz", 3000),
    ("v1-reference-riders", "place queen knight+ray:1,0", 3000),
    ("v1-two-walkers", "walk --piece 'knight zebra' --when-trapped backtrack", 900),
    ("v1-least-visited", "walk --visits unlimited --prefer visits", 900),
    ("v1-rider-walk", "walk --piece queen --only 'gcd(number, from_number) == 1'", 200),
    ("v1-box-walk", "walk --piece box:6 --only 'is_prime(number)'", 100),
    ("v1-crossings", "walk --prefer crossings --when-trapped backtrack", 200),
    ("v1-general-walk", "walk --prefer exits --when-trapped backtrack", 600),
    ("v1-general-visits", "walk --piece 'mao king' --visits 3 --prefer visits,turn", 400),
    ("v1-general-cubic-alone", "walk --board cubic --prefer 'is_prime(number)'", 300),
    ("v1-changing-walker", "walk --piece knight/zebra --start 3,-2 --when-trapped backtrack", 300),
    ("v1-changing-rider", "walk --piece rook/king --only 'number != number_back(2) + 1'", 100),
    ("v1-undone-walk-alone", "walk --when-trapped undo --prefer 'ring, x_back(2) * y'", 100),
    ("v1-own-labels", "walk --labels 'number % 7' --prefer ring,label", 100),
    (
        "v1-listed-labels",
        "walk --board square:2 --piece king --labels terms:3,1,4,1,5,9,2,6,5 --prefer label --visits 9",
        8,
    ),
    (
        "v1-reference-changing-walker",
        "walk --piece knight/zebra --prefer 'ring, y_back(3) * x'",
        100,
    ),
    ("v1-cubic-walk-alone", "walk --board cubic", 500),
    ("v1-checkpoint-alone", "place knight --players 7", 3000),
];

fn packed(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.gambado.zst"))
}

#[test]
fn old_files_open_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    for &(name, rules, count) in FIXTURES {
        let (path, rules) = (folder.path().join(name), rules.parse().unwrap());
        fs::write(&path, zstd::decode_all(&fs::read(packed(name)).unwrap()[..]).unwrap()).unwrap();
        for goal in [goal(&rules, count), goal(&rules, 5 * count)] {
            if goal != Saved::open(&path).unwrap().goal() {
                let (recorder, run) = Recorder::resume(&path, Tuning::default()).unwrap();
                record(recorder, run, goal);
            }
            let (saved, model) = (Saved::open(&path).unwrap(), Model::new(&rules, goal));
            let restored = saved.restore(Tuning::default()).unwrap();
            assert_eq!(
                (saved.rules(), restored.summary().to_string()),
                (&rules, model.summary.clone())
            );
            assert_eq!(saved.atlas().is_none(), name.ends_with("alone"));
            if let Some(atlas) = saved.atlas() {
                assert_eq!(saved.digest(), Some(model.digest), "{name}");
                model.check(&atlas, &[5, 25]);
            }
        }
    }
}

#[test]
#[ignore = "it writes into the source tree"]
fn make_missing_fixtures() {
    let folder = tempfile::tempdir().unwrap();
    for &(name, rules, count) in FIXTURES.iter().filter(|fixture| !packed(fixture.0).exists()) {
        let tuning = if name.contains("reference") { Tuning::REFERENCE } else { Tuning::default() };
        let run = Run::with_tuning(&rules.parse().unwrap(), tuning).unwrap();
        let (path, goal) = (folder.path().join(name), goal(run.rules(), count));
        let mut options = Options::default();
        options.checkpoint_only = name.ends_with("alone");
        record(Recorder::create(&path, &run, goal, options).unwrap(), run, goal);
        let bytes = zstd::encode_all(&fs::read(path).unwrap()[..], 19).unwrap();
        fs::write(packed(name), bytes).unwrap();
    }
}
