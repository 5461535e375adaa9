//! What the server shows of a run, against the engines and known values.

mod common;

use common::{Server, light};
use gambado_core::board::{Board, Cell};
use gambado_core::{Goal, Run, Slice};
use serde_json::{Value, json};

/// The owners of a placement's first cells, straight from the engine.
fn owners(rules: &str, cells: u64) -> Vec<u8> {
    let mut run = Run::new(&rules.parse().unwrap()).unwrap();
    let mut all = Vec::new();
    let mut keep = |slice: &Slice| {
        all.extend((0..slice.owners.len).map(|offset| slice.owners.owner(offset)));
        Ok(())
    };
    run.drive(Goal::Cells(cells), &mut [&mut keep], &mut ()).unwrap();
    all
}

/// Each group's title, with the numbers of its cells.
fn groups(story: &Value) -> Vec<(String, Vec<u64>)> {
    let group = |group: &Value| {
        let reasons = group["reasons"].as_array().unwrap().iter();
        let cells = reasons.map(|reason| reason["text"].as_str().unwrap().parse().unwrap());
        (group["title"].as_str().unwrap().to_owned(), cells.collect())
    };
    story["groups"].as_array().unwrap().iter().map(group).collect()
}

#[test]
fn numbered_cells_and_tiles_have_their_owners_colours() {
    let server = Server::new();
    for name in ["square", "hex", "antidiagonal", "cubic"] {
        let rules = format!("place knight knight --board {name}");
        let (run, owners) = (server.run(&rules, 300), owners(&rules, 300));
        let look = "colors=0000ff,ff0000&backdrop=00ff00";
        let faces = server.get(&format!("{run}/cells?region=0.5,-15,15,15&{look}")).ok().json();
        let tiles = [-1, 0].map(|row| {
            server.get(&format!("{run}/tile?scale=0.0625&column=0&row={row}&{look}")).ok().pixels()
        });
        assert!(faces.as_array().unwrap().len() > 200);
        for face in faces.as_array().unwrap() {
            let owner = owners.get(face[2].as_str().unwrap().parse::<usize>().unwrap());
            let rgb = owner.map(|&owner| [[255; 3], [0, 0, 255], [255, 0, 0]][usize::from(owner)]);
            assert_eq!(face[3], json!(rgb.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"))));
            let across = (face[0].as_f64().unwrap() * 16.0) as usize;
            let down = (256.0 - face[1].as_f64().unwrap() * 16.0) as usize;
            let pixel = tiles[down / 256][down % 256 * 256 + across];
            assert_eq!(pixel, rgb.unwrap_or([0, 255, 0]), "{name} {face}");
        }
    }
}

#[test]
fn a_tile_keeps_all_the_light_at_any_scale() {
    let server = Server::new();
    for (name, cell_area) in [("square", 1.0), ("hex", 0.75f64.sqrt())] {
        let rules = format!("place knight zebra --board {name}").replace("zebra", "2,3");
        let run = server.run(&rules, 200_000);
        let second = owners(&rules, 200_000).into_iter().filter(|&owner| owner != 1).count();
        for scale in [1.3, 2.0, 5.7, 11.0, 24.0, 40.0] {
            let mut total = 0.0;
            for (column, row) in [(-1, -1), (-1, 0), (0, -1), (0, 0)] {
                let place = format!("scale={scale}&column={column}&row={row}");
                let tile = server.get(&format!("{run}/tile?{place}&colors=000,fff&backdrop=000"));
                total += tile.ok().pixels().iter().map(|pixel| light(pixel[0])).sum::<f64>();
            }
            let ratio = total * scale * scale / (second as f64 * cell_area);
            assert!((ratio - 1.0).abs() < 0.004, "{name} at {scale}: {ratio}");
        }
    }
}

#[test]
fn a_placements_cell_names_its_attackers_even_past_the_final_cells() {
    let server = Server::new();
    let (board, rules) = (Board::default(), "place knight knight");
    let (run, owners) = (server.run(rules, 400), owners(rules, 2000));
    let knight = gambado_core::Piece::parse("knight", board.lattice()).unwrap();
    for index in 0..400 {
        let cell @ Cell { x, y, .. } = board.cell(index);
        let story = server.story(&run, &format!("near={x}.2,{y}.2"));
        let owner = owners[index as usize];
        assert_eq!(story["number"], index.to_string());
        assert_eq!(story["player"], json!((owner > 0).then_some(owner)));
        let groups = groups(&story);
        for player in 1..=2 {
            let from = knight.leaps().iter().map(|&leap| board.index(cell + leap).unwrap());
            let mut from: Vec<u64> = from.filter(|&at| owners[at as usize] == player).collect();
            from.sort_unstable();
            let named =
                groups.iter().find(|(title, _)| title.starts_with(&format!("Player {player}")));
            let named = named.map_or(&[][..], |(_, cells)| cells);
            // Later attackers may be yet to come, but an empty cell already has both sides'.
            assert!(from.starts_with(named), "{story}");
            assert!(from.iter().filter(|&&at| at < 400).count() <= named.len(), "{story}");
            assert!(owner != 0 || !named.is_empty(), "{story}");
        }
    }
    assert_eq!(server.story(&run, "cell=500,0")["headline"], "The run has not come this far.");
}

#[test]
fn a_walks_cell_ranks_its_moves() {
    let server = Server::new();
    let run = server.start(json!({"rules": "walk"}));
    let progress = server.advance(&run, 1 << 40);
    assert_eq!((&progress["count"], &progress["last"]["cell"]), (&json!(2015), &json!("10,23")));
    assert_eq!(progress["remark"], "Trapped after 2015 moves, on cell 2084 at (10, 23).");

    let trap = server.story(&run, "cell=10,23");
    assert_eq!(trap["headline"], "The walker came here on move 2,015. It had no move left.");
    assert_eq!(groups(&trap)[1].1.len(), 8);
    let second = groups(&server.story(&run, "cell=2,-1"));
    let cells: Vec<_> = second.iter().map(|(_, cells)| &cells[..]).collect();
    assert_eq!(cells, [&[1][..], &[3, 23, 29, 47, 49, 51, 53], &[1]]);
    let early = server.story(&run, "cell=10,23&count=100");
    assert_eq!(early["headline"], "Not visited in the first 100 moves.");

    let lines = server.get(&format!("{run}/path?region=-99,-99,99,99&count=2")).ok().body;
    let lines: Vec<f64> = lines.as_chunks().0.iter().map(|&b| f64::from_le_bytes(b)).collect();
    assert_eq!(lines[6..], [1., 0., 0., 0., 2., -1., 2., 0., 2., -1., 1., 1.]);
    let plot = server.get(&format!("{run}/plot")).ok().json();
    assert_eq!(plot["series"][0]["y"][400], (10f64 * 10.0 + 23.0 * 23.0).sqrt());
}

#[test]
fn the_move_shown_as_chosen_is_the_one_that_was_made() {
    let server = Server::new();
    for rules in [
        "walk --prefer taxicab,euclid",
        "walk --labels prime-factors --prefer label,euclid",
        "walk --walkers 2",
        "walk --board cubic",
    ] {
        let run = server.run(rules, 80);
        let walkers = if rules.contains("walkers") { 2 } else { 1 };
        let cell = |time| server.advance(&run, time)["last"]["cell"].as_str().unwrap().to_owned();
        for time in [40, 7, 8, 61] {
            let story = server.story(&run, &format!("cell={}&count={time}", cell(time)));
            let best = &story["groups"][1]["reasons"][0];
            assert_eq!(
                (&best["cell"], &best["tone"]),
                (&json!(cell(time + walkers)), &json!("chosen"))
            );
        }
    }
}

#[test]
fn a_colourings_cell_shows_where_each_lower_value_is() {
    let server = Server::new();
    let run = server.run("mex queen --least 1", 400);
    let faces = server.get(&format!("{run}/cells?region=-6,-6,6,6")).ok().json();
    for face in faces.as_array().unwrap() {
        let value: usize = face[4].as_str().unwrap().parse().unwrap();
        let story = server.story(&run, &format!("near={},{}", face[0], face[1]));
        assert!(story["headline"].as_str().unwrap().starts_with(&format!("Value {value}:")));
        let lower = groups(&story).into_iter().find(|(title, _)| title.contains("lower"));
        assert_eq!(lower.map_or(0, |(_, cells)| cells.len()), value - 1);
    }
}

#[test]
fn shares_by_ring_are_those_of_the_cells() {
    let server = Server::new();
    let (run, owners) = (server.run("place knight zebra", 441), owners("place knight zebra", 441));
    let plot = server.get(&format!("{run}/plot")).ok().json();
    for (series, owner) in [1, 2, 0].into_iter().enumerate() {
        let own = owners[361..].iter().filter(|&&other| other == owner).count();
        assert_eq!(plot["series"][series]["y"][10], 100.0 * own as f64 / 80.0);
    }
}

#[test]
fn a_saved_run_looks_as_it_did_live() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rules, goal) in [
        ("place", "place knight zebra", Goal::Cells(300_000)),
        ("walk", "walk --prefer taxicab,euclid", Goal::Moves(5000)),
        ("mex", "mex knight --board cubic", Goal::Cells(2000)),
    ] {
        let (path, count) = (folder.path().join(name), goal.count().unwrap().1);
        common::save(&path, rules, goal);
        let server = Server::with(|options| options.file = Some(path));
        let (saved, live) = (server.start(json!({"saved": true})), server.run(rules, count));
        let progress = server.advance(&saved, 1 << 40);
        assert_eq!((&progress["count"], &progress["stopped"]), (&json!(count), &json!(true)));
        for part in
            ["tile?scale=3&column=0&row=0", "cells?region=0,0,9,9", "plot", "picture?size=64"]
        {
            let [saved, live] =
                [&saved, &live].map(|run| server.get(&format!("{run}/{part}")).ok());
            assert!(saved.body == live.body, "{rules}: {part}");
        }
    }
}

#[test]
fn rules_are_described_and_errors_blame_a_flag() {
    let server = Server::new();
    let run = server.post("runs", json!({"rules": "place 2,1 --players 7"})).ok().json();
    assert_eq!(
        (&run["title"], &run["rules"]),
        (&json!("Seven knights"), &json!("place knight --players 7"))
    );
    assert!(run["sequences"].as_array().unwrap().iter().any(|entry| entry["id"] == "A396167"));
    let refusal = server.post("runs", json!({"rules": "place nite"})).json();
    assert_eq!(refusal["flag"], "pieces");
    assert_eq!(refusal["error"], "unknown piece `nite`; did you mean `knight`?");
    assert_eq!(server.get("catalogue?words=a316667").ok().json()[0]["id"], "A316667");
    assert_eq!(server.get("terms?sequence=A396167&terms=3").ok().text(), "1 0\n2 17\n3 23\n");
}
