//! What `sweep` and `merge` print: lines, a table, terms, a tally or records.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use gambado_core::internal::USUAL_TERMS;
use gambado_core::sweep::{Field, Readout, Sweep};
use gambado_core::{Error, Result};

use super::columns::Columns;
use super::csv::AllColumns;
use super::entry::Entry;
use super::tally::Tally;
use super::terms::Shown;
use crate::fault::{Fault, Outcome};
use crate::outputs::printer::{Format, Printer, TermsArgs, parse_index};
use crate::outputs::terms::never_ends;
use crate::progress::ProgressBar;

/// How many failed cases are named on stderr.
const MAX_NAMED: u64 = 10;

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

enum Kind {
    Nothing,
    Cases(Layout),
    Tally(Tally, Option<Format>),
    Terms(Box<Shown>),
}

/// How a case is printed.
enum Layout {
    Line,
    AllColumns(AllColumns),
    Columns(Columns),
}

/// Takes a sweep's entries in order. It also shows progress, which must keep out of their way.
pub struct Report {
    kind: Kind,
    /// The field of a tally or of records.
    field: Option<Field>,
    record: Option<i64>,
    out: BufWriter<Stdout>,
    on_terminal: bool,
    /// Whether the sweep is to finish its file or picture, even if nobody reads the report.
    outlives_reader: bool,
    progress: Option<ProgressBar>,
    taken: u64,
    failed: u64,
    /// How many cases a tally or records left out for being capped.
    capped: u64,
}

