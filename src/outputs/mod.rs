//! Where a run's results go.

pub mod farewell;
pub mod picture;
pub mod printer;
pub mod save;
pub mod summary;
pub mod terms;
