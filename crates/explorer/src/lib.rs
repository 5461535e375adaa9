//! The local server and web page of gambado.
