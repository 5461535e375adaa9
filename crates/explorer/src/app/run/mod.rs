//! The runs that pages have on show.

mod explain;
mod session;
mod sessions;

pub(crate) use explain::explain;
pub(crate) use session::{Session, check_reach};
pub(crate) use sessions::Sessions;
