//! Renaming, with patience for Windows, which refuses while a virus scanner or an indexer has the file open.

use std::io;
use std::path::Path;
use std::time::Duration;

/// Access denied, a sharing violation and a lock violation.
const BUSY_ON_WINDOWS: [i32; 3] = [5, 32, 33];

/// In milliseconds.
const PAUSES: [u64; 6] = [5, 10, 20, 50, 100, 300];

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(cfg!(windows), || std::fs::rename(from, to))
}

/// As `rename`, for a temporary file, which is removed if it cannot take its place.
pub(super) fn persist(draft: tempfile::TempPath, to: &Path) -> io::Result<()> {
    let mut draft = Some(draft);
    patiently(cfg!(windows), || match draft.take().map(|draft| draft.persist(to)) {
        Some(Err(failure)) => {
            draft = Some(failure.path);
            Err(failure.error)
        }
        _ => Ok(()),
    })
}

fn patiently(on_windows: bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if on_windows && error.raw_os_error().is_some_and(|code| BUSY_ON_WINDOWS.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_windows_calls_busy_is_tried_again() {
        let succeeds = |on_windows, codes: &[i32]| {
            let mut errors = codes.iter().map(|&code| io::Error::from_raw_os_error(code));
            patiently(on_windows, || errors.next().map_or(Ok(()), Err)).is_ok()
        };
        assert!(succeeds(true, &[32, 5, 33]));
        assert!(!succeeds(true, &[112]));
        assert!(!succeeds(true, &[32; 7]));
        assert!(!succeeds(false, &[32]));
    }
}
