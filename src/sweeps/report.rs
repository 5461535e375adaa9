//! What `sweep` and `merge` print: lines, a table, terms, a tally or records.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use gambado_core::Error;
use gambado_core::sweep::Field;
use gambado_picture::plot::SweepPlot;

use super::columns::Columns;
use super::csv::AllColumns;
use super::entry::Entry;
use super::tally::Tally;
use super::terms::Shown;
use crate::fault::{Fault, Outcome};
use crate::outputs::plot::PlotFile;
use crate::outputs::printer::Format;
use crate::progress::ProgressBar;

/// How many failed cases are named on stderr.
const MAX_NAMED: u64 = 10;

pub(super) enum Kind {
    Nothing,
    Cases(Layout),
    Tally(Tally, Option<Format>),
    Terms(Box<Shown>),
}

/// How a case is printed.
pub(super) enum Layout {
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
    plot: Option<(SweepPlot, PlotFile)>,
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

impl Report {
    pub(super) fn new(
        kind: Kind,
        field: Option<Field>,
        plot: Option<(SweepPlot, PlotFile)>,
        outlives_reader: bool,
    ) -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let on_terminal = out.get_ref().is_terminal();
        let (record, progress, taken, failed, capped) = Default::default();
        Self {
            kind,
            field,
            record,
            plot,
            out,
            on_terminal,
            outlives_reader,
            progress,
            taken,
            failed,
            capped,
        }
    }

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
        let is_wanted = !matches!(&self.kind, Kind::Terms(shown) if !shown.wants_next());
        let plot = self.plot.as_mut().filter(|_| is_wanted);
        let plotted = plot.map(|(plot, _)| plot.add(&entry.case, entry.result.as_ref().ok()));
        let failed = self.failed;
        let printed = self.print(entry).and_then(|()| match plotted {
            Some(Err(error)) if self.failed == failed => self.fail(&error.to_string()),
            _ => Ok(()),
        });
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
            Err(error) if shown.passes_over() => self.fail(&error),
            Err(error) if shown.miss() => {
                let is_first_gap = shown.has_one_gap();
                self.fail(&error)?;
                let note = "that leaves a gap in the terms, which the OEIS refuses in a b-file";
                if is_first_gap { self.note(note) } else { Ok(()) }
            }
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
        outcome.and(self.bear(closed)).and(self.flush())?;
        if let Some((plot, file)) = self.plot.take() {
            file.write(&plot.finish())?;
        }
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
