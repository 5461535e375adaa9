//! The runs that pages have on show.

mod explain;
mod search;
mod session;
mod sessions;
mod standing;
mod stop;

pub(crate) use explain::explain;
pub(crate) use session::{Session, check_reach};
pub(crate) use sessions::Sessions;
pub(crate) use standing::standing;
