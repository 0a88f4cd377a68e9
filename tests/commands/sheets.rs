//! A mod's texts as a spreadsheet, and back.

use std::fs;

use crate::fixtures::{DIALOGUE, lua_game};
use crate::support::{Desk, assert_mentions};

pub(crate) const FRENCH: &str = "m/content/languages/fr.toml";
pub(crate) const ASK: &str = "entrapment.dialogue.lines.ask.text";
pub(crate) const LEAP: &str = "entrapment.dialogue.lines.leap.text";

const LINES: &str = r#"speakers.bat.name = 'Bat'

# Sarcastic.
[lines.ask]
trigger = "challenge"
when = { round = { min = 1 } }
mood = "unsure"
text = "Ready, then?" # Keep it short

[lines.leap]
trigger = "move"
speaker = "bat"
text = 'Round {round}.'
"#;

pub(crate) fn two_lines() -> Desk {
    Desk::with_mod(&[(DIALOGUE, LINES)])
}

/// The rows of an exported sheet, each with its six cells.
pub(crate) struct Sheet(Vec<Vec<String>>);

impl Sheet {
    const COLUMNS: [&str; 6] = ["id", "speaker", "context", "source", "translation", "status"];

    pub(crate) fn export(desk: &Desk, options: &str) -> Self {
        let _ = fs::remove_file(desk.path("s.csv"));
        desk.succeed(&format!("mod export-text m --out s.csv {options}"));
        let text = desk.read("s.csv");
        let mut reader = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
        assert_eq!(reader.headers().unwrap(), Self::COLUMNS.as_slice());
        Self(reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect())
    }

    pub(crate) fn cell(&mut self, id: &str, column: &str) -> &mut String {
        let row = self.0.iter_mut().find(|row| row[0] == id).unwrap_or_else(|| panic!("no row is {id}"));
        &mut row[Self::COLUMNS.iter().position(|name| *name == column).unwrap()]
    }

    pub(crate) fn set(mut self, id: &str, column: &str, text: &str) -> Self {
        *self.cell(id, column) = text.into();
        self
    }

    fn save(&self, desk: &Desk) {
        let mut writer = csv::Writer::from_path(desk.path("s.csv")).unwrap();
        writer.write_record(Self::COLUMNS).unwrap();
        for row in &self.0 {
            writer.write_record(row).unwrap();
        }
    }

    pub(crate) fn import(&self, desk: &Desk, options: &str) -> String {
        self.save(desk);
        desk.succeed(&format!("mod import-text m s.csv {options}"))
    }
}

#[test]
fn a_sheet_has_the_mods_own_texts_with_speaker_and_context() {
    let desk = two_lines();
    desk.edit("content/dungeon/dialogue.toml", "lines.mine = { trigger = 'start', text = 'Off we go.' }\n");
    let mut sheet = Sheet::export(&desk, "--language fr");
    assert_eq!(sheet.0.len(), 4);
    assert_eq!(sheet.cell(ASK, "speaker"), "morphius");
    assert_eq!(sheet.cell(LEAP, "speaker"), "bat");
    assert_eq!(sheet.cell("dungeon.dialogue.lines.mine.text", "speaker"), "anyone");
    assert_eq!(sheet.cell(ASK, "status"), "new");
    let context = ["challenge", "round (min = 1)", "unsure", "Sarcastic. Keep it short", DIALOGUE];
    assert_mentions(sheet.cell(ASK, "context"), &context);

    desk.succeed("mod translate fr m");
    assert_eq!(Sheet::export(&desk, "--language fr").0.len(), 4);
    assert!(Sheet::export(&desk, "--language fr --all").0.len() > 900);
}

#[test]
fn a_translation_of_the_base_game_has_the_texts_that_it_lists() {
    let file = "name = 'F'\n[texts]\n'strings.button.close' = 'Fermer'\n'strings.button.next' = ''\n";
    let desk = Desk::with_mod(&[("content/languages/fr.toml", file)]);
    let mut sheet = Sheet::export(&desk, "--language fr");
    assert_eq!(sheet.0.len(), 2);
    assert_eq!(sheet.cell("strings.button.close", "status"), "done");
    sheet.set("strings.button.next", "translation", "Suite").import(&desk, "--language fr");
    assert!(desk.read(FRENCH).starts_with(&file.replace("''", "'Suite'")));
}

#[test]
fn rewriting_changes_nothing_but_the_words_however_they_are_written() {
    let before = "\u{feff}# Mine\r\nlines.a.trigger = 'move'\r\n\u{a0}lines.b = { trigger = 'move', text = 'old b' } # b\r\n\
                  lines.a.text   =  \"old a\"\nlines.c.trigger = 'move'\r\nlines.c.text = '''\r\nold\r\nc'''\r\n\
                  lines.d = { trigger = \"move\", text = \"caf\\u00e9\" }\r\nlines.e = { trigger = 'move', text = 'old e' }";
    let desk = Desk::with_mod(&[(DIALOGUE, before)]);
    let mut sheet = Sheet::export(&desk, "");
    assert_mentions(&sheet.import(&desk, ""), &["0 texts changed"]);
    for (line, words) in [("a", "\"new\" a"), ("b", "new b"), ("c", "new\nc"), ("e", "it's\u{a0}e")] {
        sheet = sheet.set(&format!("entrapment.dialogue.lines.{line}.text"), "source", words);
    }
    assert_mentions(&sheet.import(&desk, ""), &["4 texts changed", "old a"]);
    let after = before.replace("old a", "\\\"new\\\" a").replace("'old e'", "\"it's\u{a0}e\"").replace("old", "new");
    assert_eq!(desk.read(&format!("m/{DIALOGUE}")), after);
}

