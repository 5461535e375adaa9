//! The code of a walk.

use super::names::{self, CELL};
use super::script::{Script, cannot, mentions};
use super::tables::{self, Owners};
use crate::board::{Board, Cell, Lattice};
use crate::walk::{UNDO_DEPTH, WalkRules};
use crate::{Piece, Result, Spec};

/// Sets all that the view's code depends on.
pub(super) fn prepare(script: &mut Script, rules: &WalkRules, spec: &Spec) -> Result<()> {
    let (several, when_trapped) = (rules.walkers() > 1, spec.get("when-trapped"));
    script.flag("several", several);
    script.flag("backtracks", when_trapped == Some("backtrack"));
    script.flag("stops_all", when_trapped == Some("stop-all"));
    script.flag("drops_out", several && when_trapped != Some("stop-all"));
    script.flag("once", rules.visits == Some(1));
    script.set_if("undo_depth", (when_trapped == Some("undo")).then_some(UNDO_DEPTH));

    let starts = tables::cells(script, rules.starts.iter().map(|&start| rules.board.cell(start)));
    script.set("start", &starts[0]);
    tables::define(script, "STARTS", &tables::list(starts), None);
    spec.get("labels").map_or(Ok(()), |text| labels(script, text))?;
    ranking(script, rules, spec)?;
    moves(script, rules, spec)
}

/// Defines `walk`, which gives the variables of `row` for each start and each move.
pub(super) fn define(script: &mut Script, row: &str) {
    if mentions(row, &["moves"]) {
        script.flag("moves", true);
    }
    script.flag("row_from", mentions(row, &["from_x"]));
    script.flag("retreat", mentions(row, &["retreat"]));
    let template = match script.has("several") || script.has("backtracks") {
        true => "general-walk",
        false if script.has("undo_depth") => "undoing-walk",
        false => "lone-walk",
    };
    let code = script.fill(template, &[("row", row)]);
    script.define("walk", code);
}

fn labels(script: &mut Script, text: &str) -> Result<()> {
    let named = format!("labels-{text}");
    if let Some(terms) = text.strip_prefix("terms:") {
        script.flag("label_terms", true);
        tables::define(script, "LABELS", &tables::list(terms.split(',')), None);
    } else if script.is_defined(&format!(":{named}")) {
        let lists = script.fill(&named, &[]);
        script.set("label_lists", lists);
    } else {
        script.set("label_formula", script.value(text, CELL)?);
    }
    Ok(())
}

/// Which moves are allowed, and which is best.
fn ranking(script: &mut Script, rules: &WalkRules, spec: &Spec) -> Result<()> {
    let edged = script.has("edged");
    let all = |tests: Vec<Option<String>>| {
        let tests = Vec::from_iter(tests.into_iter().flatten());
        if tests.is_empty() { "1".to_owned() } else { tests.join(" and ") }
    };
    let allowed = all(vec![
        edged.then(|| "on_board".to_owned()),
        rules.visits.map(|n| if n == 1 { "unvisited".to_owned() } else { format!("visits < {n}") }),
        spec.get("only").map(|only| format!("({only})")),
    ]);
    let open_around = all(vec![
        edged.then(|| "on_board_shifted".to_owned()),
        rules.visits.map(|limit| format!("visits_shifted < {limit}")),
    ]);
    let allowed = script.test(&allowed, names::candidate())?;
    let ranking = script.value(&rules.keys().join(","), names::candidate())?;

    let both = format!("{allowed} {ranking}");
    let reads_step = mentions(&both, &["dx", "dy", "dz"]);
    script.flag("reads_step", reads_step);
    let reads_from = mentions(&both, &["from_x", "from_y", "from_z"]);
    script.flag("reads_from", reads_from || script.language.choose(reads_step, false));
    script.flag("moves", mentions(&both, &["moves"]));
    script.flag("crosses", mentions(&both, &["crossings"]));
    if script.has("crosses") && script.has("z") {
        return Err(cannot("`crossings` in three dimensions"));
    }
    script.set("open_around", script.test(&open_around, names::candidate())?);
    script.set_if("allowed", (allowed != "1").then_some(allowed));
    script.set("ranking", ranking);
    Ok(())
}

