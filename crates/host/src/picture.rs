//! Writing a picture under a watcher.

use std::io::Write;

use gambado_core::{Progress, Result, Watcher};
use gambado_picture::Picture;

/// What [`Progress::done`] comes to when a picture is written.
pub const PICTURE_STEPS: u64 = 1000;

/// Writes a picture's file. If `watcher` stops that, its error is the one that is returned.
pub fn write_picture(
    picture: Picture,
    out: &mut dyn Write,
    watcher: &mut dyn Watcher,
) -> Result<()> {
    let mut watched = Ok(());
    let written = picture.write(out, &mut |share| {
        if watched.is_ok() {
            watched =
                watcher.check(&Progress::new((share * PICTURE_STEPS as f64) as u64, 0, &|| 0));
        }
        watched.is_ok()
    });
    watched.and(written)
}
