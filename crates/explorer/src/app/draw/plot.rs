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

/// A board is read as at most 2^this blocks each way.
const BLOCKS: u32 = 9;

#[derive(Serialize)]
pub(crate) struct Plot {
    title: String,
    unit: &'static str,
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
    let ring = |cell, _: &BlockSums| Some(board.ring(board.index(cell)?));
    let rings = board.ring(count.saturating_sub(1));
    match &session.rules {
        Rules::Place(place) => {
            let players = (1..=place.pieces().len()).map(|p| (format!("Player {p}"), Some(p)));
            let names = players.chain([("Empty".to_owned(), Some(0))]).collect();
            let plot = means(session, names, rings, ring, |series, _, sums| {
                let empty = || sums.cells.saturating_sub(sums.pieces.iter().sum());
                100.0 * sums.pieces.get(series).copied().unwrap_or_else(empty) as f64
            })?;
            Ok(Plot { title: format!("Each player's share by ring{layer}"), unit: "%", ..plot })
        }
        Rules::Mex(mex) => {
            let total =
                |_, _, sums: &BlockSums| (sums.mean + f64::from(mex.least())) * sums.cells as f64;
            let plot = means(session, lone("Value"), rings, ring, total)?;
            Ok(Plot { title: format!("The mean value by ring{layer}"), ..plot })
        }
        _ => {
            let time = |_, sums: &BlockSums| Some(sums.mean as u64).filter(|&time| time <= count);
            let total = |_, cell, sums: &BlockSums| distance(cell) * sums.cells as f64;
            let plot = means(session, lone("Distance"), count, time, total)?;
            Ok(Plot { title: "Mean distance from the origin by move".to_owned(), ..plot })
        }
    }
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
    Plot { title, unit: "", series: series.collect(), x }
}

/// Sorts the board's blocks into bands by their `key`, of at most `last`, and divides each series'
/// `total` in a band by the band's cells. Both get the block's middle cell.
fn means(
    session: &Session,
    names: Vec<(String, Option<usize>)>,
    last: u64,
    key: impl Fn(Cell, &BlockSums) -> Option<u64>,
    total: impl Fn(usize, Cell, &BlockSums) -> f64,
) -> Result<Plot> {
    let bounds = session.values.bounds()?;
    let span = (bounds.max.x - bounds.min.x).max(bounds.max.y - bounds.min.y).max(1);
    let level = session.values.level((span.ilog2() + 2).saturating_sub(BLOCKS));
    let area = Area::covering(bounds, level);
    // A band holds whole rows of blocks, so that none gets more of one kind than its neighbours.
    let width = (last / BANDS + 1).next_multiple_of(if last >> level > 8 { 1 << level } else { 1 });
    let mut bands = vec![(0, vec![0.0; names.len()]); (last / width + 1) as usize];
    let mut blocks = points(area);
    session.values.blocks(level, area, |sums| {
        let half = (1 << level) / 2;
        let cell = blocks.next().unwrap_or_default() * (1 << level) + Cell::new(half, half);
        if let Some(key) = key(cell, &sums).filter(|_| sums.cells > 0) {
            let (cells, totals) = &mut bands[(key.min(last) / width) as usize];
            *cells += sums.cells;
            (0..).zip(totals).for_each(|(series, sum)| *sum += total(series, cell, &sums));
        }
    })?;
    let filled = || (0..).zip(&bands).filter(|(_, (cells, _))| *cells > 0);
    let series = names.into_iter().enumerate().map(|(series, (name, player))| {
        let y = filled().map(|(_, (cells, totals))| totals[series] / *cells as f64).collect();
        Series { name, player, y }
    });
    let x = filled().map(|(band, _)| last.min(band * width + width / 2)).collect();
    Ok(Plot { title: String::new(), unit: "", x, series: series.collect() })
}
