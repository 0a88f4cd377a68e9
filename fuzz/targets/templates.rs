//! Any text can be filled in, what is filled in stays text, and doubled braces come out single.
#![no_main]

use cavein_host::content::Strings;
use cavein_rules::Message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An id with no string stands for itself.
    let fill = |template: &str| {
        Strings::default().say(&Message::new(template.to_owned()).with("square", "{é}").with("é", text))
    };
    assert!(fill(text) == text || text.contains(['{', '}']));
    let escaped = text.replace('{', "{{").replace('}', "}}");
    assert_eq!(fill(&format!("{escaped}{{square}}{escaped}")), format!("{text}{{é}}{text}"));
});
