//! Independent jobs on every core.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` on each of `jobs`. `gather` gets the results as they come, and may stop early.
pub fn fan_out<'a, J: Sync, R: Send, T>(
    jobs: &'a [J],
    work: impl Fn(&'a J) -> R + Sync,
    gather: impl FnOnce(Receiver<R>) -> T,
) -> T {
    let (next, work) = (&AtomicUsize::new(0), &work);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; cores()] {
            scope.spawn(move || {
                let mut own = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
                own.try_for_each(|job| sender.send(work(job)).ok())
            });
        }
        gather(results)
    })
}
