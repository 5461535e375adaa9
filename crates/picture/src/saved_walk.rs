//! The picture of a saved walk, from its board.

use gambado_core::board::Cell;
use gambado_core::{Goal, Result, Rules, Run, Slice, StepKind, Summary, Tuning};
use gambado_store::{Area, Atlas, Saved};

use crate::facts::LegendFacts;
use crate::frame::Scope;
use crate::layout::Layout;
use crate::picture::Source;
use crate::recording::{Part, Recording};
use crate::retrace::{MOST_VISITS, retrace};
use crate::{Format, Options, Picture, defaults};

/// The quickest engine repeats a shorter walk in some seconds, which lights its moves by direction.
const LONG_WALK: u64 = 1 << 28;

/// The picture, unless it needs a path that the board does not tell.
pub(crate) fn picture(saved: &Saved, atlas: Atlas, options: &Options) -> Result<Option<Picture>> {
    let (rules, bounds) = (saved.rules(), atlas.extent()?.bounds.map(Area::bounds));
    let (Rules::Walk(walk), Summary::Walk(summary), Some(bounds)) =
        (rules, saved.summary(), bounds)
    else {
        return Ok(None);
    };
    let (palette, board, starts) = (options.check(rules)?, rules.board(), starts(rules)?);
    let mut visited = Scope::of_layer(board, bounds);
    let source = match options.format {
        Format::Text => Source::Atlas(atlas),
        _ => match retrace(&atlas, (walk, summary), &starts, options.region.unwrap_or(bounds))? {
            Some(mut path) => {
                visited = if options.region.is_none() {
                    scope(&mut path, visited, starts[0])?
                } else {
                    visited
                };
                Source::Recording(path)
            }
            None => {
                let long = if saved.engine() == "tiles" { LONG_WALK } else { MOST_VISITS };
                if options.format != Format::Png || starts.len() > 1 || summary.moves < long {
                    return Ok(None);
                }
                Source::Atlas(atlas)
            }
        },
    };
    // Only the engine knows the cells that trap a walk.
    let shows_trap = options.format != Format::Text || options.region.is_none();
    let run =
        (summary.trapped && shows_trap).then(|| saved.restore(Tuning::default())).transpose()?;
    let run = run.filter(|run| run.position() == saved.position());
    let facts = LegendFacts::of_walk(summary, &starts, run.as_ref());
    let whole = defaults::walk_scope(board, options, visited, &facts);
    let layout = Layout::new(rules, options, whole)?;
    // With more than a pixel a cell, the path would show.
    if options.format == Format::Png
        && matches!(source, Source::Atlas(_))
        && layout.frame.pitch() > 1.0
    {
        return Ok(None);
    }
    let (rules, options, goal) = (rules.clone(), options.clone(), saved.reached());
    Ok(Some(Picture { rules, goal, options, palette, layout, whole, facts, source, proved: None }))
}

fn starts(rules: &Rules) -> Result<Vec<Cell>> {
    let mut starts = Vec::new();
    let mut list = |slice: &Slice| {
        let steps = slice.steps.iter().filter(|step| step.kind == StepKind::Start);
        starts.extend(steps.map(|step| step.cell));
        Ok(())
    };
    Run::new(rules)?.drive(Goal::Moves(0), &mut [&mut list], &mut ())?;
    Ok(starts)
}

/// The cells of a whole path. Hexagons fill less than the `bounds` of their coordinates.
fn scope(path: &mut Recording, bounds: Scope, start: Cell) -> Result<Scope> {
    let mut scope = Scope::of_cell(bounds.lattice, start);
    path.replay(&mut |part, _| {
        if let Part::Moves(moves) = part {
            scope = moves.iter().fold(scope, |scope, step| scope.with(step.to));
        }
        Ok(())
    })?;
    Ok(scope)
}
