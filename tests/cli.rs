//! The command line's contract: summaries, wrong calls, pipes and Ctrl-C.

mod common;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use common::{json, stderr, stdout};
use serde_json::json;

#[test]
fn summaries_have_the_promised_fields() {
    let walk = json("walk --json");
    assert_eq!((&walk["moves"], &walk["trapped"]), (&json!(2015), &json!(true)));
    assert_eq!(walk["last"], json!({"number": 2084, "x": 10, "y": 23}));
    assert_eq!(walk["lowest_unvisited"], json!({"number": 961, "x": 15, "y": -15}));

    let walk = json("walk --prefer taxicab,euclid --first 0 --json");
    assert_eq!(walk["nearest_unvisited_taxicab"]["number"], 1794929);
    assert_eq!(walk["nearest_unvisited_euclid"], json!({"number": 816449, "x": 315, "y": 452}));

    let place = json("place knight knight --cells 1e8 --json");
    assert_eq!(place["pieces"], json!([49724921, 49729689]));
    assert_eq!((&place["cells"], &place["empty"]), (&json!(100_000_000), &json!(545390)));
}

#[test]
fn wrong_calls_exit_with_2_and_name_the_value() {
    for (line, message) in [
        ("walk --piece nite", "unknown piece `nite`; did you mean `knight`?"),
        ("walk --board sqare", "did you mean `square`?"),
        ("walk --prefer label", "--labels"),
        ("walk --moves 1,000", "1,000"),
        ("walk --moves -5", "-5"),
        ("walk --moves 1e30", "1e30"),
        ("walk --cells 5", "--moves"),
        ("walk --start 0", "0"),
        ("walk --piece 0,0", "0,0"),
        ("walk --when-trapped backtrack", "never ends"),
        ("walk --piece rook --moves 9 --islands", "leave out riders"),
        ("walk --islands --show cells", "--islands"),
        ("place knight --cells 9 --islands", "only a walk"),
        ("place knight knight", "never ends"),
        ("place knight --players 0 --cells 9", "0"),
        ("place knight --players 1000 --cells 9", "1000"),
        ("place knight knight --blocked-by 011,101 --cells 9", "011"),
        ("place 1,1000000 --cells 9", "1000000"),
        ("seq A000001", "A000001"),
        ("seq A396167 --all", "--all"),
        ("mex knight --show cells:50", "from 0 to 8"),
        ("walk -o - --size 5", "--size"),
        ("cell 1,2,3", "1,2,3"),
    ] {
        let said = stderr(line, 2);
        assert!(said.contains(message), "{line}: {said}");
    }
}

#[test]
fn names_ignore_case_and_values_may_be_negative() {
    assert_eq!(stdout("seq a316667 --terms 2"), "1 1\n2 10\n");
    assert_eq!(stdout("walk --piece KNIGHT --board Square"), stdout("walk"));
    assert_eq!(json("cell -3,4 --first 0 --json")["number"], 63);
    let rules = "walk --piece king --moves 20 --json --prefer";
    assert_eq!(json(&format!("{rules} -number")), json(&format!("{rules}=-number")));
}

#[test]
fn islands_join_the_summary_and_survive_a_resume() {
    let rules = "walk --when-trapped backtrack --first 0 --islands --json";
    let whole = json(&format!("{rules} --moves 1e5"));
    assert_eq!(whole["islands"]["growth"][4]["lowest_unvisited"]["number"], 66047);
    assert_eq!(json(&format!("{rules} --moves 1e5 --double-check"))["islands"], whole["islands"]);

    let folder = tempfile::tempdir().unwrap();
    common::stdout_in(folder.path(), &format!("{rules} --moves 5000 --save run"));
    for line in ["resume run --moves 1e5 --islands --json", "resume run --islands --json"] {
        let resumed = common::stdout_in(folder.path(), line);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&resumed).unwrap(), whole);
    }
}

#[test]
fn a_backtracking_walk_that_is_shut_in_can_end() {
    let walk = "walk --when-trapped backtrack";
    assert_eq!(json(&format!("{walk} --only 'ring < 3' --json"))["moves"], 48);
    assert_eq!(
        json(&format!("{walk} --board corner --piece to:-1,0 --start 10 --json"))["moves"],
        6
    );
    let sweep = "sweep --for n=3..5 --show moves --format list --";
    assert_eq!(
        stdout(&format!("{sweep} {walk} --only 'ring < {{n}}' --moves 100")),
        "48, 96, -1\n"
    );
}

