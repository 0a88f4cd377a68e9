//! Both tutorials, from a new player's first click to a real game.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::support::Desk;

#[test]
fn the_entrapment_tutorial_leads_to_a_real_game() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "");
    window.click_under("Entrapment", "Learn");
    window.see("Skip Tutorial");
    window.click_cell("c1");
    window.see("make the move marked by the lamp");
    assert_eq!(window.play("a1,c2,a3,b1,c3,a2,c1")["status"], "won");
    window.see_no("Skip Tutorial");
    window.click("Play");
    window.reach(json!({"columns": 4, "path": [], "assisted": false}));
}

#[test]
fn the_dungeon_opens_with_its_story_and_a_tutorial() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "");
    window.click("Play");
    window.skip_scenes("Teach Me");
    window.click("Teach Me");
    window.see("Skip Tutorial");
    window.click_cell("b1");
    window.see("choose Next");
    window.click("Next");
    window.wait("the first step", |frame| frame.label("Next").is_none());
    assert_eq!(window.play("b1,b2,b3")["cookies"]["found"], 1);
    window.see_no("Skip Tutorial");
    window.click("Play");
    window.reach(json!({"level": 1, "steps": 0, "assisted": false}));
}

#[test]
fn the_last_lesson_can_be_played_on_and_the_story_follows_and_can_be_seen_again() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "");
    window.click("Learn");
    window.click("Next");
    window.wait("the first step", |frame| frame.label("Next").is_none());
    assert_eq!(window.play("b1,b2,b3,b2")["steps"], 4);
    window.click("Play");
    window.skip_scenes("Step to a room");
    assert!(!window.frame().shows("Teach Me"));
    window.click("Help");
    window.click("The Story");
    window.skip_scenes("Step to a room");
}
