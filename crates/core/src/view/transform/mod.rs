//! Transforms: the stages that work on bare terms.

mod buffering;
mod chain;
mod kind;
mod stage;

pub(super) use chain::TransformPlan;
pub(crate) use chain::Transforms;
pub(super) use kind::NAMES;
pub(crate) use kind::Transform;
pub(super) use stage::exact;
