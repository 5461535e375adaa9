//! Ctrl-C and the other signals to stop, turned into a request that long loops check between slices.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use gambado_core::{Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The signal that came, or 0. The handlers are installed on first use, so a command that never
/// asks keeps the default of dying at once.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let signal = Arc::new(AtomicUsize::new(0));
    let pressed = Arc::new(AtomicBool::new(false));
    // Should a handler be refused, the signal keeps its default effect.
    // A second Ctrl-C ends the process even while it waits on a pipe or a disk.
    let _ = flag::register_conditional_shutdown(SIGINT, 128 + SIGINT, pressed.clone());
    let _ = flag::register(SIGINT, pressed);
    for number in [SIGINT, SIGTERM].into_iter().chain(other_signals()) {
        let _ = flag::register_usize(number, signal.clone(), number as usize);
    }
    // With a handler, a write past `ulimit -f` is an error to report, and no longer sudden death.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    signal
});

/// The signals of a closed terminal, of `ulimit -t` and of a scheduler's warning, unless they are ignored.
#[cfg(unix)]
fn other_signals() -> impl Iterator<Item = i32> {
    use signal_hook::consts::{SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
    let signals = [SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2].into_iter();
    signals.filter(|&signal| !gambado_host::is_ignored(signal))
}

#[cfg(not(unix))]
fn other_signals() -> impl Iterator<Item = i32> {
    std::iter::empty()
}

/// Installs the handlers now, so that no signal cuts short the making of a file.
pub fn listen() {
    LazyLock::force(&SIGNAL);
}

/// Whether the user has asked us to stop.
pub fn requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Fails if the user has asked us to stop.
pub fn check() -> Result<()> {
    if requested() { Err(Error::stopped()) } else { Ok(()) }
}

/// The shell's code for the signal that came: 130 after Ctrl-C, 143 after SIGTERM.
pub fn exit_code() -> u8 {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => 128 + SIGINT as u8,
        number => 128 + number as u8,
    }
}
