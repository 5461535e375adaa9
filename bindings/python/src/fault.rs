//! Errors on their way to Python.

use std::collections::TryReserveError;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

pub struct Fault(PyErr);

pub type Outcome<T = ()> = Result<T, Fault>;

impl From<gambado_core::Error> for Fault {
    fn from(error: gambado_core::Error) -> Self {
        Self(PyValueError::new_err(error.to_string()))
    }
}

impl From<TryReserveError> for Fault {
    fn from(_: TryReserveError) -> Self {
        Self(PyMemoryError::new_err("the array does not fit in memory; ask for less"))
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
