//! The extent and the size of a picture, where they are not given.

use gambado_core::board::{Board, Bounds, Cell, Lattice, MAX_INDEX};
use gambado_core::{Error, Goal, Result, Rules};

use crate::facts::{LegendFacts, Mark};
use crate::frame::{Frame, Scale, Scope};
use crate::options::region_text;
use crate::{Format, Options};

/// The moves of a walk that never ends.
const ENDLESS_MOVES: u64 = 10_000;

/// The cells across a text diagram, as in most OEIS entries.
const DIAGRAM: u64 = 11;

/// A narrow board, such as a strip, is drawn at most this many times as tall as it is wide.
const TALLEST: u64 = 12;

/// The pixels across a cell that is written in, and the most that any cell gets.
const ROOMY: f64 = 48.0;

/// The most cells across an SVG that is written in without being asked.
pub(crate) const NUMBERED: f64 = 101.0;

impl Options {
    /// How far to run `rules` when no count is given: enough to fill the region or the size, or else
    /// to show the pattern. It is [`Goal::End`] for a walk that may be trapped.
    ///
    /// ```
    /// let mut options = gambado_picture::Options::default();
    /// options.size = Some(101);
    /// let goal = options.goal(&"place knight knight".parse()?)?;
    /// assert_eq!(goal, gambado_core::Goal::Cells(101 * 101));
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn goal(&self, rules: &Rules) -> Result<Goal> {
        self.check(rules)?;
        usual_goal(rules, self)
    }
}

fn usual_goal(rules: &Rules, options: &Options) -> Result<Goal> {
    let board = rules.board();
    let in_region = options.region.map(|region| Scope::of_layer(board, region).region);
    let in_region = in_region.and_then(|region| board.highest_within(region));
    match (rules, in_region, options.region) {
        (Rules::Walk(_), ..) if !rules.endless() => Ok(Goal::End),
        (_, Some(highest), Some(region)) if highest == board.max_index() => {
            let (region, limit) = (region_text(region), board.limit());
            let message = format!("`--region {region}` reaches past cell {limit}; move it inwards");
            Err(Error::usage(message).at("region"))
        }
        // A walk leaves holes, which it takes a while to come back to.
        (Rules::Walk(_), highest, _) => {
            Ok(Goal::Moves((highest.unwrap_or(0) * 3 / 2).clamp(ENDLESS_MOVES, MAX_INDEX)))
        }
        (_, Some(highest), _) => Ok(Goal::Cells(highest + 1)),
        _ if board.size().is_some() => Ok(Goal::End),
        _ => Ok(Goal::Cells(cells_within(board, cells_across(rules, options)))),
    }
}

/// The width in cells that fills the picture, or that shows the pattern within a second or so.
fn cells_across(rules: &Rules, options: &Options) -> u64 {
    let lattice = rules.board().lattice();
    let pattern = match rules {
        _ if options.format == Format::Text => return DIAGRAM,
        _ if options.format == Format::Svg || options.annotates() => return 21,
        // Only one layer shows, and the rest must be computed all the same.
        _ if lattice == Lattice::Cubic => return 101,
        Rules::Place(place) if place.pieces().iter().all(|piece| piece.rides().is_empty()) => {
            if place.pieces().len() <= 2 {
                1201
            } else {
                6000
            }
        }
        Rules::Mex(mex) if mex.piece().rides().is_empty() => 101,
        _ if lattice == Lattice::Hex => 201,
        _ => 401,
    };
    let [columns, _] = Scope::of_first(rules.board(), pattern * pattern).counts();
    let pattern = if columns > 1 { pattern.min(TALLEST * columns) } else { pattern };
    options.size.map_or(pattern, u64::from)
}

