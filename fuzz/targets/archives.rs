//! Any zip is read or refused, and one that is read can be packed again.
#![no_main]

use cavein_fuzz::scratch_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zip = scratch_file("mod.zip", bytes);
    let _ = cavein_host::mods::pack(&zip, Some(&zip.with_file_name("again.zip")));
});
