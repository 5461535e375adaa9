//! The options that choose terms, and their formats on stdout.

use std::io::{self, IsTerminal, Write};

use gambado_core::internal::words::split_list;
use gambado_core::view::TermSink;
use gambado_core::{Error, Progress, Result, parse_count, parse_integer};
use gambado_picture::plot::TermPlot;

use super::plot::{PlotArgs, PlotFile};
use super::table::Table;
use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::progress::ProgressBar;

/// The bytes that are collected for one write.
const BUFFER: usize = 1 << 16;

/// The most characters that the OEIS likes in its Data field.
pub const DATA_LINE: usize = 260;

/// The fewest terms that the OEIS takes there.
const DATA_TERMS: u64 = 4;

/// The largest size of an index that can be asked for.
const MAX_INDEX: i64 = 2_000_000_000_000_000_000;

/// Which terms to print, and how.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Terms")]
pub struct TermsArgs {
    /// Print N terms [default: all that a count or a range covers, or else 100, or fewer if costly]
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "all")]
    terms: Option<u64>,
    /// Print every term
    #[arg(long)]
    pub all: bool,
    /// Start at the term with this index n
    #[arg(long, value_name = "INDEX", value_parser = parse_index)]
    from: Option<i64>,
    /// How to write terms [default: bfile]. The cases of a sweep can be json or csv
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Print a table with these expressions for each cell or case, as in 'move,number,x,y'. It is CSV,
    /// or with --json an object a line
    #[arg(long, value_name = "LIST")]
    pub columns: Option<String>,
    #[command(flatten)]
    pub plot: PlotArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Lines of `n value`, as in an OEIS b-file
    Bfile,
    /// One line of values with commas between them
    List,
    /// Lines of `n,value` under a header
    Csv,
    /// One array of values
    Json,
    /// A list of as many terms as fit the 260 characters of an OEIS submission
    Data,
}

/// Reads an index n, far enough from overflow to be counted on from.
pub fn parse_index(text: &str) -> Result<i64> {
    match parse_integer(text)? {
        index if index.abs() <= MAX_INDEX => Ok(index),
        _ => Err(Error::usage(format!("`{}` is too large; the limit is 2 × 10^18", text.trim()))),
    }
}

impl TermsArgs {
    /// The first of these options that was given, if any was.
    pub fn given(&self) -> Option<&'static str> {
        let given = [self.terms.is_some(), self.all, self.from.is_some(), self.format.is_some()];
        let names = ["--terms", "--all", "--from", "--format"];
        names.into_iter().zip(given).find_map(|(name, given)| given.then_some(name))
    }
}

/// Writes terms as they come. It also shows progress, which must keep out of their way.
pub struct Printer {
    format: Format,
    /// With `--columns`, the table and the terms so far of its next row. A row then counts as a term.
    table: Option<(Table, Vec<i64>)>,
    /// The index of the sequence's first term, of the first to print, and of the next.
    offset: i64,
    from: i64,
    index: i64,
    /// How many terms to print, unless it is all of them.
    count: Option<u64>,
    /// Whether the user chose that count.
    asked: bool,
    buffer: Vec<u8>,
    /// Whether stdout stands within a line, which a note must not run on from.
    line_is_open: bool,
    on_terminal: bool,
    /// What the work is counted in, if it is to show progress as a sink.
    pub unit: Option<&'static str>,
    progress: Option<ProgressBar>,
    /// The work that was done when the last terms came.
    work: u64,
    /// Whether the pipe was closed while it was a sink.
    unread: bool,
    /// With `--plot`, the terms so far and where they go.
    plot: Option<(TermPlot, PlotFile)>,
    /// Whether the terms go to the plot alone.
    only_plots: bool,
    /// What the terms are, for the title of the plot.
    pub subject: Option<String>,
}

