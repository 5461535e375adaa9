//! How many cases to run at a time.

use gambado_core::internal::memory;
use gambado_core::sweep::{Case, Runner};
use gambado_core::{Slice, Wants};

/// What a job takes at the least: its stack, and tables that grow over its first slices.
const LEAST_SHARE: u64 = 8 << 20;

/// A job that can have so much needs no trial.
const AMPLE_SHARE: u64 = 1 << 30;

/// At most `wanted` jobs, and no more than have room to start on a case like `first` at once. A watcher
/// sees a case only after its first slice, which is too late for the tables that it starts with.
pub fn fitting(wanted: u64, mut runner: Runner, first: Option<Case>) -> u64 {
    let left = gambado_host::memory_left();
    let Some(case) = first.filter(|_| wanted > 1 && left / wanted < AMPLE_SHARE) else {
        return wanted;
    };
    memory::take_growth();
    // A fault is reported when the case is played.
    let _ = runner.begin(&case).and_then(|()| runner.advance(&mut Slice::new(Wants::NOTHING)));
    (left / (LEAST_SHARE + 2 * memory::take_growth().rise)).clamp(1, wanted)
}