#[test]
fn every_text_of_a_whole_game_can_be_rewritten() {
    let desk = Desk::new();
    desk.copy_in("mods/crates", "m");
    desk.edit("content/crates/levels/set.txt", "; One\n#####\n#@$.#\n#####\n\n; Two\n#####\n#.$@#\n#####\n");
    desk.edit("content/crates/levels/set-2.toml", "# Mine\npar = 1\n");
    let mut sheet = Sheet::export(&desk, "");
    assert_eq!(sheet.cell("crates.levels.set-1.name", "source"), "One");
    for row in &mut sheet.0 {
        row[3] += " \"é\u{a0}'\\";
    }
    sheet.import(&desk, "");
    let sources = |sheet: &Sheet| sheet.0.iter().map(|row| row[3].clone()).collect::<Vec<_>>();
    assert_eq!(sources(&Sheet::export(&desk, "")), sources(&sheet));
    assert!(desk.read("m/content/crates/levels/set-2.toml").starts_with("# Mine\nname = \"Two"));
}

#[test]
fn translations_are_added_however_the_language_file_is_written() {
    let close = "'strings.button.close' = 'Fermer'";
    for file in [
        "name = 'F'".to_owned(),
        format!("name = 'F'\r\n[texts] # Mine\r\n{close} # Shut"),
        format!("texts.{close}\nname = 'F'\n"),
        format!("name = 'F'\ntexts = {{ {close} }}\nsources = {{}}\n"),
        "name = 'F'\n[texts.strings.button]\nclose = 'Fermer'\n".to_owned(),
        "name = 'F'\n[texts]\nstrings.button.close = 'Fermer'\n[texts.strings.title]\nplay = 'Jouer'\n".to_owned(),
        "name = 'F'\n[sources]\n'strings.button.next' = 'Next'".to_owned(),
    ] {
        let desk = two_lines();
        desk.write(FRENCH, &file);
        Sheet::export(&desk, "--language fr").set(ASK, "translation", "Prêt ?").import(&desk, "--language fr");
        let after = desk.read(FRENCH);
        let mut kept = after.chars();
        assert!(file.chars().all(|c| kept.any(|other| other == c)), "{after}");
        let mut sheet = Sheet::export(&desk, "--language fr");
        assert_eq!(sheet.cell(ASK, "translation"), "Prêt ?");
        sheet.import(&desk, "--language fr");
        assert_eq!(desk.read(FRENCH), after);
    }
}