impl Printer {
    /// A printer for a sequence that starts at `offset`. `usual` is the count of terms if the options
    /// give none, and `json` says that `--json` was given.
    pub fn new(args: &TermsArgs, offset: i64, usual: Option<u64>, json: bool) -> Result<Self> {
        let format = args.format.unwrap_or(if json { Format::Json } else { Format::Bfile });
        if json && format != Format::Json {
            return Err(Error::usage("--json and --format ask for different formats; keep one"));
        }
        let from = args.from.unwrap_or(offset);
        if from < offset {
            return Err(Error::usage(format!(
                "`--from {from}` is before the first term; give {offset} or more"
            )));
        }
        let chosen = args.format.or(json.then_some(Format::Json));
        let table = args.columns.as_ref().map(|list| Table::new(split_list(list), chosen));
        let table = table.transpose()?;
        if table.is_some() && args.plot.is_given() {
            return Err(Error::usage(
                "--plot shows one sequence; choose it with --show, not --columns",
            ));
        }
        let plot = args.plot.open()?.map(|file| (TermPlot::new(from), file));
        let on_terminal = io::stdout().is_terminal();
        let mut buffer = Vec::new();
        match (&table, format) {
            (Some(table), _) => table.write_header(&mut buffer).expect("memory takes any write"),
            (None, Format::Csv) => buffer.extend_from_slice(b"n,value\n"),
            (None, Format::Json) => buffer.push(b'['),
            _ => {}
        }
        Ok(Self {
            format: if table.is_some() { Format::Csv } else { format },
            table: table.map(|table| (table, Vec::new())),
            offset,
            from,
            index: from,
            count: args.terms.or(usual.filter(|_| !args.all)),
            asked: args.terms.is_some(),
            buffer,
            line_is_open: false,
            on_terminal,
            unit: None,
            progress: None,
            work: 0,
            unread: false,
            only_plots: plot.is_some() && on_terminal && chosen.is_none(),
            plot,
            subject: None,
        })
    }

    /// Keeps the terms off stdout, which is to have something else.
    pub fn only_plot(&mut self) {
        self.only_plots = true;
    }

    /// How many terms the caller must leave out before the first to print.
    pub fn skipped(&self) -> u64 {
        let width = self.table.as_ref().map_or(1, |(table, _)| table.width());
        self.from.abs_diff(self.offset).saturating_mul(width as u64)
    }

    /// How many more terms it wants for now. It has all that it wants when this is 0.
    pub fn room(&self) -> usize {
        let batch = if self.format == Format::Data { 1 } else { BUFFER as u64 };
        let rows = self.count.map_or(batch, |count| batch.min(count - self.printed())) as usize;
        self.table.as_ref().map_or(rows, |(table, row)| rows * table.width() - row.len())
    }

