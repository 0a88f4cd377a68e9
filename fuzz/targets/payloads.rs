//! Any export's payload is read or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cavein_host::fuzzing::payload(bytes));
