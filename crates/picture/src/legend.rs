//! The panel below a picture: the rules, and what each colour and mark means.

use gambado_core::internal::words::grouped;
use gambado_core::{Rules, Spot};

use crate::facts::{LegendFacts, Mark};
use crate::frame::Point;
use crate::palette::SHADES;
use crate::shape::{self, CHARACTER, Figure, Shape};
use crate::{Color, Palette};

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
pub(crate) fn caption(rules: &Rules, facts: &LegendFacts, title: Option<&str>) -> [String; 2] {
    let name = title.map_or_else(|| rules.to_string(), |title| format!("{title}: {rules}"));
    let unit = if matches!(rules, Rules::Walk(_)) { "move" } else { "cell" };
    let plural = if facts.count == 1 { "" } else { "s" };
    [name, format!("{} {unit}{plural}", grouped(facts.count))]
}

/// Lays things out from left to right, and then on the next line.
struct Flow {
    shapes: Vec<Shape>,
    /// The height of a line of text, by which everything is measured.
    unit: f64,
    width: f64,
    /// The middle of the next thing's left edge.
    pen: Point,
    paper: Color,
}

impl Flow {
    fn new_line(&mut self, units: f64) {
        self.pen = [self.unit, self.pen[1] + units * self.unit];
    }

    fn columns(&self) -> usize {
        ((self.width - 2.0 * self.unit) / (self.unit * CHARACTER)) as usize
    }

    fn write(&mut self, text: &str, color: Color) {
        self.shapes.push((Figure::text_from(self.pen, self.unit, text), color));
        self.pen[0] += shape::text_width(text, self.unit);
    }

    fn soft_ink(&self) -> Color {
        self.paper.towards(self.paper.ink(), 0.72)
    }

    /// A symbol, given its centre, and its meaning.
    fn item(&mut self, symbol: impl FnOnce(Point) -> Vec<Shape>, text: &str) {
        if self.pen[0] + 2.2 * self.unit + shape::text_width(text, self.unit) > self.width {
            self.new_line(1.3);
        }
        self.shapes.extend(symbol([self.pen[0] + 0.4 * self.unit, self.pen[1]]));
        self.pen[0] += 1.2 * self.unit;
        self.write(text, self.soft_ink());
        self.pen[0] += 1.2 * self.unit;
    }

    fn swatch(&mut self, color: Color, text: &str) {
        let (half, edge) = (0.38 * self.unit, self.paper.towards(self.paper.ink(), 0.3));
        let edge = if color == self.paper { edge } else { color };
        let square = |[x, y]: Point, half: f64| Figure::Rectangle {
            min: [x - half, y - half],
            max: [x + half, y + half],
        };
        self.item(|at| vec![(square(at, half), edge), (square(at, 0.85 * half), color)], text);
    }

    /// The colour map on a line of its own, between the words for its ends.
    fn bar(&mut self, palette: &Palette, from: &str, to: &str) {
        self.write(from, self.soft_ink());
        let (left, y) = ((self.pen[0] + self.unit / 2.0).round(), self.pen[1]);
        let right = self.width - 1.5 * self.unit - shape::text_width(to, self.unit);
        let edge = |shade: usize| (left + (right - left) * shade as f64 / SHADES as f64).round();
        for (shade, &color) in palette.colors().iter().enumerate() {
            let min = [edge(shade), (y - 0.25 * self.unit).round()];
            let max = [edge(shade + 1), (y + 0.25 * self.unit).round()];
            self.shapes.push((Figure::Rectangle { min, max }, color));
        }
        self.pen[0] = right + self.unit / 2.0;
        self.write(to, self.soft_ink());
    }
}

impl Legend {
    /// The legend for a picture `width` pixels wide.
    pub(crate) fn new(
        rules: &Rules,
        facts: &LegendFacts,
        title: Option<&str>,
        palette: &Palette,
        width: usize,
        hollow: bool,
    ) -> Self {
        let (width, paper) = (width.max(LEAST_WIDTH), palette.background());
        let unit = (width as f64 / 50.0).clamp(20.0, 128.0).round();
        let pen = [unit, 1.3 * unit];
        let mut flow = Flow { shapes: Vec::new(), unit, width: width as f64, pen, paper };
        let [name, count] = caption(rules, facts, title);
        for line in shape::wrap(&format!("{name}, {count}"), flow.columns()).iter().take(8) {
            flow.write(line, paper.ink());
            flow.new_line(1.2);
        }
        flow.new_line(0.3);
        match rules {
            Rules::Place(place) => {
                let share = |count: u64| 100.0 * count as f64 / facts.count.max(1) as f64;
                let alike = place.pieces().iter().all(|piece| *piece == place.pieces()[0]);
                for ((player, piece), &count) in (1..).zip(place.pieces()).zip(&facts.pieces) {
                    let piece = if alike { String::new() } else { format!(" {piece}") };
                    let text = format!("{player}{piece}: {:.1}%", share(count));
                    flow.swatch(palette.owner(player), &text);
                }
                let empty = facts.count.saturating_sub(facts.pieces.iter().sum());
                flow.swatch(paper, &format!("empty: {:.1}%", share(empty)));
            }
            Rules::Mex(mex) => {
                let name = |value: u64| grouped(value + u64::from(mex.least()));
                if facts.largest >= LISTED_VALUES {
                    flow.bar(palette, &name(0), &name(facts.largest));
                } else {
                    for value in 0..=facts.largest {
                        flow.swatch(palette.of_value(value as f64, facts.largest), &name(value));
                    }
                }
            }
            _ => walk_key(&mut flow, rules, facts, palette, hollow),
        }
        Self { width, height: (flow.pen[1] + 1.3 * unit).ceil() as usize, shapes: flow.shapes }
    }
}

fn walk_key(flow: &mut Flow, rules: &Rules, facts: &LegendFacts, palette: &Palette, hollow: bool) {
    match rules {
        Rules::Walk(walk) if walk.walkers() > 1 => {
            for walker in 1..=walk.walkers() {
                let color = palette.along(crate::path::share_of_map(0.5, walker, walk.walkers()));
                flow.swatch(color, &format!("walker {walker}"));
            }
        }
        _ => flow.bar(palette, "move 0", &grouped(facts.count)),
    }
    let mut marks = facts.marks.clone();
    let order = [Mark::Start, Mark::End, Mark::Trap, Mark::Trapping, Mark::LowestUnvisited];
    marks.sort_by_key(|(mark, _)| order.iter().position(|other| other == mark));
    marks.dedup_by_key(|(mark, _)| *mark);
    flow.new_line(if marks.is_empty() { 0.0 } else { 1.4 });
    for (mark, cell) in marks {
        let index = rules.board().index(cell).filter(|_| mark != Mark::Trapping);
        let spot = index.map(|index| Spot::new(rules.board(), rules.first(), index).number);
        let number = spot.map(|number| format!(" {number}")).unwrap_or_default();
        let (radius, paper) = (0.32 * flow.unit, flow.paper);
        flow.item(|at| mark.shapes(at, radius, paper, hollow), &format!("{}{number}", mark.name()));
    }
}
