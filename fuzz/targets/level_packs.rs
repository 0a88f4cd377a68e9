//! Any level pack gives levels or a reason.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cavein_host::fuzzing::level_pack(bytes));
