//! Saves, scores and settings, and what becomes of them when things go wrong.

use std::fs;

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::dungeon::{PLAY, ROOMS_TO_COOKIE, SEEDED, examples};
use crate::fixtures::position;
use crate::support::{assert_mentions, wait_for};

#[track_caller]
fn record_score(window: &Window, name: &str) {
    window.dialog("A High Score!");
    window.enter(name);
    window.see_no("A High Score!");
}

#[test]
fn a_game_is_saved_and_opened_through_the_chooser() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, PLAY);
    let saved = window.play(ROOMS_TO_COOKIE);
    window.click("File");
    window.click("Save…");
    window.accept_aid();
    window.dialog("Save the Game");
    window.enter("my game");
    window.see_no("Save the Game");
    written(&desk, "home/saves/my game.toml", "[end]");

    window.press("ctrl+n");
    window.reach(json!({"elgae": "a2"}));
    window.press("ctrl+o");
    window.click("my game.toml");
    window.click("Choose");
    assert_eq!(position(&window.reach(json!({"elgae": "b3", "assisted": true}))), position(&saved));
    window.press("ctrl+z");
    window.reach(json!({"elgae": "b2"}));
}

#[test]
fn a_name_typed_ahead_of_the_chooser_is_whole() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, SEEDED);
    window.press("ctrl+s a b c Return");
    written(&desk, "home/saves/abc.toml", "[end]");
}

#[test]
fn a_killed_game_continues_to_a_high_score() {
    let (Some(display), desk) = (Display::start(), examples(1)) else { return };
    let window = Window::open(&display, &desk, PLAY);
    let left = window.play(ROOMS_TO_COOKIE);
    wait_for("the automatic save", || {
        let files = fs::read_dir(desk.path("home/continue")).ok()?.flatten();
        let name = files.flat_map(|file| file.file_name().into_string()).find(|name| name.ends_with(".toml"))?;
        (desk.run(&format!("dungeon --mod m --open home/continue/{name}")).state()["elgae"] == "b3").then_some(())
    });
    drop(window);

    let window = Window::open(&display, &desk, "--mod m");
    window.click("Continue");
    assert_eq!(window.reach(json!({"elgae": "b3", "assisted": false})), left);
    window.play("a4");
    window.click_cell("b3");
    window.skip_scenes("Your score of 22");
    record_score(&window, "Ada");
    window.wait("the table", |frame| frame.beside("Ada", |text| text == "22").is_some());
    written(&desk, "home/scores.toml", "Ada");
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_untouched() {
    for (damaged, newer) in [("scores", "settings"), ("settings", "scores")] {
        let (Some(display), desk) = (Display::start(), examples(7)) else { return };
        let half = format!("format = \"cavein {damaged}\"\nversion = 1\nna");
        let future = format!("format = \"cavein {newer}\"\nversion = 99\n[end]\n");
        desk.write(&format!("home/{damaged}.toml"), &half);
        desk.write(&format!("home/{newer}.toml"), &future);
        let window = Window::open(&display, &desk, PLAY);
        window.see(&format!("set aside as {damaged}.toml.damaged-1"));
        window.see("written by a newer Cave-In");
        window.press("F8 d space x space ctrl+n");
        record_score(&window, "Ada");
        window.reach(json!({"elgae": "a2"}));
        window.quit();
        assert_eq!(desk.read(&format!("home/{damaged}.toml.damaged-1")), half);
        assert_eq!(desk.read(&format!("home/{newer}.toml")), future);
        assert_mentions(&desk.read(&format!("home/{damaged}.toml")), &["Ada"]);
    }
}

#[test]
fn play_goes_on_when_the_data_folder_cannot_be_written() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    desk.write("home", "in the way");
    let window = Window::open(&display, &desk, PLAY);
    window.press("d space");
    window.see("cannot be written");
    window.press("F8 x space ctrl+z");
    window.accept_aid();
    window.reach(json!({"elgae": "b1", "assisted": true}));
    window.quit();
    assert_eq!(desk.read("home"), "in the way");
}

#[test]
fn a_score_and_a_setting_that_could_not_be_written_are_written_once_they_can_be() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    desk.write("home", "in the way");
    let window = Window::open(&display, &desk, PLAY);
    window.press("F8 d space x space ctrl+n");
    record_score(&window, "Ada");
    window.reach(json!({"elgae": "a2"}));
    window.see("scores.toml cannot be written");
    fs::remove_file(desk.path("home")).unwrap();
    window.quit();
    assert_mentions(&desk.read("home/scores.toml"), &["Ada"]);
    assert_mentions(&desk.read("home/settings.toml"), &["muted = true", "Ada"]);
}

#[test]
fn two_copies_keep_each_others_scores_and_settings() {
    let (Some(one), Some(other), desk) = (Display::start(), Display::start(), examples(7)) else { return };
    let windows = [&one, &other].map(|display| Window::open(display, &desk, PLAY));
    for (window, (option, name)) in windows.iter().zip([("ctrl+comma", "Ada"), ("F8", "Grace")]) {
        window.press(&format!("{option} d space x space ctrl+n"));
        record_score(window, name);
    }
    windows[0].press("F4");
    assert!(windows[0].see("Grace").shows("Ada"));
    assert_mentions(&desk.read("home/settings.toml"), &["speed = 5", "muted = false"]);
}

#[test]
fn slips_in_the_settings_are_named_and_kept() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let text = "format = \"cavein settings\"\nversion = 1\nspeeed = 5\nlanguage = \"FR\"\nmuted = true # hush\n[end]\ntext_size = 150\n";
    desk.write("home/settings.toml", text);
    let window = Window::open(&display, &desk, PLAY);
    for words in ["settings.toml:3", "did you mean `speed`", "settings.toml:4", "settings.toml:7"] {
        window.see(words);
    }
    window.press("F8");
    assert_eq!(written(&desk, "home/settings.toml", "muted = false"), text.replace("true", "false"));
}
