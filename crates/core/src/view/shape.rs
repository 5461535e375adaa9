//! What is known of terms in advance.

/// What is known about a stream of terms before it is computed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The natural index of the first term.
    pub(crate) offset: i64,
    /// Where `complement` and `inverse` start, and where `complement` stops.
    pub(crate) least: i64,
    pub(crate) last: Option<i64>,
    /// Whether each term is sure to exceed the one before.
    pub(crate) increasing: bool,
    /// Whether it cannot finish unless the run is cut short.
    pub(super) endless: bool,
    /// Whether it goes on for ever once the run has ended.
    pub(super) outlasts_run: bool,
}

impl Shape {
    pub(super) const ANY: Self = Self {
        offset: 1,
        least: 0,
        last: None,
        increasing: false,
        endless: false,
        outlasts_run: false,
    };

    /// As many terms, but with nothing known of their values.
    pub(super) fn unordered(self) -> Self {
        Self { least: 0, last: None, increasing: false, ..self }
    }
}