/// The most cells that fit in a square: whole rings, unless more cells fill a rectangle exactly.
fn cells_within(board: Board, across: u64) -> u64 {
    let (mut fits, mut too_many) = (1, (across + 2).pow(3).min(MAX_INDEX));
    while too_many - fits > 1 {
        let middle = fits.midpoint(too_many);
        let inside = Scope::of_first(board, middle).across() <= across as f64;
        *(if inside { &mut fits } else { &mut too_many }) = middle;
    }
    match Scope::of_first(board, fits).area() == fits {
        true => fits,
        false => board.ring_start(board.ring(fits)).max(1),
    }
}

/// A walk's `visited` cells, with the lowest unvisited one if it is near them. A text diagram of a long
/// walk shows only its start.
pub(crate) fn walk_scope(
    board: Board,
    options: &Options,
    visited: Scope,
    facts: &LegendFacts,
) -> Scope {
    let is_long =
        options.format == Format::Text && options.region.is_none() && visited.across() > NUMBERED;
    if let Some(&(_, start)) = facts.marks.iter().find(|(mark, _)| is_long && *mark == Mark::Start)
    {
        let half = Cell::new(DIAGRAM as i64 / 2, DIAGRAM as i64 / 2);
        return Scope::of_layer(board, Bounds::new(start - half, start + half));
    }
    let marked = facts.marks.iter().fold(visited, |scope, &(_, cell)| scope.with(cell));
    if marked.across() <= 1.25 * visited.across() + 4.0 { marked } else { visited }
}

/// The side to aim at, and the largest that is chosen.
fn sides(options: &Options) -> (f64, f64) {
    if options.format.is_animated() { (640.0, 800.0) } else { (1600.0, 4096.0) }
}

/// Whole pixels across a cell, as many as suit; or 0 if the board is too wide for one.
fn pitch(across: f64, options: &Options) -> f64 {
    let (usual, most) = sides(options);
    match options.format {
        Format::Svg if across <= NUMBERED + 1.0 || options.annotates() => ROOMY,
        Format::Svg => (usual / across).floor().max(4.0),
        Format::Png if options.annotates() => ROOMY,
        _ if across > most => 0.0,
        _ => (usual / across).floor().clamp(1.0, ROOMY),
    }
}

/// The frame of a placement or a colouring.
pub(crate) fn field_frame(scope: Scope, options: &Options) -> Frame {
    let (across, (usual, most)) = (scope.across(), sides(options));
    let scale = match (options.size, pitch(across, options)) {
        (Some(size), _) => Scale::Side(size),
        // Hexagons never line up with pixels, so they are either large or well averaged.
        (None, ..4.0) if scope.lattice == Lattice::Hex => Scale::Side(match across {
            _ if across * 4.0 <= most => (across * 4.0) as u32,
            _ => (across / 2.0).min(usual * 1.25) as u32,
        }),
        (None, pitch @ 1.0..) => Scale::Side((across * pitch).round() as u32),
        // A pixel that holds whole periods of a texture shows no moire.
        (None, _) => {
            let least = across / (usual * 1.25);
            let smooth =
                [2.0, 3.0, 4.0, 6.0, 12.0, 24.0, 36.0, 48.0].into_iter().find(|&n| n >= least);
            Scale::CellsAPixel(smooth.unwrap_or((least / 60.0).ceil() * 60.0))
        }
    };
    Frame::new(scope, 0.0, scale)
}

/// The frame of a walk. Unless a region is given, it has a margin for the marks.
pub(crate) fn walk_frame(scope: Scope, options: &Options) -> Frame {
    let margin = if options.region.is_some() { 0.0 } else { (scope.across() / 40.0).ceil() };
    let (across, (usual, _)) = (scope.across() + 2.0 * margin, sides(options));
    let side = match pitch(across, options) {
        _ if scope.lattice == Lattice::Cubic => usual,
        pitch @ 4.0.. => across * pitch,
        _ if across * 4.0 <= usual * 1.6 => across * 4.0,
        _ => usual * 1.25,
    };
    Frame::new(scope, margin, Scale::Side(options.size.unwrap_or(side.round() as u32)))
}
