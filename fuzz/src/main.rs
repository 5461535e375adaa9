//! Feeds the parsers with libFuzzer's bytes. `$GAMBADO_FUZZ` names the one to feed; see `run.sh`.
#![no_main]

use std::sync::LazyLock;

use gambado_core::board::Lattice;
use gambado_core::describe::Description;
use gambado_core::program::{self, Language};
use gambado_core::settle::Pattern;
use gambado_core::sweep::{Field, Sweep};
use gambado_core::view::{Terms, View};
use gambado_core::{Goal, Piece, Process, Rules, Run, Slice, Spec, Status, Summary, Tuning, bfile};
use gambado_store::{Area, Options, Recorder, Saved};

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("GAMBADO_FUZZ").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "counts" => counts(text),
        "pieces" => pieces(text),
        "expressions" => expressions(text),
        "rules" => rules(text),
        "sweeps" => sweeps(text),
        "bfiles" => bfiles(bytes),
        "lists" => lists(text),
        "saved" => saved(bytes),
        "certificates" => certificates(bytes),
        "urls" => gambado_explorer::fuzz_request(bytes),
        other => panic!("unknown target `{other}`"),
    }
});

fn counts(text: &str) {
    if let Ok(count) = gambado_core::parse_count(text) {
        assert!(text.parse::<u64>().ok().is_none_or(|plain| plain == count));
    }
    let _ = gambado_core::parse_integer(text);
}

/// Reading with gaps gives all that strict reading does.
fn bfiles(bytes: &[u8]) {
    let mut scattered = bfile::Reader::new(bytes).scattered();
    for term in bfile::Reader::new(bytes).map_while(Result::ok) {
        assert_eq!(scattered.next(), Some(Ok(term)));
    }
    scattered.for_each(drop);
}

/// A list that is understood is read the same from a file, once it is written plainly.
fn lists(text: &str) {
    let Ok(terms) = bfile::parse_list(text) else { return };
    let plain = format!("{terms:?}");
    let read = bfile::Reader::new(plain.as_bytes()).map(|term| term.map(|term| term.value));
    assert_eq!(read.collect::<Result<Vec<_>, _>>(), Ok(terms));
}

fn pieces(text: &str) {
    for lattice in [Lattice::Square, Lattice::Hex, Lattice::Cubic] {
        if let Ok(piece) = Piece::parse(text, lattice) {
            assert_eq!(Piece::parse(&piece.to_string(), lattice), Ok(piece));
        }
    }
}

fn expressions(text: &str) {
    let mut spec = Spec::new(Process::Walk);
    if let Ok(rules) = spec.set("prefer", text).and_then(|()| Rules::new(&spec)) {
        assert_eq!(Rules::new(&rules.spec()).map(|again| again.spec()), Ok(rules.spec()));
        let _ = Run::new(&rules).and_then(|mut run| run.finish(Goal::Moves(3)));
    }
    let view = "walk".parse().and_then(|rules| View::new(&rules, text));
    let _ = view.and_then(|view| Terms::new(&view)?.advance(5, &mut Vec::new()));
}

/// Rules, and after a `;` a view. They read back as they were, and can be put in words and programs.
fn rules(text: &str) {
    let (rules, view) = text.split_once(';').unwrap_or((text, "number"));
    let Ok(rules) = rules.parse::<Rules>() else { return };
    assert_eq!(rules.to_string().parse::<Rules>().map(|again| again.spec()), Ok(rules.spec()));
    let Ok(view) = View::new(&rules, view) else { return };
    assert!(!Description::of_view(&view).name.is_empty());
    let written = [Language::Python, Language::Pari].map(|one| program::of_view(&view, one));
    assert_eq!(written[0].is_ok(), written[1].is_ok());
}

/// A sweep, and after a `;` a field.
fn sweeps(text: &str) {
    let (sweep, field) = text.split_once(';').unwrap_or((text, "1"));
    let Ok(sweep) = sweep.parse::<Sweep>() else { return };
    sweep.cases().take(3).for_each(drop);
    let _ = Field::new(&sweep, field);
}

/// Some rules, each with a checkpoint and a saved file.
static SOUND: LazyLock<Vec<(Rules, [Vec<u8>; 2])>> = LazyLock::new(|| {
    let record = |text: &str| -> Result<_, Box<dyn std::error::Error>> {
        let (rules, folder): (Rules, _) = (text.parse()?, tempfile::tempdir()?);
        let goal = if rules.process() == Process::Walk { Goal::Moves(60) } else { Goal::Cells(60) };
        let (mut run, path) = (Run::new(&rules)?, folder.path().join("run"));
        let mut recorder = Recorder::create(&path, &run, goal, Options::default())?;
        let (mut slice, mut status) = (Slice::new(recorder.wants()), Status::Running);
        while status == Status::Running {
            status = run.advance(goal, &mut slice)?;
            recorder.record(&slice)?;
        }
        recorder.commit(&run, goal, status)?;
        recorder.close()?;
        let mut checkpoint = Vec::new();
        run.checkpoint(&mut checkpoint)?;
        Ok((rules, [checkpoint, std::fs::read(path)?]))
    };
    let walks = [
        "walk --when-trapped backtrack",
        "walk --only 'crossings < 9' --walkers 2",
        "walk --piece knight/zebra --prefer 'x_back(2) % 3,exits' --when-trapped backtrack",
    ];
    let others = [
        "place knight zebra",
        "place knight/king ferz --turn-order 1,2,2 --only 'number % 5'",
        "place queen knight",
        "mex knight",
        "mex queen",
    ];
    walks.iter().chain(&others).map(|text| record(text).expect("the rules are sound")).collect()
});

/// The first byte picks a sound checkpoint or file, and each three after it change one of its bytes.
fn saved(bytes: &[u8]) {
    let Some((&pick, changes)) = bytes.split_first() else { return };
    let ((rules, forms), form) = (&SOUND[usize::from(pick / 2) % SOUND.len()], pick % 2);
    let mut damaged = forms[usize::from(form)].clone();
    for &[low, high, byte] in changes.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % damaged.len();
        damaged[at] = byte;
    }
    if form == 0 {
        let _ = Run::restore(rules, Tuning::default(), &mut &damaged[..]);
        return;
    }
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("run");
    std::fs::write(&path, damaged).expect("there is room");
    let Ok(saved) = Saved::open(&path) else { return };
    let _ = saved.atlas().map(|atlas| atlas.cells(Area::new(-9, -9, 18, 18)));
    if let Ok(run) = saved.restore(Tuning::default()) {
        assert_eq!(&run.summary(), saved.summary());
    }
}

/// Each three bytes change one byte of a sound certificate. What the checker accepts must be true.
fn certificates(bytes: &[u8]) {
    let mut damaged = include_bytes!("../../tests/fixtures/certificate-v1.json").to_vec();
    for &[low, high, byte] in bytes.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % damaged.len();
        damaged[at] = byte;
    }
    let Ok(certificate) = gambado_host::parse_certificate(&damaged) else { return };
    let Ok(pattern) = Pattern::check(certificate, &mut ()) else { return };
    let cells = 9 * pattern.first_index() + 1;
    let mut run =
        pattern.rules().parse().and_then(|rules| Run::new(&rules)).expect("they are sound");
    run.finish(Goal::Cells(cells)).expect("leapers have no faults");
    let Summary::Place(played) = run.summary() else { unreachable!() };
    assert_eq!(pattern.pieces(cells), Some(played.pieces));
    assert!(pattern.summary().settled);
}
