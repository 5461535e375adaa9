//! Errors on their way to Python.

use gambado_core::{Error, Reason};
use pyo3::exceptions::{PyException, PyMemoryError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(gambado, Stopped, PyException, "A call was stopped by its `stop` event.");

pub struct Fault(PyErr);

pub type Outcome<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(match error.reason() {
            Some(Reason::Memory) => PyMemoryError::new_err(error.to_string()),
            Some(Reason::Stopped) => Stopped::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}
