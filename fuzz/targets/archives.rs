//! Any zip is installed or refused, nothing lands outside the mods folder, and what is installed can be packed again.
#![no_main]

use std::io::{Cursor, Write};

use cavein_fuzz::scratch_file;
use cavein_host::mods;
use cavein_host::store::Home;

/// Checksums stop most changes to a real zip, so other input is taken as lines of `NAME=CONTENTS` and zipped soundly.
fn zipped(listing: &str) -> Option<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for line in listing.lines().take(12) {
        let (name, contents) = line.split_once('=').unwrap_or((line, ""));
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).ok()?;
        zip.write_all(contents.replace(';', "\n").as_bytes()).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let archive = if bytes.starts_with(b"PK") { Some(bytes.into()) } else { zipped(&String::from_utf8_lossy(bytes)) };
    let Some(bytes) = archive else { return };
    let (zip, desk) = (scratch_file("mod.zip", &bytes), tempfile::tempdir().expect("a scratch folder"));
    let home = Home::at(&desk.path().join("home"));
    let Ok((info, _)) = mods::install(&zip, &home) else { return };
    for folder in [desk.path(), &desk.path().join("home"), &home.mods()] {
        assert_eq!(std::fs::read_dir(folder).expect("a folder").count(), 1, "something strayed into {folder:?}");
    }
    assert_eq!(info.folder.parent(), Some(&*home.mods()));
    mods::pack(&info.folder, Some(&desk.path().join("again.zip"))).expect("an installed mod can be read");
});