/// The moves that the pieces offer.
fn moves(script: &mut Script, rules: &WalkRules, spec: &Spec) -> Result<()> {
    let turn = script.fill("depth", &[]);
    let owners = Owners { cycles: &rules.cycles, who: "walker", turn: &turn };
    let anywhere = owners.pieces().any(Piece::goes_anywhere);
    if anywhere && !owners.pieces().all(Piece::goes_anywhere) {
        return Err(cannot("`anywhere` in turn with a piece that cannot go anywhere"));
    }
    let leaps = owners.table(script, "LEAPS", |script, piece| {
        let free = |&leap: &Cell| piece.routes(leap).next().is_none();
        tables::cells(script, piece.leaps().iter().copied().filter(free))
    });
    let lame = owners.table(script, "LAME_LEAPS", |script, piece| {
        let routes = |&leap| piece.routes(leap).map(move |route| (leap, route));
        let entry = |(leap, route)| {
            let route = tables::list(tables::cells(script, route));
            script.tuple(&[tables::parts(script, leap), vec![route]].concat())
        };
        piece.leaps().iter().flat_map(routes).map(entry).collect()
    });
    let rides = owners.table(script, "RIDES", |script, piece| {
        tables::cells(script, piece.rides().iter().copied())
    });
    let slides = owners.table(script, "LAME_RIDES", |script, piece| {
        tables::cells(script, piece.rides().iter().copied().filter(|&ride| piece.slides(ride)))
    });
    let around = match (&lame, &rides) {
        (None, None) => leaps.clone(),
        _ => owners.table(script, "AROUND", |script, piece| {
            let steps = piece.leaps().iter().chain(piece.rides()).copied();
            tables::cells(script, std::collections::BTreeSet::from_iter(steps))
        }),
    };

    let board = rules.board;
    let across = board.size().map(|size| {
        let bounds = board.bounds(size);
        board.lattice().chebyshev(bounds.max - bounds.min).max(1)
    });
    let bound = least_key(&rules.keys()[0], board);
    script
        .set_if("bound", bound.map(|bound| script.value(&bound, names::candidate())).transpose()?);
    script.set_if("range", rules.range.into_iter().chain(across).min());
    script.flag("to_first", spec.get("ride-to").is_some());
    script.flag("anywhere", anywhere);
    script.flag("far", anywhere || rides.is_some());
    let lists = [leaps, lame, rides, slides, around];
    for (name, list) in ["leaps", "lame", "rides", "slides", "around"].into_iter().zip(lists) {
        script.set_if(name, list);
    }
    Ok(())
}

/// A lower bound on the first key of every cell that is `r` or more steps from the walker.
fn least_key(key: &str, board: Board) -> Option<String> {
    // r steps between hexagons cover at least r√3/2.
    let share = if board.lattice() == Lattice::Hex { " * 3 / 4" } else { "" };
    Some(match key {
        "distance" => format!("r^2{share}"),
        "taxicab" | "chebyshev" => "r - chebyshev".to_owned(),
        "euclid" => format!("max(r - chebyshev, 0)^2{share}"),
        "number" if board.width().is_some() => "r - chebyshev".to_owned(),
        "number" => {
            // Ring k starts at no less than (k - 1)² times so many quarters, and no cell lies in a
            // lower ring than its count of king's steps from the origin.
            let quarters = match board.fills_squares() {
                true => 1,
                false => (4 * board.unbounded().ring_start(1025) / (1024 * 1024)).min(16),
            };
            let square = "max(r - chebyshev - 1, 0)^2";
            match quarters % 4 {
                0 => format!("{} * {square}", quarters / 4),
                _ => format!("{square} * {quarters} / 4"),
            }
        }
        _ => return None,
    })
}
