//! The stages of a view, in the order in which a cell goes through them.

use super::names::Field;
use super::rings::Total;
use super::source::SourceKind;
use super::transform::TransformPlan;
use crate::expr::Expr;

#[derive(Clone, Debug)]
pub(crate) struct Pipeline {
    /// The view as it was written.
    pub(crate) text: String,
    pub(crate) source: SourceKind,
    /// What happens to each row, starting from a term that is the source's own.
    pub(crate) steps: Vec<RowStep>,
    pub(crate) gather: Gather,
    pub(crate) plan: TransformPlan,
}

#[derive(Clone, Debug)]
pub(crate) enum RowStep {
    Keep(Expr<Field>),
    Map(Expr<Field>),
}

/// How the rows that are left become terms.
#[derive(Clone, Debug)]
pub(crate) enum Gather {
    Term,
    /// Several terms a row.
    Each(Vec<Expr<Field>>),
    /// The row's term and then its key.
    Keyed(Expr<Field>),
    PerRing(Total),
}

impl Pipeline {
    /// Whether some expression mentions a field that passes `test`.
    pub(super) fn uses(&self, test: impl Fn(Field) -> bool) -> bool {
        let steps = self.steps.iter().map(|(RowStep::Keep(expr) | RowStep::Map(expr))| expr);
        let gathered = match &self.gather {
            Gather::Each(exprs) => &exprs[..],
            Gather::Keyed(key) => std::slice::from_ref(key),
            Gather::Term | Gather::PerRing(_) => &[],
        };
        steps.chain(gathered).any(|expr| expr.uses(&test))
    }

    pub(super) fn keeps_every_row(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, RowStep::Map(_)))
    }

    /// Whether each row gives one term, so that terms can be skipped by skipping rows.
    pub(super) fn one_to_one(&self) -> bool {
        self.keeps_every_row() && matches!(self.gather, Gather::Term) && self.plan.is_empty()
    }
}
