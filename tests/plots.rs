//! `--plot`, `--title`, contact sheets, and the notes on pictures.

mod common;

use std::fs;
use std::io::Cursor;

use common::{run_in, stderr, stderr_in, stdout, stdout_in};

/// The stdout of a call, and the SVG that it makes as `out.svg`.
fn with_svg(line: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let printed = stdout_in(folder.path(), line);
    (printed, fs::read_to_string(folder.path().join("out.svg")).unwrap())
}

fn png_size(bytes: Vec<u8>) -> (u32, u32) {
    png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().info().size()
}

#[test]
fn a_plot_is_made_beside_what_is_printed() {
    for (line, plot, words) in [
        ("seq A316667 --terms 3", "", &["A316667: The trapped knight", "n", "a(n)", "10"][..]),
        ("walk --moves 50", "--plot-scale log-log", &["n (log scale)", "a(n) (log scale)"]),
        ("place knight zebra --cells 900", "", &["ring", "player 2 zebra", "empty", "40%"]),
        ("cell --show x --terms 9", "--title 'a<b'", &["a&lt;b", "-1"]),
        ("sweep --for n=1..3 --show 'moves | sums' -- walk --start {n}", "", &["a(n)"]),
        (
            "sweep --for 'p=1,2 1,3' --columns 'share(1),share(2)' -- place {p} {p} --cells 99",
            "",
            &["p", "1,3", "share(2)"],
        ),
    ] {
        let (printed, svg) = with_svg(&format!("{line} --plot out.svg {plot}"));
        assert_eq!(printed, stdout(line));
        for word in words {
            assert!(svg.contains(&format!(">{word}</text>")), "{line}: {word}");
        }
    }
}

#[test]
fn merge_draws_what_its_sweep_does() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    let drawn = |name| format!("-o {name}.png --size 16 --plot {name}.svg");
    let sweep = "--for m=0..2 --for n=0..6 -- walk --piece {m},{n} --moves 50";
    let output = run_in(folder, &format!("sweep --out out {} {sweep}", drawn("a")));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(stderr_in(folder, &format!("merge out {}", drawn("b")), 1).contains("1 of 21"));

    let shapes =
        |name| String::from_utf8(read(name)).unwrap().split_once("</desc>").unwrap().1.to_owned();
    assert!(shapes("a.svg") == shapes("b.svg") && shapes("a.svg").contains(">failed<"));
    // Seven columns of 160 pixels and three rows of 16, with their gaps, captions and headings.
    assert_eq!(
        [png_size(read("a.png")), png_size(read("b.png"))].map(|(x, y)| (x / 174, y / 52)),
        [(7, 3); 2]
    );
}

#[test]
fn a_title_captions_any_picture() {
    for line in ["walk --moves 9 -o out.svg", "draw A392177 --cells 9 --legend -o out.svg"] {
        let (_, svg) = with_svg(&format!("{line} --title 'R & B'"));
        assert!(svg.contains(">R &amp; B</text>") && svg.contains("<title>R &amp; B<"), "{line}");
    }
    assert!(stdout("mex king --cells 1 -o - --title One").starts_with("0\n\nOne\n"));
    assert!(stderr("mex king --cells 1 --size 9 -o a.png --title π", 0).contains("`π`"));
}

#[test]
fn colours_that_will_not_show_get_a_note() {
    let notes = |flags: &str| stderr(&format!("place knight knight --cells 9 -o a.svg {flags}"), 0);
    let both = notes("--colors white,black,red");
    assert!(both.contains("unused") && both.contains("player 1") && both.contains("--background"));
    for flags in
        ["--colors grey,DarkSlateGrey", "--colors 'white,hsl(9 90% 50%)' --background black"]
    {
        assert_eq!(notes(flags), "");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (line, way_out) in [
        ("walk --plot a.gif", ".png or .svg"),
        ("walk --title x", "--plot"),
        ("walk --plot a.png -o a.png", "a file of its own"),
        ("walk --plot a.png --columns x,y", "--show"),
        ("walk --plot a.png --plot-scale logg", "log"),
        ("sweep --for n=1.. --plot a.png -- walk --start {n}", "an end"),
        (
            "sweep --for m=1 --for n=2 --columns x,y --plot a.png -- walk --piece {m},{n}",
            "one field",
        ),
        ("place knight --cells 100 --region 50,50,60,60 -o -", "`--cells 14291`"),
        ("place knight --cells 2 --board diamond --region 1,1,1,1 -o -", "no cell"),
    ] {
        let message = stderr_in(folder.path(), line, 2);
        assert!(message.contains(way_out), "{line}: {message}");
    }
    assert!(
        stderr_in(folder.path(), "walk --show cells --from 3000 --plot a.png", 1)
            .contains("nothing")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert!(stderr("walk --moves 9 --region 50,50,52,52 -o -", 0).contains("no cell"));
}
