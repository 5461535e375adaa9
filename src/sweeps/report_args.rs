//! The options that choose what `sweep` and `merge` print and plot.

use gambado_core::internal::USUAL_TERMS;
use gambado_core::sweep::{Field, Readout, Sweep};
use gambado_core::{Error, Result, shell_join};
use gambado_picture::plot::SweepPlot;

use super::columns::Columns;
use super::csv::AllColumns;
use super::report::{Kind, Layout, Report};
use super::tally::Tally;
use super::terms::Shown;
use crate::outputs::plot::{PlotArgs, PlotFile};
use crate::outputs::printer::{Format, Printer, TermsArgs, parse_index};
use crate::outputs::terms::never_ends;

/// What to print.
#[derive(clap::Args)]
#[command(next_help_heading = "What to print [default: a JSON line for each case]")]
pub struct ReportArgs {
    /// Print a field of each case as terms, and then any transforms: `moves`, 'last.number | sorted'
    #[arg(long, value_name = "FIELD", group = "report")]
    show: Option<String>,
    /// Print each value of a field, with the count of cases that give it
    #[arg(long, value_name = "FIELD", group = "report")]
    tally: Option<String>,
    /// Print only the cases whose field is higher than all before; `-moves` finds the lowest
    #[arg(long, value_name = "FIELD", group = "report")]
    records: Option<String>,
    /// Take the field of a capped walk as it stands [default: -1 as a term, and else left out]
    #[arg(long)]
    keep_capped: bool,
    /// The same as --format json
    #[arg(long)]
    json: bool,
    /// The index n of the first term [default: a lone range's first value, or else 1]
    #[arg(long, value_name = "I", value_parser = parse_index, help_heading = "Terms")]
    offset: Option<i64>,
    #[command(flatten)]
    terms: TermsArgs,
}

impl ReportArgs {
    /// The report on a sweep that may be `endless`. It prints nothing unasked if the results are `kept`
    /// in a file.
    pub fn start(&self, sweep: &Sweep, endless: bool, kept: bool) -> Result<Report> {
        let field = self.tally.as_ref().or(self.records.as_ref());
        let field = field.map(|text| Field::new(sweep, text)).transpose()?;
        let plot = self.plot(sweep, endless)?;
        let kept = kept || plot.is_some();
        let kind = match (&self.show, self.format()?) {
            (_, format) if let Some(list) = &self.terms.columns => {
                Kind::Cases(Layout::Columns(Columns::new(sweep, list, self.keep_capped, format)?))
            }
            (Some(_), _) if endless && self.terms.all => return Err(never_ends("the sweep")),
            (Some(text), _) => {
                let readout = Readout::new(sweep, text)?.keeping_capped(self.keep_capped);
                let offset = self.offset.unwrap_or(readout.offset());
                let usual = endless.then_some(USUAL_TERMS);
                let printer = self.printer(sweep, text, offset, usual, plot.is_some())?;
                Kind::Terms(Box::new(Shown::new(readout, printer, !sweep.is_endless())))
            }
            _ if endless && self.tally.is_some() => {
                return Err(Error::usage("--tally needs every case; give the range an end"));
            }
            (_, format) if self.tally.is_some() => Kind::Tally(Tally::default(), format),
            (_, Some(Format::Csv)) => Kind::Cases(Layout::AllColumns(AllColumns::new(sweep))),
            (_, None) if kept && field.is_none() => Kind::Nothing,
            _ => Kind::Cases(Layout::Line),
        };
        let field = field.map(|field| field.keeping_capped(self.keep_capped));
        Ok(Report::new(kind, field, plot, kept && !endless))
    }

    /// The printer of the terms of `--show`. It does not plot them if the cases are `plotted`.
    fn printer(
        &self,
        sweep: &Sweep,
        show: &str,
        offset: i64,
        usual: Option<u64>,
        plotted: bool,
    ) -> Result<Printer> {
        let mut terms = self.terms.clone();
        if plotted {
            terms.plot = PlotArgs::default();
        }
        let mut printer = Printer::new(&terms, offset, usual, self.json)?;
        printer.subject = Some(format!("sweep --show {} {sweep}", shell_join(&[show.to_owned()])));
        if plotted && printer.on_terminal() && self.format()?.is_none() {
            printer.only_plot();
        }
        Ok(printer)
    }

    /// The plot of the cases against their variables. Terms with transforms, and those of more
    /// variables than a plot has axes, are left to their printer.
    fn plot(&self, sweep: &Sweep, endless: bool) -> Result<Option<(SweepPlot, PlotFile)>> {
        let fields = match &self.show {
            _ if !self.terms.plot.is_given() => return Ok(None),
            Some(text) if sweep.names().len() > 2 || !Readout::new(sweep, text)?.is_plain() => {
                return Ok(None);
            }
            None if endless => {
                return Err(Error::usage("--plot needs every case; give the range an end"));
            }
            show => {
                [show, &self.terms.columns, &self.tally, &self.records].into_iter().flatten().next()
            }
        };
        let fields = fields.cloned().map_or_else(|| SweepPlot::usual_fields(sweep), Ok)?;
        let plot = SweepPlot::new(sweep, &fields)?.keeping_capped(self.keep_capped);
        Ok(self.terms.plot.open()?.map(|file| (plot, file)))
    }

    /// `--plot` and `--title`.
    pub fn plot_args(&self) -> &PlotArgs {
        &self.terms.plot
    }

    /// Refuses the options that only terms have, unless there are terms.
    fn format(&self) -> Result<Option<Format>> {
        let format = self.terms.format.or(self.json.then_some(Format::Json));
        let for_terms = match (self.terms.given().filter(|&flag| flag != "--format"), format) {
            (None, Some(Format::Bfile | Format::List | Format::Data)) => Some("this --format"),
            (flag, _) => flag.or(self.offset.map(|_| "--offset")),
        };
        let other = self.show.as_ref().map(|_| "--show").or(self.tally.as_ref().map(|_| "--tally"));
        let has_field = other.is_some() || self.records.is_some() || self.terms.columns.is_some();
        match for_terms {
            _ if let (Some(other), Some(_)) = (other, &self.terms.columns) => {
                Err(Error::usage(format!("--columns and {other} print different things; keep one")))
            }
            _ if self.keep_capped && !has_field && !self.terms.plot.is_given() => {
                Err(Error::usage(
                    "--keep-capped needs a field; add --show, --tally, --records, --columns or --plot",
                ))
            }
            Some(flag) if self.show.is_none() => {
                Err(Error::usage(format!("{flag} needs terms; name a field with `--show FIELD`")))
            }
            _ if self.json && format != Some(Format::Json) => {
                Err(Error::usage("--json and --format ask for different formats; keep one"))
            }
            _ => Ok(format),
        }
    }

    /// The option that needs all the cases in order, if one was given.
    pub fn needing_order(&self) -> Option<&'static str> {
        self.show.as_ref().map(|_| "--show").or(self.records.as_ref().map(|_| "--records"))
    }
}
