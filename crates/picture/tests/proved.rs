//! Pictures from a proved pattern, against those of plain play.

use std::sync::Arc;

use gambado_core::{Goal, Rules, Run};
use gambado_picture::{Annotation, Format, Options, Painter, Palette, Picture, parse_region};

/// Rules that settle within some tens of rings.
const SETTLING: [&str; 5] = [
    "place knight wazir",
    "place knight wazir --blocked-by 11,00",
    "place ferz dabbaba --board diamond",
    "place knight --board antidiagonal-zigzag",
    "place wazir --board hex",
];

fn options(format: Format, size: Option<u32>, region: &str) -> Options {
    let mut options = Options::default();
    (options.format, options.size, options.region) = (format, size, parse_region(region).ok());
    options
}

/// The pictures of a run that plays every cell, and of one that jumps as soon as it can.
fn played_and_proved(rules: &Rules, goal: Goal, options: &Options) -> [Picture; 2] {
    let pattern = Arc::new(rules.settle(300, &mut ()).unwrap().pattern.unwrap());
    let new = || Run::new(rules).unwrap();
    [(new(), false), (new().with_pattern(pattern), true)].map(|(mut run, jumps)| {
        let mut painter = Painter::new(rules, goal, options).unwrap();
        run.drive(goal, &mut [&mut painter], &mut ()).unwrap();
        assert_eq!(run.pattern().is_some(), jumps, "{rules}");
        painter.finish(&run).unwrap()
    })
}

/// How far apart the levels of two pictures are, in increasing order.
fn differences(pictures: [Picture; 2]) -> Vec<u8> {
    let [a, b] = pictures.map(|picture| picture.into_image().unwrap());
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let mut all: Vec<u8> = a.rgb().iter().zip(b.rgb()).map(|(a, b)| a.abs_diff(*b)).collect();
    all.sort_unstable();
    all
}

#[test]
fn a_near_picture_is_that_of_plain_play() {
    let goal = Goal::Cells(1_234_567);
    for rules in SETTLING.map(|text| text.parse::<Rules>().unwrap()) {
        for (size, region) in [(97, ""), (50, "-20,3,610,420"), (120, "470,455,500,475")] {
            let options = options(Format::Png, Some(size), region);
            let worst = differences(played_and_proved(&rules, goal, &options)).pop();
            assert!(worst <= Some(1), "{rules}, {size} pixels of `{region}`: {worst:?}");
        }
        let mut written = options(Format::Png, None, "300,295,305,302");
        written.annotate = Some(Annotation::Values);
        assert!(differences(played_and_proved(&rules, goal, &written)).pop() <= Some(1), "{rules}");
        for format in [Format::Svg, Format::Text] {
            let pictures = played_and_proved(&rules, goal, &options(format, None, "0,0,600,3"));
            let [played, proved] = pictures.map(|picture| picture.into_bytes().unwrap());
            assert!(played == proved, "{rules}, {format:?}");
        }
    }
}

#[test]
fn the_whole_from_afar_looks_like_a_large_run() {
    let options = options(Format::Png, Some(16), "");
    for rules in SETTLING.map(|text| text.parse::<Rules>().unwrap()) {
        let draw =
            |ring| Picture::draw(&rules, Goal::Cells(rules.board().ring_start(ring)), &options);
        let all = differences([2500, 400_000_000].map(|ring| draw(ring).unwrap()));
        let (median, worst) = (all[all.len() / 2], all[all.len() - 1]);
        assert!(median <= 2 && worst <= 40, "{rules}: {median}, {worst}");
    }
}

#[test]
fn a_far_region_has_the_owners_that_the_formulas_give() {
    let rules: Rules = "place knight wazir".parse().unwrap();
    let palette = Palette::new(&rules, None, None).unwrap();
    let pattern = rules.settle(300, &mut ()).unwrap().pattern.unwrap();
    let draw = |options: Options| {
        let picture = Picture::draw(&rules, options.goal(&rules).unwrap(), &options).unwrap();
        picture.into_image().unwrap().rgb().as_chunks::<3>().0.to_vec()
    };
    let near = options(Format::Png, Some(21), "399999990,399999990,400000010,400000010");
    let mut cells: Vec<_> = near.region.unwrap().cells().collect();
    cells.sort_by_key(|cell| (-cell.y, cell.x));
    let owners = cells.iter().map(|&cell| pattern.owner(rules.board().index(cell).unwrap()));
    let expected: Vec<_> = owners.map(|owner| palette.owner(owner.unwrap()).rgb()).collect();
    assert_eq!(draw(near), expected);
    // One row, which leaves player 1's wedge for player 2's on the diagonal.
    let row = draw(options(Format::Png, Some(3), "-1e8,2e8,35e7,2e8"));
    assert_eq!(row, [1, 1, 2].map(|owner| palette.owner(owner).rgb()));
}
