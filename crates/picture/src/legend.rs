//! The panel below a picture: its caption, the rules, and what each colour and mark means.

use gambado_core::internal::words::grouped;
use gambado_core::place::PlaceRules;
use gambado_core::{Piece, Rules, Spot};

use crate::facts::{LegendFacts, Mark};
use crate::panel::Panel;
use crate::shape::Shape;
use crate::{Options, Palette};

/// A narrower picture is centred above its legend.
const LEAST_WIDTH: usize = 560;

/// A mex colouring with no more values than this lists each.
const LISTED_VALUES: u64 = 16;

pub(crate) struct Legend {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) shapes: Vec<Shape>,
}

/// The rules with their title, and then how far the run went.
pub(crate) fn subject(rules: &Rules, facts: &LegendFacts, title: Option<&str>) -> [String; 2] {
    let name = title.map_or_else(|| rules.to_string(), |title| format!("{title}: {rules}"));
    let unit = if matches!(rules, Rules::Walk(_)) { "move" } else { "cell" };
    let plural = if facts.count == 1 { "" } else { "s" };
    [name, format!("{} {unit}{plural}", grouped(facts.count))]
}

impl Legend {
    /// The legend for a picture `width` pixels wide, if it is to have a caption or a key.
    pub(crate) fn new(
        rules: &Rules,
        facts: &LegendFacts,
        options: &Options,
        palette: &Palette,
        width: usize,
        hollow: bool,
    ) -> Option<Self> {
        let (width, paper) = (width.max(LEAST_WIDTH), palette.background());
        let unit = (width as f64 / 50.0).clamp(20.0, 128.0).round();
        let mut panel = Panel::new(width, unit, paper);
        if let Some(caption) = &options.caption {
            panel.paragraph(caption, paper.ink());
            panel.new_line(if options.legend { 1.5 } else { 0.0 });
        }
        if options.legend {
            let ink = if options.caption.is_some() { panel.soft_ink() } else { paper.ink() };
            panel.paragraph(&subject(rules, facts, options.title.as_deref()).join(", "), ink);
            panel.new_line(1.5);
            key(&mut panel, rules, facts, palette, hollow);
        }
        let wanted = options.legend || options.caption.is_some();
        wanted.then(|| Self { width, height: panel.height(), shapes: panel.shapes })
    }
}

/// A player's number, and their pieces unless all the players have the same.
pub(crate) fn player_name(rules: &PlaceRules, player: u8) -> String {
    let (own, players) = (rules.pieces_in_turn(player), rules.pieces().len() as u8);
    match (1..=players).all(|other| rules.pieces_in_turn(other) == own) {
        true => player.to_string(),
        false => format!("{player} {}", Vec::from_iter(own.iter().map(Piece::to_string)).join("/")),
    }
}

fn key(panel: &mut Panel, rules: &Rules, facts: &LegendFacts, palette: &Palette, hollow: bool) {
    match rules {
        Rules::Place(place) => {
            let share = |count: u64| 100.0 * count as f64 / facts.count.max(1) as f64;
            for (player, &count) in (1..).zip(&facts.pieces) {
                let text = format!("{}: {:.1}%", player_name(place, player), share(count));
                panel.swatch(palette.owner(player), &text);
            }
            let empty = facts.count.saturating_sub(facts.pieces.iter().sum());
            panel.swatch(panel.paper, &format!("empty: {:.1}%", share(empty)));
        }
        Rules::Mex(mex) => {
            let name = |value: u64| grouped(value + u64::from(mex.least()));
            if facts.largest >= LISTED_VALUES {
                panel.bar(palette, &name(0), &name(facts.largest));
            } else {
                for value in 0..=facts.largest {
                    panel.swatch(palette.of_value(value as f64, facts.largest), &name(value));
                }
            }
        }
        _ => walk_key(panel, rules, facts, palette, hollow),
    }
}

fn walk_key(
    panel: &mut Panel,
    rules: &Rules,
    facts: &LegendFacts,
    palette: &Palette,
    hollow: bool,
) {
    match rules {
        Rules::Walk(walk) if walk.walkers() > 1 => {
            for walker in 1..=walk.walkers() {
                let color = palette.along(crate::path::share_of_map(0.5, walker, walk.walkers()));
                panel.swatch(color, &format!("walker {walker}"));
            }
        }
        _ => panel.bar(palette, "move 0", &grouped(facts.count)),
    }
    let mut marks = facts.marks.clone();
    let order = [Mark::Start, Mark::End, Mark::Trap, Mark::Trapping, Mark::LowestUnvisited];
    marks.sort_by_key(|(mark, _)| order.iter().position(|other| other == mark));
    marks.dedup_by_key(|(mark, _)| *mark);
    panel.new_line(if marks.is_empty() { 0.0 } else { 1.4 });
    for (mark, cell) in marks {
        let is_alone = facts.marks.iter().all(|&other| other.0 != mark || other.1 == cell);
        let index = rules.board().index(cell).filter(|_| is_alone && mark != Mark::Trapping);
        let name = if mark == Mark::Trap && !is_alone { "trapped" } else { mark.name() };
        let spot = index.map(|index| Spot::new(rules.board(), rules.first(), index).number);
        let number = spot.map(|number| format!(" {number}")).unwrap_or_default();
        let (radius, paper) = (0.32 * panel.unit, panel.paper);
        panel.item(|at| mark.shapes(at, radius, paper, hollow), &format!("{name}{number}"));
    }
}
