//! Where a run's results go.

pub mod double_check;
pub mod picture;
pub mod printer;
pub mod save;
pub mod saved_info;
pub mod summary;
pub mod terms;
