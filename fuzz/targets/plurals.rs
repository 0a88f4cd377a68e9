//! Any plural can be filled in, with any count and in any language.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| cavein_host::fuzzing::plurals(text));
