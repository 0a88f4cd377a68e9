//! What `cavein check` says of translations that are too long, or are in other scripts.

use serde_json::Value;

use crate::support::{Desk, items, text};

const LONG: &str = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichen";

/// The file and line of each label that does not fit.
fn too_long(files: &[(&str, &str)]) -> Vec<String> {
    let outcome = Desk::with_mod(files).cavein("check m --json");
    outcome.expect(0);
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    let mut places = Vec::new();
    for problem in items(&report["problems"]) {
        assert!(text(&problem["cause"]).contains("does not fit"), "{problem}");
        places.push(format!("{}:{}", text(&problem["file"]), problem["line"]));
    }
    places
}

#[test]
fn labels_too_long_for_a_button_or_menu_are_named_in_every_language() {
    let german = format!(
        "name = 'Deutsch'\n[texts]\n'strings.title.play' = 'Spielen'\n'strings.title.daily' = '{LONG} {LONG}'\n\
         'strings.command.copy_seed' = 'Die {LONG} {LONG}'\n'strings.menu.edit' = 'Ändern {LONG} {LONG}'\n"
    );
    let hebrew = format!("name = 'עברית'\n[texts]\n'strings.command.hint' = '{}'\n", "רמז ארוך ".repeat(4));
    let found = too_long(&[("content/languages/de.toml", &german), ("content/languages/he.toml", &hebrew)]);
    assert_eq!(
        found,
        ["de.toml:4", "de.toml:5", "de.toml:6", "he.toml:3"].map(|place| format!("content/languages/{place}"))
    );
}

#[test]
fn a_label_with_placeholders_is_traced_to_its_line() {
    let file = format!("name = 'x'\n[texts]\n'strings.menu.strength' = '{LONG} {{name}} {LONG}'\n");
    assert_eq!(too_long(&[("content/languages/de.toml", &file)]), ["content/languages/de.toml:3"]);
}

#[test]
fn soft_hyphens_joiners_and_marks_of_direction_need_no_glyph() {
    let file = "name = 'x'\n[texts]\n'strings.app.tagline' = 'a\u{AD}b \u{61C}\u{2067}می\u{200C}رود\u{2069}\u{200F}'\n";
    assert!(too_long(&[("content/languages/fa.toml", file)]).is_empty());
}
