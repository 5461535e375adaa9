//! Files that take their name only once they are complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The most symbolic links in a row that Linux follows.
const MAX_LINKS: usize = 40;

/// The file that `path` names past any symbolic links, whether or not it exists.
pub fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

/// An empty file in the folder of `target`, with the permissions of any file that it is to replace.
pub fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().prefix(".gambado-").make_in(folder, create)?;
    if let Some(old) = fs::metadata(target).ok().filter(|old| !old.permissions().readonly()) {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    Ok(draft)
}
