//! The terminal, on systems where a program simply has one.

use std::io::Write;

pub(crate) fn attach() {}

pub(crate) fn show_error(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
