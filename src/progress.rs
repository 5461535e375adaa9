//! Progress on stderr, when that is a terminal.

use std::fmt::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};

/// Quick runs show nothing.
const DELAY: Duration = Duration::from_millis(400);

/// A bar, or a counter when there is no known total. It clears itself when dropped.
pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    unit: &'static str,
    /// When it began, until it is shown.
    hidden_since: Option<Instant>,
}

impl ProgressBar {
    /// Progress in `unit`s (a plural) from `done` towards `total`.
    pub fn new(unit: &'static str, done: u64, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{bar:24} {percent:>3}%  {done}, {rate}, {eta} left",
            None => "{spinner} {done}, {rate}, {elapsed} so far",
        };
        let began = Instant::now();
        let style = ProgressStyle::with_template(template)
            .expect("the templates are sound")
            .with_key("done", move |state: &ProgressState, out: &mut dyn Write| {
                let _ = write!(out, "{} {unit}", rounded(state.pos() as f64));
            })
            .with_key("rate", move |state: &ProgressState, out: &mut dyn Write| {
                let rate = state.pos().saturating_sub(done) as f64 / began.elapsed().as_secs_f64();
                let _ = write!(out, "{} a second", rounded(rate));
            });
        let bar = indicatif::ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        Self { bar, unit, hidden_since: Some(began) }
    }

    /// Progress through a task whose `total` steps mean nothing to the user.
    pub fn of_task(name: &str, total: u64) -> Self {
        let progress = Self::new("", 0, Some(total));
        let template = format!("{{bar:24}} {{percent:>3}}%  {name}, {{eta}} left");
        progress.bar.set_style(ProgressStyle::with_template(&template).expect("it is sound"));
        progress
    }

    /// Whether it can show this next. If so, it takes `total` as the latest estimate.
    pub fn goes_on(&self, unit: &str, done: u64, total: Option<u64>) -> bool {
        let goes_on = unit == self.unit
            && done >= self.bar.position()
            && total.is_some() == self.bar.length().is_some();
        total.filter(|_| goes_on).into_iter().for_each(|total| self.bar.set_length(total));
        goes_on
    }

    pub fn set(&mut self, done: u64) {
        if self.hidden_since.take_if(|since| since.elapsed() > DELAY).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(8));
        }
        self.bar.set_position(done);
    }
}

/// Three figures, in the notation that counts are typed in.
fn rounded(count: f64) -> String {
    if count < 1e5 { format!("{count:.0}") } else { format!("{count:.2e}") }
}
