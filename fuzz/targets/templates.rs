//! Any text can be filled in, and one with no braces comes out as it went in.
#![no_main]

use cavein_host::content::Strings;
use cavein_rules::Message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An id with no string stands for itself.
    let filled = Strings::default().say(&Message::new(text.to_owned()).with("square", "{square}").with("é", text));
    assert!(filled == text || text.contains(['{', '}']));
});