#[test]
fn a_sheet_is_read_as_spreadsheets_save_it() {
    let words = "Prêt; \"oui\",\nnon";
    let cell = "\"Prêt; \"\"oui\"\",\r\nnon\"";
    let semicolons = format!("Translation;Notes; ID \r\n;;\r\n{cell};mine;{ASK}\r\n\r\n;see above;\r\n");
    let tabs = format!("\u{feff}id\ttranslation\r\n{ASK}\t{cell}\r\n");
    for bytes in [
        format!("\u{feff}{semicolons}").into_bytes(),
        format!("sep=;\r\n{semicolons}").into_bytes(),
        format!("My sheet,,\n\nid,translation,\n{ASK},{cell},\nChecked on Monday,,").into_bytes(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        semicolons.chars().map(|c| c as u8).collect(),
    ] {
        let desk = two_lines();
        desk.write("saved.csv", bytes);
        desk.succeed("mod import-text m saved.csv --language fr");
        assert_eq!(Sheet::export(&desk, "--language fr").cell(ASK, "translation"), words);
    }
}

#[test]
fn what_a_spreadsheet_would_compute_or_convert_is_guarded() {
    let guarded =
        ["=1+1", "+1", "- Hello", "@home", " =x", "\t-x", "'Tis", "'=x", "007", "1/2", "Mon 3 May", "50%", "true"];
    let texts = [&guarded[..], &["Level 1", "Wait ", "…"]].concat();
    let line = |(at, text)| format!("lines.l{at} = {{ trigger = 'move', text = {text:?} }}\n");
    let file: String = texts.iter().enumerate().map(line).collect();
    let desk = Desk::with_mod(&[(DIALOGUE, &file)]);
    let mut sheet = Sheet::export(&desk, "");
    for (row, text) in sheet.0.iter_mut().zip(&texts) {
        assert_eq!(row[3], if guarded.contains(text) { format!("'{text}") } else { text.to_string() });
        row[4] = row[3].clone();
    }
    assert_mentions(&sheet.import(&desk, ""), &["0 texts changed"]);
    sheet.import(&desk, "--language fr");
    assert!(Sheet::export(&desk, "--language fr").0.iter().all(|row| row[3] == row[4] && row[5] == "done"));

    sheet.set("entrapment.dialogue.lines.l0.text", "translation", "'s Morgens").import(&desk, "--language fr");
    assert_mentions(&desk.read(FRENCH), &["\"'s Morgens\""]);
}

#[test]
fn what_saving_does_to_a_text_is_not_taken_for_an_edit() {
    let desk = Desk::with_mod(&[(DIALOGUE, "lines.ask = { trigger = 'move', text = \"\\tÉ\u{a0}→ là\" }")]);
    desk.write("s.csv", [format!("id,source\n{ASK},'").as_bytes(), b"\xc9\xa0? l\xe0"].concat());
    assert_mentions(&desk.succeed("mod import-text m s.csv"), &["0 texts changed", "Windows-1252"]);
    desk.write("s.csv", format!("id,source\n{ASK},'\tÉ\u{a0}? là"));
    assert_mentions(&desk.succeed("mod import-text m s.csv"), &["1 text changed"]);
    desk.write("s.csv", format!("id, source\n{ASK}, Hello"));
    assert_mentions(&desk.succeed("mod import-text m s.csv"), &["s.csv:2: warning", "begin with a space"]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_imported() {
    let desk = two_lines();
    let strings = "[button]\nclose = 'Shut'\n";
    desk.edit("content/strings.toml", strings);
    for (row, cause) in [
        (format!("{ASK}s,Hello"), "did you mean"),
        ("strings.button.close,Again".into(), "first on line 2"),
        (",Hello".into(), "no id"),
        (format!("{ASK},Hello {{round"), "placeholder"),
        (format!("{ASK},Hello {{rund}}"), "rund"),
        (format!("{ASK},\"Hello\n{LEAP},Leap"), "not closed"),
        (format!("{ASK},\"Hello\n{LEAP},\"Leap\""), "not closed"),
        (format!("{ASK},Hello, you"), "more cells"),
    ] {
        for (column, options) in [("source", ""), ("translation", "--language fr")] {
            desk.write("s.csv", format!("id,{column}\nstrings.button.close,\"Two\nlines\"\n\n{row}\n"));
            assert_mentions(&desk.fail(&format!("mod import-text m s.csv {options}")), &["s.csv:5: error", cause]);
            assert_eq!(desk.read("m/content/strings.toml"), strings);
            assert!(!desk.path(FRENCH).exists());
        }
    }
    desk.write("s.csv", "id,source\nstrings.button.next,Onward\n");
    assert_mentions(&desk.fail("mod import-text m s.csv"), &["s.csv:2", "not the mod's own"]);
    assert_mentions(&desk.fail("mod import-text m s.csv --language fr"), &["s.csv:1", "no column `translation`"]);
    assert_mentions(&desk.fail("mod export-text m --out s.csv --language ../fr"), &["a language's id"]);
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_written_leaves_the_others_alone() {
    let long = format!("{}[button]\nclose = 'Shut'\n", "# Padding\n".repeat(1000));
    let desk = two_lines();
    desk.edit("content/strings.toml", &long);
    desk.write("s.csv", format!("id,source\n{ASK},Hello\nstrings.button.close,Away\n"));
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" mod import-text m s.csv", crate::support::BINARY]);
    command.current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
    let report = crate::support::Outcome::of(&mut command, b"").expect(1);
    assert_mentions(&report, &["strings.toml", "cannot be written"]);
    assert_eq!([desk.read(&format!("m/{DIALOGUE}")), desk.read("m/content/strings.toml")], [LINES, &long]);
}

#[test]
fn exporting_loses_neither_work_nor_other_files() {
    let desk = lua_game();
    let export = "mod export-text m --out s.csv --language fr";
    let sheet = Sheet::export(&desk, "--language fr").set("m.game.name", "translation", "Mon jeu");
    sheet.save(&desk);
    assert_mentions(&desk.succeed(export), &["kept as s.csv.1.bak"]);
    assert_mentions(&desk.read("s.csv.1.bak"), &["Mon jeu"]);
    sheet.import(&desk, "--language fr");
    assert!(!desk.succeed(export).contains("kept as"));

    let manifest = desk.read("m/mod.toml");
    assert_mentions(&desk.fail("mod export-text m --out m/mod.toml"), &["not a sheet"]);
    assert_eq!(desk.read("m/mod.toml"), manifest);
}

#[test]
fn the_language_in_the_settings_does_not_choose_the_column() {
    let desk = two_lines();
    desk.write(FRENCH, "name = 'F'\n");
    desk.write("home/settings.toml", "language = 'fr'\n");
    Sheet::export(&desk, "").set(ASK, "source", "Well?").import(&desk, "");
    assert_mentions(&desk.read(&format!("m/{DIALOGUE}")), &["text = \"Well?\" # Keep it short"]);
}
