//! Views against their definitions.
