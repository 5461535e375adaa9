//! Pictures of saved walks against those of their runs.

use gambado_core::{Goal, Rules, Run};
use gambado_picture::{Format, Options, Picture, parse_region};
use gambado_store::{Recorder, Saved};

fn save(rules: &Rules, goal: Goal, folder: &std::path::Path) -> Saved {
    let (path, mut run) = (folder.join("walk"), Run::new(rules).unwrap());
    let mut recorder = Recorder::create(&path, &run, goal, Default::default()).unwrap();
    let status = run.drive(goal, &mut [&mut recorder], &mut ()).unwrap();
    recorder.commit(&run, goal, status).unwrap();
    recorder.close().unwrap();
    Saved::open(&path).unwrap()
}

#[test]
fn a_walk_is_retraced_from_its_board() {
    for (text, moves, regions) in [
        ("walk", 3000, &["", "5,15,16,27"][..]),
        ("walk --when-trapped backtrack", 6000, &["", "5,15,16,27", "500,500,505,505"]),
        ("walk --piece knight --start 3,-4 --board hex", 300, &[""]),
        ("walk --piece 'knight knight knight' --board square:5", 200, &["", "0,0,3,3"]),
        ("walk --piece knight/zebra --board wedge", 200, &[""]),
        ("walk --when-trapped undo", 2100, &[""]),
        ("walk --piece queen --prefer -distance --range 3", 100, &[""]),
    ] {
        let (rules, goal): (Rules, _) = (text.parse().unwrap(), Goal::Moves(moves));
        let folder = tempfile::tempdir().unwrap();
        let saved = save(&rules, goal, folder.path());
        for (region, format) in
            regions.iter().flat_map(|region| [(region, Format::Png), (region, Format::Text)])
        {
            let mut options = Options::default();
            (options.format, options.region) = (format, parse_region(region).ok());
            options.size = (format == Format::Png).then_some(200);
            let kept = Picture::from_saved(&saved, &options).unwrap().expect(text);
            let fresh = Picture::draw(&rules, goal, &options).unwrap();
            let [kept, fresh] = [kept, fresh].map(|picture| match format {
                Format::Text => picture.into_bytes().unwrap(),
                _ => picture.into_image().unwrap().rgb().to_vec(),
            });
            assert!(kept == fresh, "{text} in `{region}` as {format:?}");
        }
    }
}

#[test]
fn a_walk_that_comes_back_to_its_cells_has_only_its_diagram_on_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let saved = save(&"walk --visits 2".parse().unwrap(), Goal::Moves(50), folder.path());
    let mut options = Options::default();
    assert!(Picture::from_saved(&saved, &options).unwrap().is_none());
    options.format = Format::Text;
    assert!(Picture::from_saved(&saved, &options).unwrap().is_some());
}