impl ReportArgs {
    /// The report on a sweep that may be `endless`. It prints nothing unasked if the results are `kept`
    /// in a file.
    pub fn start(&self, sweep: &Sweep, endless: bool, kept: bool) -> Result<Report> {
        let field = self.tally.as_ref().or(self.records.as_ref());
        let field = field.map(|text| Field::new(sweep, text)).transpose()?;
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let kind = match (&self.show, self.format()?) {
            (_, format) if let Some(list) = &self.terms.columns => {
                Kind::Cases(Layout::Columns(Columns::new(sweep, list, self.keep_capped, format)?))
            }
            (Some(_), _) if endless && self.terms.all => return Err(never_ends("the sweep")),
            (Some(text), _) => {
                let readout = Readout::new(sweep, text)?.keeping_capped(self.keep_capped);
                let offset = self.offset.unwrap_or(readout.offset());
                let usual = endless.then_some(USUAL_TERMS);
                let printer = Printer::new(&self.terms, offset, usual, self.json)?;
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
        let on_terminal = out.get_ref().is_terminal();
        let (record, progress) = (None, None);
        Ok(Report {
            kind,
            field,
            record,
            out,
            on_terminal,
            outlives_reader: kept && !endless,
            progress,
            taken: 0,
            failed: 0,
            capped: 0,
        })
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
            _ if self.keep_capped && !has_field => Err(Error::usage(
                "--keep-capped needs a field; add --show, --tally, --records or --columns",
            )),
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

impl Report {
    /// Whether it prints the JSON line of every case.
    pub fn prints_lines(&self) -> bool {
        matches!(self.kind, Kind::Cases(Layout::Line)) && self.field.is_none()
    }

    /// Learns that the cases at hand are not all, so that no transform may take their end for the end.
    pub fn expect_more_cases(&mut self) {
        if let Kind::Terms(shown) = &mut self.kind {
            shown.ends = false;
        }
    }

    /// The count of first cases that it has no use for. The caller must now leave them out.
    pub fn dispense(&mut self) -> u64 {
        if let Kind::Terms(shown) = &mut self.kind { shown.dispense() } else { 0 }
    }

    /// Whether it has no use for more cases.
    pub fn satisfied(&self) -> bool {
        matches!(&self.kind, Kind::Terms(shown) if shown.satisfied())
    }

    pub fn take(&mut self, entry: Entry) -> Outcome {
        let printed = self.print(entry);
        self.bear(printed)
    }

    /// Falls silent at a closed pipe, if there is other work to finish.
    fn bear(&mut self, outcome: Outcome) -> Outcome {
        match outcome {
            Err(Fault::ClosedPipe) if self.outlives_reader => {
                self.kind = Kind::Nothing;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn print(&mut self, mut entry: Entry) -> Outcome {
        self.taken += 1;
        match (&self.kind, self.taken) {
            (Kind::Cases(Layout::AllColumns(all)), 1) => all.write_headings(&mut self.out)?,
            (Kind::Cases(Layout::Columns(some)), 1) => some.table.write_header(&mut self.out)?,
            (Kind::Terms(_), _) => return self.take_term(&entry),
            _ => {}
        }
        let value = match (&entry.result, &self.field) {
            (Err(error), _) => Err(format!("for {}: {error}", entry.case)),
            (Ok(_), None) => Ok(None),
            (Ok(finding), Some(field)) => {
                let value = field.of(&entry.case, finding).map_err(|error| error.to_string());
                value.inspect(|value| self.capped += u64::from(value.is_none()))
            }
        };
        let value = value.or_else(|error| self.fail(&error).map(|()| None))?;
        match &mut self.kind {
            Kind::Tally(tally, _) => {
                if let Some(value) = value {
                    tally.add(value, entry.case);
                }
            }
            Kind::Cases(layout) if self.field.is_none() || value > self.record => {
                self.record = value;
                self.progress.take_if(|_| self.on_terminal);
                match layout {
                    Layout::Line => self.out.write_all(entry.line())?,
                    Layout::AllColumns(all) => all.write(&entry, &mut self.out)?,
                    Layout::Columns(some) => {
                        if let Some(error) = some.write(&entry, &mut self.out)? {
                            self.fail(&error)?;
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_term(&mut self, entry: &Entry) -> Outcome {
        let Kind::Terms(shown) = &mut self.kind else { return Ok(()) };
        let remark = match &entry.result {
            Ok(_) if shown.passes_over() => return Ok(()),
            Ok(finding) => shown.push(&entry.case, finding).map_err(|error| error.to_string()),
            Err(error) => Err(format!("for {}: {error}", entry.case)),
        };
        self.progress.take_if(|_| self.on_terminal);
        match remark {
            Ok(remark) => {
                shown.drain()?;
                remark.map_or(Ok(()), |remark| self.note(&remark))
            }
            Err(error) if shown.passes_over() || shown.miss() => self.fail(&error),
            Err(error) => {
                self.fail(&error)?;
                self.note("the terms stop there, since a gap would shift the later ones")
            }
        }
    }

    /// Writes out what it has, and shows that `done` of `total` cases are.
    pub fn pause(&mut self, done: u64, total: Option<u64>) -> Outcome {
        self.flush()?;
        self.progress.get_or_insert_with(|| ProgressBar::new("cases", done, total)).set(done);
        Ok(())
    }

    /// Completes the output of a sweep that came to `outcome`, and fails if any case did.
    pub fn finish(mut self, outcome: Outcome) -> Outcome {
        self.progress = None;
        let closed = match std::mem::replace(&mut self.kind, Kind::Nothing) {
            Kind::Terms(shown) => shown.finish(outcome.is_ok()),
            Kind::Tally(tally, format) if outcome.is_ok() => {
                tally.write(format, &mut self.out).map_err(Into::into)
            }
            _ => Ok(()),
        };
        outcome.and(closed).and(self.flush())?;
        let (capped, failed, taken) = (self.capped, self.failed, self.taken);
        if capped > 0 {
            self.note(&format!(
                "{capped} of {taken} cases hit the cap on moves, and so are left out; raise \
                 --moves, or add --keep-capped"
            ))?;
        }
        match failed {
            0 => Ok(()),
            _ => Err(Error::failure(format!("{failed} of {taken} cases failed")).into()),
        }
    }

    fn fail(&mut self, error: &str) -> Outcome {
        self.failed += 1;
        if self.failed <= MAX_NAMED { self.note(&format!("a case failed {error}")) } else { Ok(()) }
    }

    /// Says something on stderr.
    pub fn note(&mut self, note: &str) -> Outcome {
        self.flush()?;
        self.progress = None;
        // With stderr closed there is nobody to tell.
        let _ = writeln!(io::stderr(), "note: {note}");
        Ok(())
    }

    fn flush(&mut self) -> Outcome {
        let flushed = match &mut self.kind {
            Kind::Terms(shown) => shown.pause(),
            _ => self.out.flush().map_err(Fault::from),
        };
        self.bear(flushed)
    }
}
