//! Curves that sum a run up: a walk's distance by move, and what lies on each ring of a board.

use gambado_core::board::{Cell, Lattice};
use gambado_core::{Result, Rules};
use gambado_store::Area;
use serde::Serialize;

use crate::app::board::StepLog;
use crate::app::board::{BlockSums, points};
use crate::app::run::Session;

/// The points on a walk's curve.
const SAMPLES: u64 = 400;

/// The points on a curve that is made from blocks.
const BANDS: u64 = 60;

#[derive(Serialize)]
pub(crate) struct Plot {
    title: String,
    /// The titles of x and y.
    axes: [&'static str; 2],
    x: Vec<u64>,
    series: Vec<Series>,
}

#[derive(Serialize)]
struct Series {
    name: String,
    /// Whose colour it has: a player or walker from 1, or 0 for the empty cells.
    player: Option<usize>,
    y: Vec<f64>,
}

pub(crate) fn plot(session: &Session, count: u64) -> Result<Plot> {
    let board = session.rules.board();
    let distance = |cell| (board.lattice().euclid(cell) as f64).sqrt();
    if let Some(steps) = session.steps() {
        return Ok(distances(&steps, count, distance));
    }
    let lone = |name: &str| vec![(name.to_owned(), None)];
    let layer = if board.lattice() == Lattice::Cubic { ", in the layer z = 0" } else { "" };
    let rings = board.ring(count.saturating_sub(1));
    match &session.rules {
        Rules::Place(place) => {
            let players = (1..=place.pieces().len()).map(|p| (format!("Player {p}"), Some(p)));
            let names = players.chain([("Empty".to_owned(), Some(0))]).collect();
            let plot = means(session, names, rings, |series, sums| {
                let empty = || sums.cells.saturating_sub(sums.pieces.iter().sum());
                100.0 * sums.pieces.get(series).copied().unwrap_or_else(empty) as f64
            })?;
            Ok(Plot {
                title: format!("Each player's share by ring{layer}"),
                axes: ["ring", "share (%)"],
                ..plot
            })
        }
        Rules::Mex(mex) => {
            let total =
                |_, sums: &BlockSums| (sums.mean + f64::from(mex.least())) * sums.cells as f64;
            let plot = means(session, lone("Value"), rings, total)?;
            Ok(Plot { title: format!("The mean value by ring{layer}"), ..plot })
        }
        _ => mean_distances(session, count, distance),
    }
}

/// The curve of a walk whose path is not kept. Each point is the mean of many blocks.
fn mean_distances(session: &Session, moves: u64, distance: impl Fn(Cell) -> f64) -> Result<Plot> {
    let bounds = session.values.visited_by(moves)?;
    let level = session.values.overview_level(bounds);
    let (area, mut visited) = (Area::covering(bounds, level), Vec::new());
    let mut blocks = points(area);
    session.values.blocks(level, area, |sums| {
        let middle = middle(blocks.next().unwrap_or_default(), level);
        if sums.cells > 0 && sums.mean <= moves as f64 {
            visited.push([sums.mean, distance(middle), sums.cells as f64]);
        }
    })?;
    // A point takes blocks from several laps round the origin. Within one lap, those at the
    // corners are much farther out than the rest.
    visited.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let group = (12 * area.width.max(area.height) as usize).min(visited.len().div_ceil(8)).max(1);
    let means = visited.windows(group).step_by(group.div_ceil(4)).map(|blocks| {
        let cells: f64 = blocks.iter().map(|block| block[2]).sum();
        let mean = |at: usize| blocks.iter().map(|block| block[at] * block[2]).sum::<f64>() / cells;
        (mean(0) as u64, mean(1))
    });
    let (x, y) = means.unzip();
    let series = vec![Series { name: "Distance".to_owned(), player: None, y }];
    let title = "Mean distance from the origin by move".to_owned();
    Ok(Plot { title, axes: ["move", "mean distance"], x, series })
}

/// The middle cell of a block of 2^`level` by 2^`level` cells.
fn middle(block: Cell, level: u32) -> Cell {
    let half = (1 << level) / 2;
    block * (1 << level) + Cell::new(half, half)
}

fn distances(steps: &StepLog, moves: u64, distance: impl Fn(Cell) -> f64) -> Plot {
    let samples = moves.clamp(1, SAMPLES);
    let x: Vec<u64> = (0..=samples).map(|sample| moves * sample / samples).collect();
    let positions: Vec<Vec<Cell>> = x.iter().map(|&time| steps.positions(time)).collect();
    let walkers = steps.starts().len();
    let series = (0..walkers).map(|walker| Series {
        name: format!("Walker {}", walker + 1),
        player: (walkers > 1).then_some(walker + 1),
        y: positions.iter().map(|positions| distance(positions[walker])).collect(),
    });
    let title = "Distance from the origin by move".to_owned();
    Plot { title, axes: ["move", "distance"], series: series.collect(), x }
}

/// Sorts the board's blocks into bands of rings, up to ring `last`, and divides each series' `total`
/// in a band by the band's cells.
fn means(
    session: &Session,
    names: Vec<(String, Option<usize>)>,
    last: u64,
    total: impl Fn(usize, &BlockSums) -> f64,
) -> Result<Plot> {
    let (board, bounds) = (session.rules.board(), session.values.bounds()?);
    let level = session.values.overview_level(bounds);
    let area = Area::covering(bounds, level);
    // A band holds whole rows of blocks, so that none gets more of one kind than its neighbours.
    let width = (last / BANDS + 1).next_multiple_of(if last >> level > 8 { 1 << level } else { 1 });
    let mut bands = vec![(0, vec![0.0; names.len()]); (last / width + 1) as usize];
    let mut blocks = points(area);
    session.values.blocks(level, area, |sums| {
        let cell = middle(blocks.next().unwrap_or_default(), level);
        if let Some(ring) =
            board.index(cell).map(|index| board.ring(index)).filter(|_| sums.cells > 0)
        {
            let (cells, totals) = &mut bands[(ring.min(last) / width) as usize];
            *cells += sums.cells;
            (0..).zip(totals).for_each(|(series, sum)| *sum += total(series, &sums));
        }
    })?;
    let filled = || (0..).zip(&bands).filter(|(_, (cells, _))| *cells > 0);
    let series = names.into_iter().enumerate().map(|(series, (name, player))| {
        let y = filled().map(|(_, (cells, totals))| totals[series] / *cells as f64).collect();
        Series { name, player, y }
    });
    let x = filled().map(|(band, _)| last.min(band * width + width / 2)).collect();
    Ok(Plot { title: String::new(), axes: ["ring", "mean value"], x, series: series.collect() })
}
