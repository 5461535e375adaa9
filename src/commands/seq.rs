//! `seq`.

use gambado_core::catalogue::{self, Length};
use gambado_core::view::Terms;

use crate::args::EngineArgs;
use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::memory::{Ceiling, MemoryArgs};
use crate::outputs::printer::{Printer, TermsArgs};
use crate::outputs::terms::{ENDED, never_ends};

#[derive(clap::Args)]
pub struct Args {
    /// An A-number, such as A316667
    id: String,
    /// The same as --format json
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    terms: TermsArgs,
}

pub fn run(args: Args) -> Outcome {
    let entry = catalogue::find(&args.id)?;
    if args.terms.all && entry.length() == Length::Infinite {
        return Err(never_ends(entry.id()).into());
    }
    if args.terms.all && entry.endless() {
        return Err(never_ends(&format!("the run behind {}", entry.id())).into());
    }
    let usual = Some(entry.default_count());
    let mut printer = Printer::new(&args.terms, entry.offset(), usual, args.json)?;
    if args.terms.all && entry.length() == Length::Unknown {
        printer.remark(&format!("{} is not known to end; Ctrl-C stops it", entry.id()))?;
    }
    let mut terms = entry.terms_with(args.engine.tuning())?;
    terms.skip_to(printer.from())?;
    let unit = entry.rules().map_or("moves", |rules| rules.process().unit());
    let outcome = print(&mut terms, &mut printer, unit, &mut Ceiling::new(&args.memory));
    let cause = outcome.is_ok().then_some(ENDED);
    outcome.and(printer.finish(cause))
}

/// Prints terms until the printer has enough, or there are no more.
fn print(
    terms: &mut Terms,
    printer: &mut Printer,
    unit: &'static str,
    ceiling: &mut Ceiling,
) -> Outcome {
    let (mut values, mut more) = (Vec::new(), true);
    while more && printer.room() > 0 {
        if interrupt::requested() {
            return Err(Fault::Interrupted);
        }
        ceiling.check_held(|| terms.memory(), false)?;
        values.clear();
        let work = terms.work();
        more = terms.advance(printer.room(), &mut values)?;
        printer.print(&values)?;
        terms.remarks().iter().try_for_each(|remark| printer.remark(remark))?;
        if values.is_empty() || terms.work() != work {
            printer.pause()?;
        }
        printer.show_progress(unit, terms.work());
    }
    Ok(())
}
