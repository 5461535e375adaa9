//! The distinct values of a sweep's variable, as the rows or the columns of a matrix.

use gambado_core::sweep::Value;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    /// In the order in which they came.
    values: Vec<Value>,
    places: FxHashMap<Value, usize>,
}

impl Levels {
    /// The place of a value in the order of arrival.
    pub(crate) fn place(&mut self, value: &Value) -> usize {
        *self.places.entry(value.clone()).or_insert_with(|| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }

    /// The values in the order of arrival.
    pub(crate) fn names(&self) -> Vec<String> {
        self.values.iter().map(Value::to_string).collect()
    }

    /// The values as they are shown, and for each place in the order of arrival its place there.
    /// Integers are sorted, and a list with words keeps its order.
    pub(crate) fn arranged(&self) -> (Vec<String>, Vec<usize>) {
        let integer = |value: &Value| if let Value::Integer(n) = value { Some(*n) } else { None };
        let mut order = Vec::from_iter(0..self.values.len());
        if let Some(integers) = self.values.iter().map(integer).collect::<Option<Vec<_>>>() {
            order.sort_by_key(|&place| integers[place]);
        }
        let mut shown_at = vec![0; order.len()];
        order.iter().enumerate().for_each(|(at, &place)| shown_at[place] = at);
        let names = self.names();
        (order.iter().map(|&place| names[place].clone()).collect(), shown_at)
    }
}
