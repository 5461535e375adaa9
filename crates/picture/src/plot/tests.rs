use gambado_core::sweep::{Runner, Sweep};
use gambado_core::view::{Terms, View};
use gambado_core::{Goal, Rules, Run, Tuning};

use super::axis::{Axis, Unit, share};
use super::chart::{CaseMark, Chart};
use super::lines::Lines;
use super::output::Content;
use super::series::Series;
use super::*;
use crate::Format;

const SCALES: [PlotScale; 3] = [PlotScale::Linear, PlotScale::Log, PlotScale::LogLog];

fn lines(plot: &Plot) -> &Lines {
    let Content::Lines(lines) = &plot.content else { panic!("it is a heat map") };
    lines
}

fn svg(plot: &Plot, scale: PlotScale) -> String {
    let options = PlotOptions { format: Format::Svg, scale, ..PlotOptions::default() };
    String::from_utf8(plot.to_bytes(&options).unwrap()).unwrap()
}

fn swept(line: &str, fields: &str) -> Plot {
    let sweep: Sweep = line.parse().unwrap();
    let mut runner = Runner::new(&sweep, Tuning::default());
    let mut plot = SweepPlot::new(&sweep, fields).unwrap();
    for case in sweep.cases().map(Result::unwrap) {
        plot.add(&case, runner.finish(&case).ok().as_ref()).unwrap();
    }
    plot.finish()
}

#[test]
fn every_point_is_kept_to_within_two_pixels_and_none_is_invented() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (first, base, bits) in [(1, 0, 4), (-2000, 0, 40), (1 << 60, 1 << 60, 20), (0, 0, 63)] {
        let mut value = || base + (rng.i64(..) >> (63 - rng.u32(..=bits)));
        let points = Vec::from_iter((first..first + 3000).map(|x| [x, value()]));
        let mut series = Series::new();
        points.iter().for_each(|&point| series.add(point));
        // Logarithms cannot tell such large neighbours apart.
        for scale in SCALES.into_iter().take(if base == 0 { 3 } else { 1 }) {
            let is_log = [scale == PlotScale::LogLog, scale != PlotScale::Linear];
            let axes = [0, 1].map(|i| Axis::new("", Unit::Count, series.extent[i], is_log[i]));
            let pixel = |point: [i64; 2]| [0, 1].map(|i| (1000.0 * axes[i].along(point[i])) as i32);
            let all: std::collections::HashSet<_> = points.iter().copied().map(pixel).collect();
            let kept: std::collections::HashSet<_> = series.points(scale).map(pixel).collect();
            for (these, those) in [(&all, &kept), (&kept, &all)] {
                let near = |[x, y]: [i32; 2]| {
                    (0..9).any(|i| those.contains(&[x + i % 3 - 1, y + i / 3 - 1]))
                };
                assert!(these.iter().all(|&at| near(at)), "{scale:?} of {bits} bits");
            }
        }
    }
}

#[test]
fn a_lone_outlier_shows_and_makes_the_scale_logarithmic() {
    let mut plot = TermPlot::new(1);
    plot.extend(&Vec::from_iter((1..=50_000).map(|n| if n == 31_415 { 1 << 40 } else { n })));
    let plot = plot.finish();
    assert_eq!(lines(&plot).scale(PlotScale::Auto), PlotScale::Log);
    for scale in SCALES {
        let high = lines(&plot).lines[0].series.points(scale).filter(|point| point[1] > 1 << 32);
        let [[n, term]] = Vec::from_iter(high)[..] else { panic!("{scale:?} lost the outlier") };
        assert!(n.abs_diff(31_415) < 200 && term == 1 << 40, "{scale:?}: {n} {term}");
    }
}

#[test]
fn any_terms_have_titled_axes_with_ticks() {
    let extremes = [i64::MIN, 0, i64::MAX];
    for terms in [&[7][..], &[0, 0], &[-5, -3], &extremes, &[i64::MAX - 3, i64::MAX], &[1, 1000]] {
        let mut plot = TermPlot::new(-1);
        plot.extend(terms);
        let plot = plot.finish().about("<b>");
        for scale in SCALES {
            let svg = svg(&plot, scale);
            assert!(svg.contains(">a(n)") && svg.contains(">&lt;b&gt;<"), "{terms:?} {scale:?}");
            assert!(
                svg.matches("<text").count() >= 5 && !svg.contains("NaN"),
                "{terms:?} {scale:?}"
            );
        }
    }
    assert!(TermPlot::new(1).finish().to_bytes(&PlotOptions::default()).is_err());
}

#[test]
fn shares_are_the_counts_of_each_whole_ring() {
    for (text, cells, rings, points) in [
        ("place knight zebra ferz", 1300, 1, 18),
        ("place knight knight --board hex:5", 91, 1, 6),
        ("place knight knight --board strip-3", 3 * 5000, 48, 104),
    ] {
        let (rules, shuffle): (Rules, _) = (text.parse().unwrap(), cells);
        let mut tuning = Tuning::default();
        tuning.shuffle = shuffle;
        let mut plot = SharePlot::new(&rules).unwrap();
        let mut run = Run::with_tuning(&rules, tuning).unwrap();
        let goal = if rules.board().size().is_some() { Goal::End } else { Goal::Cells(cells) };
        run.drive(goal, &mut [&mut plot], &mut ()).unwrap();
        let plot = plot.finish();
        let per_ring = |source: &str| {
            let view = View::new(&rules, &format!("{source} | per-ring")).unwrap();
            let counts = Terms::new(&view).unwrap().take(rings * points).unwrap();
            Vec::from_iter(counts.chunks(rings).map(|counts| counts.iter().sum::<i64>() as u64))
        };
        let lines = &lines(&plot).lines;
        for (line, owner) in lines.iter().zip((1..lines.len()).chain([0])) {
            let expected = per_ring(&format!("cells:{owner}")).into_iter().zip(per_ring("board"));
            let found = line.series.listed().unwrap().iter().map(|point| point[1]);
            assert!(found.eq(expected.map(|(part, whole)| share(part, whole))), "{text}: {owner}");
        }
    }
}

#[test]
fn a_sweep_marks_its_capped_and_failed_cases() {
    let plot = swept("--for n=0..3 -- walk --piece {min(n,1)},{n} --moves 5000", "moves");
    let Lines { lines, marked: [capped, failed], .. } = lines(&plot);
    assert_eq!(lines[0].series.listed().unwrap(), [[2, 2015], [3, 3722]]);
    assert_eq!(
        (capped.listed().unwrap(), failed.listed().unwrap()),
        (&[[1, 0]][..], &[[0, 0]][..])
    );

    let plot = swept("--for m=0..1 --for n=0..2 -- walk --piece {m},{n} --moves 5000", "moves");
    let Content::HeatMap(map) = &plot.content else { panic!("two variables make a heat map") };
    let mut chart = Chart::new(1600);
    map.draw(&mut chart, PlotScale::Auto).unwrap();
    let count =
        |mark: CaseMark| chart.shapes.iter().filter(|shape| shape.1 == mark.color()).count();
    // A cross is two strokes.
    assert_eq!((count(CaseMark::Capped), count(CaseMark::Failed)), (4, 2));
    assert!(
        [">2,015<", ">m<", ">n<", ">moves<", ">failed<"].iter().all(|text| svg(
            &plot,
            PlotScale::Auto
        )
        .contains(text))
    );
}
