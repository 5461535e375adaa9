//! Fields of a sweep's cases against its variables.

use gambado_core::sweep::{Case, Column, Finding, Reading, Sweep, Value};
use gambado_core::{Error, Result, Rules};

use super::axis::{Unit, share};
use super::chart::CaseMark;
use super::heat_map::HeatMap;
use super::lines::{BLUE, Line, Lines};
use super::output::{Content, Plot};
use crate::levels::Levels;
use crate::palette::{self, PAPER};

/// The most cases of a plot that keeps each one: a heat map, or lines over words.
const MOST_KEPT: u64 = 1 << 20;

/// The most lines on one plot.
const MOST_LINES: usize = 65;

/// Lines for a sweep of one variable, or a heat map for two. Capped and failed cases are marked.
///
/// ```
/// use gambado_core::sweep::{Runner, Sweep};
/// use gambado_picture::plot::{PlotOptions, SweepPlot};
///
/// let sweep: Sweep = "--for n=1..9 -- walk --start {n}".parse()?;
/// let mut runner = Runner::new(&sweep, Default::default());
/// let mut plot = SweepPlot::new(&sweep, "moves")?;
/// for case in sweep.cases() {
///     let case = case?;
///     plot.add(&case, runner.finish(&case).ok().as_ref())?;
/// }
/// assert_eq!(&plot.finish().to_bytes(&PlotOptions::default())?[1..4], b"PNG");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct SweepPlot {
    columns: Vec<Column>,
    keeps_capped: bool,
    /// The values of a lone variable that has words among them.
    words: Option<Levels>,
    plot: Plot,
}

impl SweepPlot {
    /// A plot of `fields`, which are listed as for `--columns`. A heat map takes only one.
    pub fn new(sweep: &Sweep, fields: &str) -> Result<Self> {
        let mut columns = Column::list(sweep, fields)?;
        columns.retain(|column| column.as_variable().is_none());
        let refuse = |message: &str| Err(Error::usage(message).at("plot"));
        let unit = match columns.iter().filter(|column| column.is_share()).count() {
            _ if columns.is_empty() => {
                return refuse("a plot needs a field that is not a variable");
            }
            0 => Unit::Count,
            shares if shares == columns.len() => Unit::Share,
            _ => return refuse("shares and counts do not fit one axis; plot one kind"),
        };
        let (names, has_words) = (sweep.names(), sweep.has_words());
        if (names.len() > 1 || has_words) && sweep.count()?.is_none_or(|cases| cases > MOST_KEPT) {
            return refuse(
                "a plot over two variables or over words takes 2^20 cases; narrow the sweep",
            );
        }
        let content = match (names, &columns[..]) {
            ([x], _) if columns.len() <= MOST_LINES => Content::Lines(lines(x, &columns, unit)),
            ([_], _) => return refuse(&format!("a plot takes {MOST_LINES} fields; give fewer")),
            ([x, y], [value]) => {
                let titles = [x.clone(), y.clone(), value.heading().to_owned()];
                Content::HeatMap(HeatMap::new(titles, unit))
            }
            ([_, _], _) => return refuse("a heat map of two variables shows one field; keep one"),
            _ => {
                return refuse(
                    "a plot has room for two variables; fix the others, or add `--show FIELD` to \
                     plot the terms in order",
                );
            }
        };
        let plot = Plot { subject: Some(format!("sweep {sweep}")), content };
        Ok(Self { columns, keeps_capped: false, words: has_words.then(Levels::default), plot })
    }

    /// The fields that suit a sweep: a walk's moves, the players' shares, the largest mex value, or
    /// the period of `settle`.
    pub fn usual_fields(sweep: &Sweep) -> Result<String> {
        Ok(match (sweep.example()?, sweep.names().len()) {
            _ if sweep.settles() => "period".to_owned(),
            (Rules::Walk(_), _) => "moves".to_owned(),
            // A later case may have fewer players than the first.
            (Rules::Place(rules), 1) if players_stay(sweep, rules.pieces().len()) => {
                let owners = (1..=rules.pieces().len()).chain([0]);
                Vec::from_iter(owners.map(|owner| format!("share({owner})"))).join(",")
            }
            (Rules::Place(_), 1) => "share(1),share(0)".to_owned(),
            (Rules::Place(_), _) => "share(1)".to_owned(),
            _ => "largest".to_owned(),
        })
    }

    /// Shows a capped walk's value as it stands, and still marks it.
    #[must_use]
    pub fn keeping_capped(self, keep: bool) -> Self {
        let columns = self.columns.into_iter().map(|column| column.keeping_capped(keep)).collect();
        Self { columns, keeps_capped: keep, ..self }
    }

    /// Takes a case, with no finding if it failed. If a field fails, so does this call; the case is
    /// then marked as failed, and the plot can go on.
    pub fn add(&mut self, case: &Case, finding: Option<&Finding>) -> Result<()> {
        let value = |column: &Column| {
            Ok(match column.of(case, finding)? {
                Some(Reading::Count(count)) => Some(count),
                Some(Reading::Share { part, whole }) => Some(share(part as u64, whole as u64)),
                _ => None,
            })
        };
        let read: Result<Vec<Option<i64>>> = self.columns.iter().map(value).collect();
        let values = read.as_deref().unwrap_or_default();
        let mark = match finding.filter(|_| read.is_ok()) {
            None => Some(CaseMark::Failed),
            Some(finding) => (values.contains(&None) || finding.capped && self.keeps_capped)
                .then_some(CaseMark::Capped),
        };
        match &mut self.plot.content {
            Content::HeatMap(map) => {
                map.add(case.values(), values.first().copied().flatten(), mark)
            }
            Content::Lines(Lines { lines, marked, .. }) => {
                let x = match (&case.values()[0], &mut self.words) {
                    (Value::Integer(x), None) => *x,
                    (word, words) => words.get_or_insert_default().place(word) as i64,
                };
                for (line, value) in lines.iter_mut().zip(values) {
                    value.iter().for_each(|&value| line.series.add([x, value]));
                }
                mark.into_iter().for_each(|mark| marked[mark as usize].add([x, 0]));
            }
        }
        read.map(drop)
    }

    /// The plot of the cases so far.
    pub fn finish(mut self) -> Plot {
        if let (Content::Lines(lines), Some(words)) = (&mut self.plot.content, self.words) {
            lines.axes[0].1 = Unit::Names(words.names());
        }
        self.plot
    }
}

/// Whether the early cases all have so many players.
fn players_stay(sweep: &Sweep, players: usize) -> bool {
    let mut rules = sweep.cases().take(100).filter_map(|case| sweep.rules(&case.ok()?).ok());
    rules.all(|rules| matches!(rules, Rules::Place(rules) if rules.pieces().len() == players))
}

fn lines(variable: &str, columns: &[Column], unit: Unit) -> Lines {
    let (title, colors) = match (columns, &unit) {
        ([only], _) => (only.heading(), vec![BLUE]),
        (_, Unit::Share) => ("share of the cells", palette::distinct(columns.len(), PAPER)),
        _ => ("value", palette::distinct(columns.len(), PAPER)),
    };
    let lines =
        columns.iter().zip(colors).map(|(column, color)| Line::new(column.heading(), color));
    Lines::new(
        [(variable.to_owned(), Unit::Count), (title.to_owned(), unit)],
        lines.collect(),
        true,
    )
}
