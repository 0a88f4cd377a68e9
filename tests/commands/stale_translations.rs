//! Translations whose sources have changed since they were made.

use cavein_host::editing::Writer;
use cavein_host::{Base, Installed, Pack, Sources, mods};

use crate::fixtures::DIALOGUE;
use crate::sheets::{ASK, FRENCH, LEAP, Sheet, two_lines};
use crate::support::{Desk, assert_mentions};

const FR: &str = "--language fr";

fn reword(desk: &Desk) {
    desk.edit(DIALOGUE, desk.read(&format!("m/{DIALOGUE}")).replace("Ready, then?", "Not ready?"));
}

fn status(desk: &Desk, id: &str) -> String {
    Sheet::export(desk, FR).cell(id, "status").clone()
}

#[test]
fn a_translation_is_stale_until_it_is_changed_or_marked_done() {
    for (column, words) in [("status", "Done"), ("translation", "Pas prêt ?")] {
        let desk = two_lines();
        Sheet::export(&desk, FR).set(ASK, "translation", "Prêt ?").import(&desk, FR);
        let earlier = Sheet::export(&desk, FR);
        reword(&desk);
        assert_mentions(&desk.fail("check m --strict"), &["fr.toml:5", "stale", "Ready, then?", "Not ready?"]);
        assert_eq!(desk.run("entrapment --mod m --language fr").problems(), "");

        earlier.import(&desk, FR);
        Sheet::export(&desk, FR).import(&desk, FR);
        desk.succeed("mod translate fr m --own");
        assert_eq!(status(&desk, ASK), "stale");
        Sheet::export(&desk, FR).set(ASK, column, words).import(&desk, FR);
        assert_eq!(status(&desk, ASK), "done");
    }
}

#[test]
fn a_sheet_from_before_the_source_changed_imports_as_stale() {
    let desk = two_lines();
    let sheet = Sheet::export(&desk, FR).set(ASK, "translation", "Prêt ?").set(ASK, "status", "done");
    reword(&desk);
    assert_mentions(&sheet.import(&desk, FR), &["warning", "stale"]);
    assert_mentions(Sheet::export(&desk, FR).cell(ASK, "context"), &["stale", "Ready, then?"]);
}

#[test]
fn a_file_without_records_is_stale_only_where_it_drops_a_placeholder() {
    let desk = two_lines();
    desk.write(FRENCH, format!("name = 'F'\n[texts]\n'{ASK}' = 'Prêt ?'\n'{LEAP}' = 'Une manche.'\n"));
    reword(&desk);
    let report = desk.fail("check m --strict");
    assert_mentions(&report, &["fr.toml:4", "drops the placeholder `{round}`"]);
    assert!(!report.contains("fr.toml:3"));
    assert_eq!([status(&desk, ASK), status(&desk, LEAP)], ["done", "stale"]);
}

#[test]
fn an_empty_cell_takes_out_only_a_translation_that_was_in_the_sheet() {
    let desk = two_lines();
    let blank = Sheet::export(&desk, FR);
    Sheet::export(&desk, FR).set(ASK, "translation", "Prêt ?").import(&desk, FR);
    blank.import(&desk, FR);
    assert_eq!(status(&desk, ASK), "done");
    Sheet::export(&desk, FR).set(ASK, "translation", "").import(&desk, FR);
    assert_eq!(status(&desk, ASK), "new");
}

#[test]
fn listing_ids_records_their_sources() {
    let desk = two_lines();
    assert_mentions(&desk.succeed("mod translate fr m --own"), &["0 of 3 texts"]);
    reword(&desk);
    desk.succeed("mod translate fr m --own");
    let entry = format!("# Not ready?\n\"{ASK}\" = \"");
    desk.write(FRENCH, desk.read(FRENCH).replace(&entry, &format!("{entry}Pas prêt ?")));
    assert_eq!(status(&desk, ASK), "done");
    desk.edit(DIALOGUE, desk.read(&format!("m/{DIALOGUE}")).replace("Not ready?", "Go."));
    assert_mentions(&desk.succeed("mod translate fr --mod m"), &[&format!("stale: {ASK}")]);
}

#[test]
fn a_record_says_nothing_of_another_mods_translation() {
    let desk = Desk::with_mod(&[
        ("mod.toml", "dependencies.old = '*'\n"),
        ("content/languages/fr.toml", "texts.'strings.button.close' = 'Fermer'\n"),
    ]);
    let old = "name = 'F'\ntexts.'strings.button.close' = 'Adieu'\nsources.'strings.button.close' = 'Bye'\n";
    desk.write("old/content/languages/fr.toml", old);
    assert_mentions(&desk.succeed("mod translate fr --mod old"), &["stale: "]);
    assert!(!desk.succeed("mod translate fr --mod old --mod m").contains("stale: "));
}

#[test]
fn a_line_translated_in_the_workbench_has_its_source_recorded() {
    let desk = two_lines();
    desk.write(FRENCH, "name = 'F'\n");
    let (pack, _) = Pack::load(&Sources {
        base: Base::embedded(&[]).or_checkout(),
        mods_folder: None,
        installed: Installed::AsNeeded,
        named: vec![desk.path("m")],
        language: Some("fr".into()),
    });
    let place = pack.games["entrapment"].dialogue.place("ask").unwrap();
    let changes = mods::translation_changes(&pack, place, "Prêt ?").unwrap();
    Writer::new(&desk.path("m")).write(&pack, "content/languages/fr.toml", &changes, None).unwrap();
    assert_eq!(status(&desk, ASK), "done");
    reword(&desk);
    assert_eq!(status(&desk, ASK), "stale");
}
