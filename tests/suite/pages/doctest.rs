//! The `doctest` module prints what CPython's prints.