#[test]
fn a_negative_variable_is_squared_whole() {
    let line = "sweep --for n=-2..2 --show moves --format list -- walk --only 'moves < {n}^2'";
    assert_eq!(stdout(line), "4, 1, 0, 1, 4\n");
}

#[test]
fn a_cell_past_the_limit_is_not_taken_to_be_off_the_board() {
    let edge = "walk --board corner --only 'number_at(-1, 0) == -1' --moves 3 --json";
    assert_eq!(json(edge)["moves"], 3);
    assert!(stderr("walk --only 'number_at(1e10, 0) == -1'", 1).contains("10^18"));
}

#[test]
fn a_picture_shows_the_whole_walk_however_few_terms_are_printed() {
    let diagram = stdout("walk -o -");
    let diagram = &diagram[..diagram.find("Trapped").unwrap()];
    assert_eq!(stdout("walk --show cells --terms 1 -o -"), format!("1 1\n{diagram}"));
}

#[test]
fn a_saved_run_says_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    common::stdout_in(folder, "place knight knight --show cells --terms 5 --save open");
    assert!(common::stdout_in(folder, "info open").contains("gambado resume open --cells N"));
    common::stdout_in(folder, "place knight knight --cells 100 --save small");
    let said = common::stderr_in(folder, "draw small --region 20,20,21,21 -o a.png", 2);
    assert!(said.contains("gambado resume small --cells 1724"), "{said}");
}

#[test]
fn a_contact_sheet_holds_its_command_and_a_place_for_each_case() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = |pieces: &str| {
        let line = format!("sweep --for 'p={pieces}' -o s.png --size 16 -- place '{{p}}' knight");
        common::run_in(folder.path(), &line);
        let file = BufReader::new(std::fs::File::open(folder.path().join("s.png")).unwrap());
        let reader = png::Decoder::new(file).read_info().unwrap();
        assert!(format!("{:?}", reader.info()).contains("gambado sweep --for"));
        reader.info().width
    };
    assert_eq!(sheet("ferz 0,0 zebra"), sheet("ferz wazir zebra"));
}

/// An endless stream of terms, which has begun.
fn streaming() -> Child {
    let mut command = common::command(&std::env::temp_dir(), "seq A396167 --terms 1e15");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut first = [0; 2];
    child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
    child
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let mut child = streaming();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_with_130_after_a_whole_line() {
    let mut child = streaming();
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let (mut lines, mut line, mut last) =
        (BufReader::new(child.stdout.take().unwrap()), String::new(), None);
    while lines.read_line(&mut line).unwrap() > 0 {
        last = line.drain(..).next_back();
    }
    assert_eq!((child.wait().unwrap().code(), last), (Some(130), Some('\n')));
}

#[test]
fn completions_and_the_manual_know_the_options() {
    assert!(stdout("completions bash").contains("--blocked-by"));
    assert!(stdout("man").contains("\\-\\-blocked\\-by"));
}

#[test]
fn a_count_of_turns_covers_up_to_the_farthest_piece_even_if_a_player_has_passed() {
    for engine in ["auto", "reference"] {
        let line = format!("place knight knight --board square:2 --engine {engine}");
        let place = json(&format!("{line} --turns 7 --json"));
        assert_eq!((&place["cells"], &place["empty"]), (&json!(7), &json!(0)));
    }
}

#[test]
fn pieces_are_parted_by_spaces_in_every_process() {
    assert!(stderr("mex 1,2 3 --cells 9", 2).contains("is 2 pieces"));
    assert_eq!(json("mex 1, 2 --cells 99 --json"), json("mex knight --cells 99 --json"));
    assert_eq!(
        json("place 'rider: 1,2' --turns 9 --json"),
        json("place rider:1,2 --turns 9 --json")
    );
}

#[test]
fn a_walk_that_can_always_go_back_needs_a_count() {
    assert!(stderr("walk --board square:5 --visits unlimited", 2).contains("never ends"));
    assert!(
        stderr("walk --board square:2 --visits unlimited --piece anywhere", 2).contains("never")
    );
    assert_eq!(json("walk --board square:2 --visits unlimited --json")["moves"], 0);
    assert_eq!(json("walk --board square:5 --visits unlimited --piece to:1,0 --json")["moves"], 4);
}
