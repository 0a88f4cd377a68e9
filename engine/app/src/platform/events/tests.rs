//! Events in the shapes and the order that miniquad 0.4 gives them on each system.

use egui::MouseWheelUnit;

use super::*;

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };

fn frames(events: &mut Events) -> Vec<Input> {
    let mut frames = Vec::new();
    while events.is_waiting() {
        let mut input = Input::default();
        events.deliver(&mut input, 1.0, true);
        frames.push(input);
    }
    frames
}

fn presses(events: &mut Events) -> Vec<String> {
    let name = |press: Press| format!("{}{}", if press.control { "Ctrl+" } else { "" }, press.key.unwrap_or_default());
    frames(events).into_iter().filter_map(|input| input.press).map(name).collect()
}

fn text(events: &mut Events) -> String {
    let all = frames(events).into_iter().flat_map(|input| input.raw.events);
    all.filter_map(|event| if let Event::Text(text) = event { Some(text) } else { None }).collect()
}

/// The key by its place, then its character.
fn key_then_character(events: &mut Events, code: KeyCode, character: char, mods: KeyMods) {
    events.key_down_event(code, mods, false);
    events.char_event(character, mods, false);
    events.key_up_event(code, mods);
}

/// The character, then the key by its layout.
fn x11_key(events: &mut Events, keycode: u32, keysym: u32, code: KeyCode, typed: Option<char>, mods: KeyMods) {
    events.strokes.push_back(Stroke { keycode, keysym });
    if let Some(typed) = typed {
        events.char_event(typed, mods, false);
    }
    events.key_down_event(code, mods, false);
    events.key_up_event(code, mods);
}

#[test]
fn shortcuts_follow_french_keys_on_every_system() {
    let mut windows = Events::new(System::Windows);
    key_then_character(&mut windows, KeyCode::W, '\u{1a}', CTRL);
    key_then_character(&mut windows, KeyCode::A, '\u{11}', CTRL);
    key_then_character(&mut windows, KeyCode::Enter, '\n', CTRL);
    assert_eq!(presses(&mut windows), ["Ctrl+Z", "Ctrl+Q", "Ctrl+Enter"]);

    let mut mac = Events::new(System::Mac);
    key_then_character(&mut mac, KeyCode::W, 'z', KeyMods { logo: true, ..NONE });
    assert_eq!(presses(&mut mac), ["Ctrl+Z"]);

    let mut x11 = Events::new(System::X11);
    x11_key(&mut x11, 25, 0x7a, KeyCode::Z, Some('z'), CTRL);
    assert_eq!(presses(&mut x11), ["Ctrl+Z"]);
}

#[test]
fn keys_that_are_not_latin_go_by_their_place() {
    let mut events = Events::new(System::X11);
    x11_key(&mut events, 52, 0x6d1, KeyCode::Unknown, Some('я'), CTRL);
    x11_key(&mut events, 11, 0x1ec, KeyCode::Unknown, Some('ě'), NONE);
    assert_eq!(presses(&mut events), ["Ctrl+Z", "2"]);
}

#[test]
fn a_dead_key_waits_through_shift_for_its_letter() {
    let mut events = Events::new(System::X11);
    x11_key(&mut events, 48, 0xfe51, KeyCode::Unknown, None, NONE);
    x11_key(&mut events, 50, 0xffe1, KeyCode::LeftShift, None, NONE);
    x11_key(&mut events, 26, 0x45, KeyCode::E, Some('E'), KeyMods { shift: true, ..NONE });
    x11_key(&mut events, 26, 0x65, KeyCode::E, Some('e'), NONE);
    x11_key(&mut events, 48, 0xfe51, KeyCode::Unknown, None, NONE);
    x11_key(&mut events, 65, 0x20, KeyCode::Space, Some(' '), NONE);
    assert_eq!(text(&mut events), "Ée'");
}

#[test]
fn alt_gr_types_on_windows_and_alt_alone_does_nothing() {
    let mut events = Events::new(System::Windows);
    key_then_character(&mut events, KeyCode::Q, '@', KeyMods { alt: true, ..CTRL });
    key_then_character(&mut events, KeyCode::F, 'f', KeyMods { alt: true, ..NONE });
    assert_eq!(text(&mut events), "@");
}

#[test]
fn a_trackpad_scrolls_by_as_little_as_it_moved() {
    let scrolled = |system, amount| {
        let mut events = Events::new(system);
        events.mouse_wheel_event(0.0, amount);
        match frames(&mut events)[0].raw.events[0] {
            Event::MouseWheel { unit, delta, .. } => (unit, delta.y),
            _ => unreachable!(),
        }
    };
    assert_eq!(scrolled(System::X11, -1.0), (MouseWheelUnit::Line, -1.0));
    assert_eq!(scrolled(System::Windows, 120.0), (MouseWheelUnit::Line, 1.0));
    assert_eq!(scrolled(System::Windows, 15.0), (MouseWheelUnit::Line, 0.125));
    assert_eq!(scrolled(System::Mac, 3.0), (MouseWheelUnit::Point, 3.0));
}

#[test]
fn a_mouse_that_comes_back_with_its_buttons_up_was_let_go_before_it_moved() {
    let mut events = Events::new(System::X11);
    events.mouse_button_down_event(MouseButton::Left, 5.0, 5.0);
    events.mouse_button_up_event(MouseButton::Unknown, 90.0, 90.0);
    events.mouse_motion_event(90.0, 90.0);
    let frames = frames(&mut events);
    assert!(
        matches!(frames[1].raw.events.last(), Some(Event::PointerButton { pressed: false, pos, .. }) if pos.x == 5.0)
    );
    assert_eq!(frames[2].raw.events, [Event::PointerMoved(pos2(90.0, 90.0))]);
}

#[test]
fn a_dragged_window_has_the_focus_again_only_on_a_mac() {
    for (system, focused) in [(System::Mac, true), (System::Windows, false), (System::X11, false)] {
        let mut events = Events::new(system);
        events.window_minimized_event();
        events.mouse_motion_event(5.0, 5.0);
        assert_eq!(frames(&mut events).last().unwrap().raw.focused, focused, "{system:?}");
    }
}

#[test]
fn a_gamepad_is_not_heard_from_behind_another_window() {
    let mut events = Events::new(System::Windows);
    events.window_minimized_event();
    events.pad_event(PadEvent::Back);
    events.window_restored_event();
    events.pad_event(PadEvent::Menu);
    assert_eq!(frames(&mut events).into_iter().filter_map(|input| input.pad).collect::<Vec<_>>(), [PadEvent::Menu]);
}