    /// Takes the next terms. Any past its count are dropped.
    pub fn print(&mut self, terms: &[i64]) -> Outcome {
        let first = self.index;
        match self.only_plots {
            true => self.index += terms.len().min(self.room()) as i64,
            false => self.put(terms),
        }
        if let Some((plot, _)) = &mut self.plot {
            plot.extend(&terms[..(self.index - first) as usize]);
        }
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Adds terms to the buffer, in its format.
    fn put(&mut self, terms: &[i64]) {
        let mut digits = itoa::Buffer::new();
        for &term in terms {
            if self.count == Some(self.printed()) {
                break;
            } else if let Some((table, row)) = &mut self.table {
                row.push(term);
                if row.len() == table.width() {
                    table.push_terms(row, &mut self.buffer);
                    row.clear();
                    self.index += 1;
                }
                continue;
            }
            let before = self.buffer.len();
            if self.in_lines() {
                self.buffer.extend_from_slice(digits.format(self.index).as_bytes());
                self.buffer.push(if self.format == Format::Csv { b',' } else { b' ' });
            } else if self.printed() > 0 {
                self.buffer.extend_from_slice(if self.format == Format::Json {
                    b","
                } else {
                    b", "
                });
            }
            self.buffer.extend_from_slice(digits.format(term).as_bytes());
            if self.in_lines() {
                self.buffer.push(b'\n');
            } else if self.format == Format::Data && self.buffer.len() > DATA_LINE {
                self.buffer.truncate(before);
                self.count = Some(self.printed());
                break;
            }
            self.index += 1;
        }
    }

    /// Passes over an index that has no term, if the format shows indices. Tells whether it does.
    pub fn leave_gap(&mut self) -> bool {
        self.index += i64::from(self.in_lines());
        self.plot.iter_mut().for_each(|(plot, _)| plot.leave_gap());
        self.in_lines()
    }

    /// Writes out what it has, before the caller goes back to work.
    pub fn pause(&mut self) -> Outcome {
        // Progress would overwrite an unfinished line of the terminal, and the data line is measured
        // in the buffer.
        let hold = !self.in_lines() && (self.on_terminal || self.format == Format::Data);
        if hold { Ok(()) } else { self.flush() }
    }

    /// Shows progress: in terms where that says how much is left, or else as `work` in `unit`s.
    /// `expected` is what that work will come to, if it can be told.
    pub fn show_progress(&mut self, unit: &'static str, work: u64, expected: Option<u64>) {
        let (unit, done, total) = match self.count {
            Some(count) if self.skipped() == 0 || self.printed() > 0 => {
                ("terms", self.printed(), Some(count))
            }
            _ => (unit, work, expected),
        };
        self.progress.take_if(|bar| !bar.goes_on(unit, done, total));
        self.progress.get_or_insert_with(|| ProgressBar::new(unit, done, total)).set(done);
    }

    /// Whether the terms go to a terminal.
    pub fn on_terminal(&self) -> bool {
        self.on_terminal
    }

    /// Says something about the terms, on stderr.
    pub fn remark(&mut self, remark: &str) -> Outcome {
        self.pause()?;
        self.progress = None;
        let gap = if self.line_is_open { "\n" } else { "" };
        super::tell(format!("{gap}note: {remark}"));
        Ok(())
    }

    /// Completes the output. `cause` is why there are no more terms, if that is so: it is said if
    /// the user expected more.
    pub fn finish(mut self, cause: Option<&str>) -> Outcome {
        if self.unread {
            return Ok(());
        }
        match self.format {
            Format::Json => self.buffer.extend_from_slice(b"]\n"),
            Format::List | Format::Data => self.buffer.push(b'\n'),
            Format::Bfile | Format::Csv => {}
        }
        self.flush()?;
        if self.format == Format::Data && (1..DATA_TERMS).contains(&self.printed()) {
            self.remark(&format!("a submission to the OEIS needs at least {DATA_TERMS} terms"))?;
        }
        self.explain_end(cause)?;
        // After Ctrl-C an older plot stays as it was.
        let Some((plot, file)) = self.plot.filter(|_| !interrupt::requested()) else {
            return Ok(());
        };
        drop(self.progress);
        Ok(file.write(&plot.finish().about(self.subject.unwrap_or_default()))?)
    }

    fn explain_end(&mut self, cause: Option<&str>) -> Outcome {
        let Some(cause) = cause.filter(|_| self.room() > 0) else { return Ok(()) };
        match self.printed() {
            0 => self.remark(&format!("there is no term {}: {cause}", self.from)),
            _ if self.asked => {
                self.remark(&format!("term {} is the last: {cause}", self.index - 1))
            }
            _ => Ok(()),
        }
    }

    /// A closed pipe is no error of the run: a picture or a saved run may still need the rest of it.
    fn unless_unread(&mut self, outcome: Outcome) -> Result<()> {
        match outcome {
            Ok(()) => {}
            Err(Fault::ClosedPipe) => self.unread = true,
            Err(Fault::Interrupted) => return Err(Error::stopped()),
            Err(Fault::Error(error)) => return Err(error),
        }
        Ok(())
    }

    fn printed(&self) -> u64 {
        self.index.abs_diff(self.from)
    }

    fn in_lines(&self) -> bool {
        matches!(self.format, Format::Bfile | Format::Csv)
    }

    fn flush(&mut self) -> Outcome {
        if self.only_plots {
            self.buffer.clear();
        }
        let Some(&last) = self.buffer.last() else { return Ok(()) };
        if self.on_terminal {
            self.progress = None;
            self.buffer.extend((last != b'\n').then_some(b'\n'));
        }
        self.line_is_open = self.buffer.last() != Some(&b'\n');
        let mut out = io::stdout().lock();
        let written = out.write_all(&self.buffer).and_then(|()| out.flush());
        self.buffer.clear();
        match written.map_err(Fault::from) {
            Err(Fault::ClosedPipe) if self.plot.is_some() => self.only_plots = true,
            outcome => outcome?,
        }
        Ok(())
    }
}

impl TermSink for Printer {
    fn room(&self) -> usize {
        if self.unread { 0 } else { self.room() }
    }

    fn wanted(&self) -> Option<u64> {
        self.count.map(|count| count - self.printed())
    }

    fn take(&mut self, terms: &[i64], progress: &Progress) -> Result<()> {
        // While terms come with no further work, more are near, and they can share a write.
        let waits =
            std::mem::replace(&mut self.work, progress.done()) != self.work || terms.is_empty();
        let printed = self.print(terms).and_then(|()| if waits { self.pause() } else { Ok(()) });
        if let Some(unit) = self.unit {
            self.show_progress(unit, self.work, progress.total());
        }
        self.unless_unread(printed)
    }

    fn take_remarks(&mut self, remarks: &mut Vec<String>) -> Result<()> {
        let said = remarks.drain(..).try_for_each(|remark| self.remark(&remark));
        self.unless_unread(said)
    }
}
